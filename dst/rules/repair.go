package rules

import (
	"cmp"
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

// The bounds on one round: the counterexamples that candidates are cut from,
// those that they are scored on, and the candidates that a guard is sought for.
const (
	mostSources = 4
	mostScored  = 200
	mostGuarded = 50
)

// urgent is the number of rules that stay in front: to win and to block are never wrong.
const urgent = 2

func (s *lineSolution) repair(ctx context.Context, study *Study, maxRules int) error {
	r := &repairer{lineSolution: s, meter: progress.Start(ctx, "repairing", 0), known: map[[2]uint64]*sample{}, rules: study.Rules}
	for {
		if err := r.play(ctx, r.rules); err != nil {
			return err
		}
		if len(r.faults) == 0 {
			break
		}
		if len(r.rules) >= maxRules {
			study.Unrepaired = limit.Errorf("%s", budgetSpent(maxRules))
			break
		}
		best, err := r.bestCandidate()
		if err != nil {
			return err
		}
		if best == nil {
			study.Unrepaired = fmt.Errorf("it found no pattern of up to %d lines, with up to %d in its guard, that mends the next fault", maxLines, maxGuards)
			break
		}
		r.rules = slices.Insert(r.rules, best.slot, best.Rule)
	}
	if study.Unrepaired == nil {
		if err := r.prune(ctx); err != nil {
			return err
		}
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
	ranked, choose := rank(rules), r.player(rules)
	r.faults = nil
	note := func(at island, legal moves) (int, moves, error) {
		rule, open, err := choose(at, legal)
		loses := func(m move) bool { return worth(m.To.Verdict.Result, at.Mover) == lost }
		if slices.ContainsFunc(legal, loses) && worth(at.Verdict.Result, at.Mover) != lost && (rule == 0 || rule > urgent) {
			if s := r.sample(at, legal, loses); slices.ContainsFunc(open, loses) {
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
		check := search{solution: r.solution, choose: note, side: side, class: r.class, maxMemory: r.maxMemory, unmarked: true}
		if _, err := check.run(ctx); err != nil {
			return err
		}
	}
	for _, s := range r.samples {
		s.rule, _ = ranked.first(s.board)
	}
	slices.SortStableFunc(r.faults, func(a, b *sample) int { return size(b.board.Empty()) - size(a.board.Empty()) })
	return nil
}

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
		r.known[board.Signs], r.samples = s, append(r.samples, s)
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

// candidate is a rule, and its place in the list.
type candidate struct {
	*matcher
	source *sample
	// mends is the counterexamples at which it plays only safe moves.
	mends []*sample
	slot  int
}

// gain counts the counterexamples that the candidate mends from its place.
func (c *candidate) gain() (n int) {
	for _, s := range c.mends {
		if s.rule >= c.slot {
			n++
		}
	}
	return n
}

// parts lists the graphs of up to maxLines of a board's lines that hang
// together, the smaller first.
func parts(board Graph) (graphs []Graph) {
	seen := map[[maxLines]uint64]bool{}
	graphs = []Graph{{}}
	for i := 0; i < len(graphs) && len(graphs[i].Lines) < maxLines; i++ {
		for _, line := range board.Lines {
			if slices.Contains(graphs[i].Lines, line) || i > 0 && line&graphs[i].Cells == 0 {
				continue
			}
			grown := board.part(append(slices.Clip(graphs[i].Lines), line)...)
			var key [maxLines]uint64
			copy(key[:], grown.Lines)
			if slices.Sort(key[:]); !seen[key] {
				seen[key], graphs = true, append(graphs, grown)
			}
		}
	}
	return graphs[1:]
}

// candidates cuts rules out of counterexamples, the most promising first.
func (r *repairer) candidates(sources []*sample) (all []*candidate, err error) {
	for _, source := range sources {
		for _, input := range parts(source.board.swapped()) {
			for _, cells := range input.twins() {
				if cells&input.Empty() == 0 || cells&source.losing != 0 {
					continue
				}
				c := &candidate{matcher: prepare(Rule{Role: Defend, Input: input, Actions: cells, Repair: true}), source: source}
				if c.cells(source.board)&source.losing == 0 {
					r.score(c)
					all = append(all, c)
				}
			}
			if err := r.meter.Err(); err != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(len(b.mends)-len(a.mends), len(a.Input.Lines)-len(b.Input.Lines))
	})
	return all, nil
}

func (r *repairer) score(c *candidate) {
	c.mends = nil
	for _, s := range r.faults[:min(len(r.faults), mostScored)] {
		if cells := c.cells(s.board); cells != 0 && cells&s.losing == 0 {
			c.mends = append(c.mends, s)
		}
	}
}

// place finds the candidate's earliest place at which it loses nowhere.
func (r *repairer) place(c *candidate) {
	c.slot = min(urgent, len(r.rules))
	last := slices.MaxFunc(c.mends, func(a, b *sample) int { return a.rule - b.rule }).rule
	for _, s := range r.samples {
		if s.rule >= c.slot && c.cells(s.board)&s.losing != 0 {
			if c.slot = s.rule + 1; c.slot > last {
				return
			}
		}
	}
	// It then goes as far back as it can at no cost, to leave the other rules their turn.
	for gain := c.gain(); c.gain() == gain; {
		c.slot++
	}
	c.slot--
}

func (r *repairer) bestCandidate() (best *candidate, err error) {
	all, err := r.candidates(r.faults[:min(len(r.faults), mostSources)])
	most := 0
	for _, c := range all {
		if len(c.mends) <= most {
			break
		}
		if err := r.meter.Update(int64(len(r.rules))); err != nil {
			return nil, err
		}
		if r.place(c); c.gain() > most {
			best, most = c, c.gain()
		}
	}
	for i := 0; best == nil && err == nil && i < min(len(all), mostGuarded); i++ {
		best, err = r.guarded(all[i]), r.meter.Err()
	}
	return best, err
}

// guarded puts a candidate just before the rule that fails at its source, with a
// guard that keeps it from the positions where it would lose. It is nil if no guard does.
func (r *repairer) guarded(c *candidate) *candidate {
	var harmed []Graph
	for _, s := range r.samples {
		if s.rule >= c.source.rule && c.cells(s.board)&s.losing != 0 {
			harmed = append(harmed, s.board.swapped())
		}
	}
	guard, found := separate(c.source.board.swapped(), harmed)
	if !found {
		return nil
	}
	rule := c.Rule
	rule.Unless = guard
	return &candidate{matcher: prepare(rule), slot: c.source.rule}
}

// separate looks for up to maxGuards patterns, of which each harmed board holds
// one and the spared board none.
func separate(spared Graph, harmed []Graph) (guard []Graph, found bool) {
	for len(harmed) > 0 && len(guard) < maxGuards {
		var best Graph
		left := harmed
		for _, part := range parts(harmed[0]) {
			if p := compile(part, 0); !p.occursIn(spared) {
				if rest := slices.DeleteFunc(slices.Clone(harmed), p.occursIn); len(rest) < len(left) {
					best, left = part, rest
				}
			}
		}
		guard, harmed = append(guard, best), left
	}
	return guard, len(harmed) == 0
}
