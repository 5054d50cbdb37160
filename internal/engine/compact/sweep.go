package compact

import (
	"math"

	"github.com/crab/crab/games"
)

// sweep labels a graph without cycles, and needs no predecessors. It goes from
// the last island to the first, and depth first into any successor that has no
// label yet. If it meets a cycle it takes its labels back, and reports false.
func (g *graph) sweep() (done bool, err error) {
	const entered = endlessBit // no label has it here
	g.Meter.Stage("labelling", int64(g.Len()))
	var stack, targets []uint32
	for next, steps := g.Len(), 0; next > 0 || len(stack) > 0; steps++ {
		if steps%1024 == 0 {
			if err := g.Meter.Update(int64(g.Len() - next)); err != nil {
				return false, err
			}
		}
		if len(stack) == 0 {
			next--
			stack = append(stack, next)
		}
		height, cell := len(stack), g.cells.At(stack[len(stack)-1])
		if cell.Result() != games.Ongoing {
			stack = stack[:height-1]
			continue
		}
		*cell |= entered
		targets = g.bridges.appendOf(targets[:0], stack[height-1])
		for _, target := range targets {
			if to := g.Cell(target); to&entered != 0 {
				g.clearLabels()
				return false, nil
			} else if to.Result() == games.Ongoing {
				stack = append(stack, target)
			}
		}
		if len(stack) == height {
			if *cell, stack = g.survey(cell.Mover(), targets).label(*cell, g.LowestTrap), stack[:height-1]; cell.Index() == maxIndex {
				return false, tooDeep()
			}
		}
	}
	return true, nil
}

func (g *graph) clearLabels() {
	for island := range g.Len() {
		if cell := g.cells.At(island); !cell.Over() {
			*cell = cell.with(games.Ongoing, 0)
		}
	}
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
