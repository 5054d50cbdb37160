// Package search finds out what it can of one position and its moves, within a time.
//
// It first looks ever further ahead, which gives distances. What that leaves open it tries to
// prove, which reaches much further but gives none. Every result is proved, and the rest is unknown.
package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Budget bounds a search. With no time it looks one ply ahead.
type Budget struct {
	Time  time.Duration
	Bytes int64
}

// Finding is what is known of a position. Its verdict's result is Ongoing if nothing is.
type Finding struct {
	Label   dst.Label
	Verdict dst.Verdict
	// Unmeasured marks a result that is proved, with no label and no distance.
	Unmeasured bool
}

// Known reports that the result is proved.
func (f Finding) Known() bool { return f.Verdict.Result != games.Ongoing }

// LacksDistance reports a win for either side whose distance is not known.
func (f Finding) LacksDistance() bool { return f.Unmeasured && f.Verdict.Result != games.Draw }

func (f Finding) exact() bool { return f.Known() && !f.Verdict.Rough }

// Move is a move, with what is known of the position after it.
type Move struct {
	// Move is good only for its names, its clicks and its positions.
	Move dst.Move[dst.Board]
	Finding
	// Best reports that no other move is known to be better, nor has a higher hint if both are unknown.
	Best bool

	hint int
}

// Study is what a search has found.
type Study struct {
	// At is good only for its position, its name and its picture.
	At dst.Island[dst.Board]
	Finding
	// Moves has the best first.
	Moves []Move
	// Depth is how many plies were looked ahead.
	Depth int
}

// Unknown counts the moves whose result is not proved.
func (s *Study) Unknown() (count int) {
	for _, m := range s.Moves {
		if !m.Known() {
			count++
		}
	}
	return count
}

var errTimeUp = limit.Errorf("the time for the search is up")

// Position searches until all is known, the budget is spent or ctx ends. Only the last is an error.
func Position(ctx context.Context, game *analysis.Game, p analysis.Position, budget Budget) (_ *Study, err error) {
	defer adapter.Catch(&err)
	deadline := time.Now().Add(budget.Time)
	s := &searcher{game: game, bytes: budget.Bytes}
	if err := s.begin(ctx, p); err != nil {
		return nil, err
	}
	if budget.Time > 0 {
		if err := s.deepen(ctx, budget.Time/3); err != nil {
			return nil, err
		}
		if err := s.prove(ctx, deadline); err != nil {
			return nil, err
		}
	}
	s.rank()
	return &s.Study, context.Cause(ctx)
}

type searcher struct {
	Study
	game  *analysis.Game
	bytes int64
}

func (s *searcher) begin(ctx context.Context, p analysis.Position) error {
	seen, err := s.game.LookAhead(ctx, p, horizon.Options{Depth: 1})
	if err != nil {
		return err
	}
	if s.At, err = seen.Start(); err != nil {
		return err
	}
	moves, err := s.At.Moves()
	if err != nil {
		return err
	}
	s.Finding, s.Depth = findingOf(s.At), 1
	boxed := adapter.Behind(s.game.Untyped())
	for _, m := range moves.InGameOrder() {
		s.Moves = append(s.Moves, Move{Move: m, Finding: findingOf(m.To), hint: boxed.Hint(p, m.To.Position)})
	}
	return nil
}

// findingOf leaves a draw unmeasured unless the whole game is in sight, since its label tells of the traps in it.
func findingOf(at dst.Island[dst.Board]) Finding {
	isDraw := at.Verdict.Result == games.Draw && !at.Verdict.Over
	return Finding{Label: at.Label, Verdict: at.Verdict, Unmeasured: isDraw && !at.Horizon().Whole}
}

// maxListed is few, since to list the islands in sight is much slower than to search them.
const maxListed = 10_000

func (s *searcher) deepen(ctx context.Context, share time.Duration) error {
	timed, stop := context.WithTimeoutCause(ctx, share, errTimeUp)
	defer stop()
	isOpen := func(m Move) bool { return !m.exact() }
	// A game that can be seen so deep is narrow, so the steps may grow.
	for depth := 2; depth <= horizon.MaxDepth && slices.ContainsFunc(s.Moves, isOpen); depth += 1 + depth/12 {
		ahead := horizon.Options{Depth: depth, MaxIslands: maxListed}
		seen, err := s.game.LookAhead(timed, s.At.Position, ahead, dst.WithMaxMemory(s.bytes))
		if errors.Is(err, dst.ErrLimit) {
			return nil
		}
		if err == nil {
			err = s.take(seen)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// take reads the labels that are ready. To rank the moves would search on, with no limit.
func (s *searcher) take(seen *analysis.Analysis) error {
	found := map[analysis.Position]Finding{}
	for at, err := range seen.Islands() {
		if err != nil {
			return err
		}
		found[at.Position] = findingOf(at)
	}
	s.Finding, s.Depth = found[s.At.Position], seen.Horizon().Depth
	for i, m := range s.Moves {
		s.Moves[i].Finding = found[m.Move.To.Position]
	}
	return nil
}

// rank puts wins first, the quickest first, and losses last, the longest first.
func (s *searcher) rank() {
	slices.SortStableFunc(s.Moves, s.compare)
	for i := range s.Moves {
		s.Moves[i].Best = s.compare(s.Moves[i], s.Moves[0]) == 0
	}
}

func (s *searcher) compare(a, b Move) int {
	mover := s.At.Mover
	order := []games.Result{mover.Wins(), games.Draw, games.Ongoing, mover.Opponent().Wins()}
	byResult := cmp.Compare(slices.Index(order, a.Verdict.Result), slices.Index(order, b.Verdict.Result))
	switch result := a.Verdict.Result; {
	case byResult != 0 || result == games.Draw:
		return byResult
	case result == games.Ongoing:
		return cmp.Compare(b.hint, a.hint)
	case result == mover.Wins():
		return cmp.Compare(a.distance(), b.distance())
	}
	return cmp.Compare(b.distance(), a.distance())
}

// distance is beyond every horizon where it was not measured.
func (f Finding) distance() int {
	if f.Unmeasured {
		return horizon.MaxDepth + 1
	}
	return f.Verdict.Plies
}
