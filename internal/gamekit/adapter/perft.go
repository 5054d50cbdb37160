package adapter

import (
	"context"
	"math"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
)

// Perft counts the move paths of exactly depth plies from p. Two moves to one
// board count as two, and a game that ends sooner counts as none, unless a
// [games.PerftConvention] has it as one.
//
// It goes depth first on a stack of its own, and the last ply is only counted.
func Perft[B comparable](ctx context.Context, game games.Game[B], p games.Position[B],
	depth int,
) (_ uint64, err error) {
	if depth == 0 {
		return 1, nil
	}
	optional := OptionalOf(game)
	stepper := newStepper(game, optional)
	stepper.maxMoves = math.MaxInt // they are only counted
	defer stepper.Catch(&err)
	countEndings := optional.PerftConvention != nil && optional.PerftConvention.PerftCountsEndings()
	meter := progress.Start(ctx, "counting move paths", 0)

	var paths uint64
	pending := []games.Position[B]{p}
	levels := []int{0} // where each ply's positions begin in pending
	for step := 0; len(levels) > 0; step++ {
		if len(pending) == levels[len(levels)-1] {
			levels = levels[:len(levels)-1]
			continue
		}
		if step%1024 == 0 || stepper.Due() {
			if err := meter.Update(int64(paths)); err != nil {
				return 0, err
			}
		}
		last := len(pending) - 1
		_, pending = stepper.Expand(pending[last], pending[:last])
		if countEndings && len(pending) == last {
			paths++
		}
		if len(levels) < depth {
			levels = append(levels, last)
			continue
		}
		paths += uint64(len(pending) - last)
		pending = pending[:last]
	}
	return paths, meter.Err()
}
