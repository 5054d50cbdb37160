package compact

// This file hands a game that has proved large over to another backend.

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// suitsOther reports whether another backend is ready to take a game of this shape.
func (g *graph) suitsOther() bool {
	return g.trial != nil && int64(g.Len()) >= g.trial.MinLayer*int64(len(g.layers))
}

// found lists the layers up to the one that is being expanded, if they are wanted.
func (g *graph) found(position func(island uint32) adapter.Position) *engine.Found {
	if !g.trial.WantsFound {
		return nil
	}
	found := new(engine.Found)
	var targets []uint32
	for depth, first := range g.layers {
		end := g.layerEnd
		isLast := depth+1 == len(g.layers)
		if !isLast {
			end = g.layers[depth+1]
		}
		layer := engine.FoundLayer{Islands: func(yield func(adapter.Position, games.Result) bool) {
			for island := first; island < end && yield(position(island), g.Cell(island).Result()); island++ {
			}
		}}
		for island := first; island < end && !isLast; island++ {
			targets = g.bridges.appendOf(targets[:0], island)
			layer.Bridges += int64(len(targets))
			layer.LeadsBack = layer.LeadsBack || len(targets) > 0 && targets[len(targets)-1] < end
		}
		found.Layers = append(found.Layers, layer)
	}
	return found
}
