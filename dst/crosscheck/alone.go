package crosscheck

import (
	"context"
	"errors"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Named makes one solver, to be run alone: one of yours that has this name, or else that of [Names].
// Every built-in search is asked for the outcome alone, so that their costs can be compared.
// It takes positions of any board type, and searches at the speed of the game's own. The seed is for "mcts".
func Named[B comparable](
	ctx context.Context, game games.Game[B], name string, seed uint64, yours ...Solver[B],
) (Solver[dst.Board], error) {
	if i := slices.IndexFunc(yours, func(s Solver[B]) bool { return s.Name() == name }); i >= 0 {
		return box(yours[i]), nil
	}
	boxed, err := adapter.NewToSolve(game)
	if err != nil {
		return nil, err
	}
	solver, err := newBuiltIn(ctx, name, game, setting{boxed: boxed, seed: seed, outcomeAlone: true})
	if err != nil {
		return nil, err
	}
	if solver.solve == nil {
		solver.solve = func(ctx context.Context, p adapter.Position, limits dst.Budget) (boxedAnswer, error) {
			return labelAlone(ctx, game, adapter.Unbox[B](p), limits)
		}
	}
	return solver, nil
}

// labelAlone runs the DST on the terms of a search: on one core, in memory, and with its islands for nodes.
func labelAlone[B comparable](
	ctx context.Context, game games.Game[B], p games.Position[B], limits dst.Budget,
) (boxedAnswer, error) {
	backend := &compact.Capped[B]{Game: game, MaxIslands: limits.Nodes}
	solution, err := dst.SolveFrom(ctx, game, p,
		dst.WithBackend(backend), dst.WithWorkers(1), dst.WithMaxMemory(limits.Bytes))
	switch {
	case errors.Is(err, compact.ErrCapped):
		return boxedAnswer{Nodes: limits.Nodes}, limit.OutOfNodes(limits.Nodes)
	case err != nil:
		return boxedAnswer{Nodes: backend.Found}, err
	}
	return solution.Untyped().Answer()
}
