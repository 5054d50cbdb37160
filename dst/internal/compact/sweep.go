package compact

import (
	"math"

	"github.com/crab/crab/games"
)

// sweep labels a graph whose bridges all lead to later islands, in one pass
// from the last island to the first. It needs no predecessors.
func (g *graph) sweep() error {
	if len(g.layers) > maxIndex {
		return tooDeep()
	}
	return g.eachIsland("labelling", func(island uint32, targets []uint32) {
		if len(targets) > 0 {
			cell := g.cells.At(island)
			*cell = g.survey(cell.Mover(), targets).label(*cell, g.LowestTrap)
		}
	})
}

// outlook sums up an island's successors, from the view of its mover. Each
// field is an index, and is math.MaxUint32 (or 0 for a highest) if there is none.
type outlook struct {
	fastestWin, fastestLoss, slowestLoss, lowestDraw uint32
}

func (g *graph) survey(mover games.Player, targets []uint32) outlook {
	o := outlook{fastestWin: math.MaxUint32, fastestLoss: math.MaxUint32, lowestDraw: math.MaxUint32}
	for _, target := range targets {
		switch next := g.Cell(target); next.Result() {
		case mover.Wins():
			o.fastestWin = min(o.fastestWin, next.Index())
		case mover.Opponent().Wins():
			o.fastestLoss, o.slowestLoss = min(o.fastestLoss, next.Index()), max(o.slowestLoss, next.Index())
		default:
			o.lowestDraw = min(o.lowestDraw, next.Index())
		}
	}
	return o
}

func (o outlook) label(cell Cell, lowestTrap bool) Cell {
	switch {
	case o.fastestWin != math.MaxUint32:
		return cell.with(cell.Mover().Wins(), o.fastestWin+1)
	case o.lowestDraw == math.MaxUint32:
		return cell.with(cell.Mover().Opponent().Wins(), o.slowestLoss+1)
	case o.slowestLoss == 0:
		return cell.with(games.Draw, o.lowestDraw)
	}
	return cell.with(games.Draw, o.trapDepth(lowestTrap))
}

func (o outlook) trapDepth(lowest bool) uint32 {
	if lowest {
		return o.fastestLoss
	}
	return o.slowestLoss
}
