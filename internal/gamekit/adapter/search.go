package adapter

import (
	"cmp"
	"context"
	"iter"
	"slices"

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
	meter := progress.Start(ctx, "searching for the position", 0)
	memory := limit.NewMemory(ctx, 0)
	for start := range starts {
		add(start, -1)
		if len(queue)%4096 == 0 {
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
			if err := cmp.Or(memory.Reserve(0), meter.Update(int64(i))); err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}
