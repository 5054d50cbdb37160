package adapter

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
)

// Search visits positions breadth first until found accepts one. It returns a
// shortest way there, from a start to that position, or nil.
func (g *Game) Search(ctx context.Context, starts iter.Seq[Position], found func(Position) bool) ([]Position, error) {
	type visit struct {
		Position
		parent int
	}
	var queue []visit
	seen := map[Position]bool{}
	add := func(p Position, parent int) {
		if !seen[p] {
			seen[p] = true
			queue = append(queue, visit{p, parent})
		}
	}
	meter, memory := progress.Start(ctx, "searching for the position", 0), limit.NewMemory(ctx, 0)
	for start := range starts {
		if add(start, -1); len(queue)%4096 == 0 {
			if err := memory.Reserve(0); err != nil {
				return nil, err
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		if found(queue[i].Position) {
			var way []Position
			for ; i >= 0; i = queue[i].parent {
				way = append(way, queue[i].Position)
			}
			slices.Reverse(way)
			return way, nil
		}
		_, next := g.Expand(queue[i].Position)
		for _, p := range next {
			add(p, i)
		}
		if i%256 == 0 || len(next) > 256 {
			if err := memory.Reserve(0); err != nil {
				return nil, err
			}
			if err := meter.Update(int64(i)); err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

// LineNames names the moves along a way through the game.
func (g *Game) LineNames(way []Position) []string {
	var names []string
	for i := 1; i < len(way); i++ {
		_, next := g.Bridges(way[i-1])
		at := slices.Index(next, way[i])
		if at < 0 {
			panic(&Fault{Method: "Moves", Position: g.Name(way[i-1]), Problem: VariesProblem})
		}
		names = append(names, g.MoveNames(way[i-1], next)[at])
	}
	return names
}

// VariesProblem describes a game that answers one question in two ways.
const VariesProblem = "gave different answers on different calls; it must depend on the board and the mover alone"

// Perft counts the move paths of exactly depth plies from p. Two moves to one
// board count as two, and a game that ends sooner counts as none, unless a
// [games.PerftConvention] has it as one.
func Perft[B comparable](ctx context.Context, game games.Game[B], p games.Position[B], depth int) (paths uint64, err error) {
	if depth == 0 {
		return 1, nil
	}
	stepper := NewStepper(game)
	stepper.maxMoves = math.MaxInt // they are only counted
	defer stepper.Catch(&err)
	convention, ok := game.(games.PerftConvention)
	countEndings := ok && convention.PerftCountsEndings()
	meter := progress.Start(ctx, "counting move paths", 0)
	// Each level of the search is a run of pending positions; marks holds where each begins.
	pending, marks := []games.Position[B]{p}, []int{0}
	for step := 0; len(marks) > 0; step++ {
		if len(pending) == marks[len(marks)-1] {
			marks = marks[:len(marks)-1]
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
		if len(marks) < depth {
			marks = append(marks, last)
			continue
		}
		paths += uint64(len(pending) - last)
		pending = pending[:last]
	}
	return paths, meter.Err()
}
