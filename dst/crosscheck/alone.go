package crosscheck

import (
	"context"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Named makes one solver, to be run alone: one of yours that has this name, or else that of [Names].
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
	solver, err := newBuiltIn(ctx, name, game, setting{boxed, seed})
	if err != nil {
		return nil, err
	}
	if solver.solve == nil {
		solver.solve = func(ctx context.Context, p adapter.Position, limits dst.Budget) (boxedAnswer, error) {
			solution, err := dst.SolveFrom(ctx, game, adapter.Unbox[B](p), dst.WithMaxMemory(limits.Bytes))
			if err != nil {
				return boxedAnswer{}, err
			}
			return solution.Untyped().Answer()
		}
	}
	return solver, nil
}
