package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
)

// The repair learns a decision list from counterexamples: positions that are
// not lost, at which the list allows a losing move. Any few lines of such a
// position, with a safe cell, are a candidate. Each round inserts the one that
// mends the most counterexamples, and loses at no position met so far.
//
// So a position that was played safely once stays safe, and each round mends at
// least one counterexample. A round plays every game of the list again, which is
// linear in what it reaches; the search for its rule, in candidate.go, is bounded.

// sample is a position that is not lost, but has a losing move.
type sample struct {
	// board has the mover's sign first.
	board  Graph
	losing uint64
	// rule is the index of the rule that applies.
	rule int
}

type repairer struct {
	*lineSolution
	meter *progress.Meter
	// samples holds the positions of every round so far, and faults the
	// counterexamples of the last, nearest to the start first.
	samples, faults []*sample
	known           map[[2]uint64]*sample
	rules           []Rule
}

// urgent is the number of rules that stay in front: to win and to block are never wrong.
const urgent = 2

// repair replaces the study's rules with a list that never loses, or else says why it gave up.
func (s *lineSolution) repair(ctx context.Context, study *Study, maxRules int) error {
	r := &repairer{
		lineSolution: s,
		meter:        progress.Start(ctx, "repairing", 0),
		known:        map[[2]uint64]*sample{},
		rules:        study.Rules,
	}
	for {
		if err := r.play(ctx, r.rules); err != nil {
			return err
		}
		if len(r.faults) == 0 {
			if err := r.prune(ctx); err != nil {
				return err
			}
			break
		}
		if len(r.rules) >= maxRules {
			study.Unrepaired = limit.Errorf("%s", budgetRanOut(maxRules))
			break
		}
		best, err := r.bestCandidate()
		if err != nil {
			return err
		}
		if best == nil {
			study.Unrepaired = fmt.Errorf(
				"it found no pattern of up to %d lines, with up to %d in its guard, that mends the next fault",
				maxLines, maxGuards)
			break
		}
		r.rules = slices.Insert(r.rules, best.slot, best.Rule)
	}
	added := 0
	for i := range r.rules {
		if r.rules[i].Repair {
			added++
			r.rules[i].Name = fmt.Sprintf("repair %d", added)
		}
	}
	study.Rules = r.rules
	return nil
}

// play collects the counterexamples to a list, as each side that need not lose.
func (r *repairer) play(ctx context.Context, rules []Rule) error {
	choose := r.player(rules)
	r.faults = nil
	note := func(at island, legal moves) (int, moves, error) {
		rule, open, err := choose(at, legal)
		loses := func(m move) bool { return worth(m.To.Verdict.Result, at.Mover) == lost }
		byUrgentRule := 0 < rule && rule <= urgent
		if !byUrgentRule && worth(at.Verdict.Result, at.Mover) != lost && slices.ContainsFunc(legal, loses) {
			s := r.sample(at, legal, loses)
			if slices.ContainsFunc(open, loses) {
				r.faults = append(r.faults, s)
			}
		}
		// What follows a losing move is lost, or the opponent's gift.
		safe := slices.DeleteFunc(slices.Clone(open), loses)
		return rule, safe, err
	}
	for _, side := range []games.Player{games.White, games.Black} {
		if worth(r.Verdict().Result, side) == lost {
			continue
		}
		check := playout{
			solution: r.solution, choose: note, side: side, class: r.class, maxMemory: r.maxMemory, ungraded: true,
		}
		if _, err := check.run(ctx); err != nil {
			return err
		}
	}
	ranked := rank(rules)
	for _, s := range r.samples {
		s.rule, _ = ranked.first(s.board)
	}
	slices.SortStableFunc(r.faults, func(a, b *sample) int { return size(b.board.Empty()) - size(a.board.Empty()) })
	return nil
}

// sample finds or makes the sample of an island.
func (r *repairer) sample(at island, legal moves, loses func(move) bool) *sample {
	board := r.board.seenBy(at.Mover, r.marks(at.Board))
	s := r.known[board.Signs]
	if s == nil {
		s = &sample{board: board}
		for _, m := range legal {
			if loses(m) {
				s.losing |= r.marks(m.To.Board)[at.Mover] & board.Empty()
			}
		}
		r.known[board.Signs] = s
		r.samples = append(r.samples, s)
	}
	return s
}

// prune takes out each added rule that later ones have made needless.
func (r *repairer) prune(ctx context.Context) error {
	for i := len(r.rules) - 1; i >= 0; i-- {
		if !r.rules[i].Repair {
			continue
		}
		fewer := slices.Delete(slices.Clone(r.rules), i, i+1)
		if err := r.play(ctx, fewer); err != nil {
			return err
		}
		if len(r.faults) == 0 {
			r.rules = fewer
		}
	}
	return nil
}
