// Package dst labels every position of a game by retrograde analysis: the DST,
// or Crab Analysis.
//
// An island is a board with the player to move, and a bridge leads from it to
// each distinct successor. [Solve] gives every island that the start reaches a
// [Label], and the [Solution] answers for any of them: who wins, in how many
// plies, and by which moves.
package dst

import (
	"context"
	"errors"
	"time"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

var (
	// ErrNotReached is wrapped by the answer about a position that the
	// solution does not hold.
	ErrNotReached = adapter.ErrNotReached
	// ErrNoStart is the answer about the start of a game that has many starts
	// and no usual one.
	ErrNoStart = errors.New("the game has many starts and no usual one; name a position")
	// ErrLimit is wrapped by the error of any solver that ran out of memory
	// or of budget.
	ErrLimit = limit.ErrReached
)

// Solve labels every island that the game's starts reach. It takes time and
// memory linear in islands plus bridges, and stops when ctx ends.
func Solve[B comparable](ctx context.Context, game games.Game[B], opts ...Option) (*Solution[B], error) {
	return solve(ctx, game, nil, opts)
}

// SolveFrom is Solve with another start. In a game with many starts, it is
// solved along with them and takes the place of the usual one.
func SolveFrom[B comparable](ctx context.Context, game games.Game[B], start games.Position[B], opts ...Option) (*Solution[B], error) {
	boxed := adapter.Box(start)
	return solve(ctx, game, &boxed, opts)
}

func solve[B comparable](ctx context.Context, game games.Game[B], start *adapter.Position, opts []Option) (*Solution[B], error) {
	rules, err := adapter.New(game)
	if err != nil {
		return nil, err
	}
	s, err := solveWith(ctx, typedOf(game, rules), start, opts)
	if err != nil {
		return nil, err
	}
	return &Solution[B]{s}, nil
}

// solveWith is all of a solve that does not depend on the board type.
func solveWith(ctx context.Context, game typed, start *adapter.Position, opts []Option) (_ *solution, err error) {
	rules := game.rules
	defer adapter.Catch(&err)
	o, err := gather(opts)
	if err != nil {
		return nil, err
	}
	o.delegate = indexed.DelegateOf(ctx)
	s := &solution{rules: rules, settings: o.Settings, start: start}
	if start != nil {
		if err := rules.Check(*start); err != nil {
			return nil, err
		}
	} else if usual, ok := rules.Start(); ok {
		s.start = &usual
	}
	memory := limit.NewMemory(ctx, o.maxMemory)
	s.cacheBytes = memory.Limit() / 2
	if o.archive != nil && o.archive.Finished() {
		return s, s.reopen(game, o, start)
	}
	if err := adapter.Refuse(rules.NearMisses()); err != nil {
		return nil, err
	}
	config := compact.Config{
		LowestTrap: o.Z == ZMin,
		Symmetry:   o.Symmetry && rules.Symmetric(),
		Foresee:    true,
		Workers:    1,
		Memory:     memory,
		Meter:      o.meter(ctx, "finding islands"),
	}
	if rules.Concurrent {
		config.Workers = o.workers
	}
	began := time.Now()
	if o.archive != nil {
		if err := s.begin(game, o.archive); err != nil {
			return nil, err
		}
	}
	if err := s.label(game, o, config); err != nil {
		return nil, err
	}
	if err := s.count(); err != nil {
		return nil, err
	}
	s.effort.Time, s.effort.Bytes = time.Since(began), config.Memory.Peak()
	if o.archive != nil {
		return s, s.finish(game, o, config.Meter)
	}
	return s, nil
}

// roots lists the positions that the solve sets out from.
func (s *solution) roots(yield func(adapter.Position) bool) {
	if s.rules.HasManyStarts() {
		for start := range s.rules.Starts() {
			if !yield(start) {
				return
			}
		}
	}
	if s.start != nil {
		yield(*s.start)
	}
}
