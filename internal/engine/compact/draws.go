package compact

// This file gives z to the islands that no win reached.
//
// A tie has z = 0, and a trap the index of a losing move. Any other draw is pure: it takes the
// lowest z that it can reach through pure draws, or 0 if it reaches no tie or trap. So the ties
// and traps spread their z backwards, the lowest first, and an island keeps the first that
// arrives. Until then its result is Ongoing. There are three walks, each linear.

import "github.com/crab/crab/games"

type drawLabeller struct {
	*graph
	predecessors reversed
	// sources are the draws that have a z of their own. It and stack have room for every island.
	sources, stack []uint32
	visited        int64
	err            error
}

func (d *drawLabeller) label() error {
	ties, err := d.findSources()
	if err != nil {
		return err
	}
	d.Meter.Stage("labelling draws", 0)
	for _, tie := range ties {
		d.spread(tie, clearEndless)
	}
	d.addIsolated()
	for _, source := range d.sortByIndex(d.sources) {
		z := d.Cell(source).Index()
		d.spread(source, func(cell *Cell) bool {
			isPure := cell.Result() == games.Ongoing
			if isPure {
				*cell = cell.with(games.Draw, z) | *cell&endlessBit
			}
			return isPure
		})
	}
	return d.err
}

// findSources labels the traps, and calls every unfinished draw endless for now.
func (d *drawLabeller) findSources() (ties []uint32, err error) {
	err = d.eachIsland("finding traps", func(island uint32, targets []uint32) {
		switch cell := d.cells.At(island); cell.Result() {
		case games.Draw:
			ties = append(ties, island)
			d.sources = append(d.sources, island)
		case games.Ongoing:
			if o := d.survey(cell.Mover(), targets); o.isTrap() {
				*cell = cell.with(games.Draw, o.trapIndex(d.LowestTrap))
				d.sources = append(d.sources, island)
			}
			*cell |= endlessBit
		}
	})
	return ties, err
}

func clearEndless(cell *Cell) bool {
	wasEndless := cell.Endless()
	*cell &^= endlessBit
	return wasEndless
}

// addIsolated makes a source of each pure draw that reaches none: it passes on its z of 0 like a tie.
func (d *drawLabeller) addIsolated() {
	const reachesSource = 1 << indexShift // a pure draw has no index yet
	isUnmarked := func(cell *Cell) bool { return cell.Result() == games.Ongoing && cell.Index() == 0 }
	for _, source := range d.sources {
		d.spread(source, func(cell *Cell) bool {
			unmarked := isUnmarked(cell)
			if unmarked {
				*cell |= reachesSource
			}
			return unmarked
		})
	}
	for island := range d.Len() {
		if cell := d.cells.At(island); isUnmarked(cell) {
			*cell = cell.with(games.Draw, 0) | endlessBit
			d.sources = append(d.sources, island)
		}
	}
}

// spread walks backwards from an island, over those that claim accepts.
func (d *drawLabeller) spread(from uint32, claim func(*Cell) bool) {
	stack := append(d.stack, from)
	for len(stack) > 0 && d.err == nil {
		d.err = d.Meter.Tick(d.visited)
		d.visited++
		island := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, source := range d.predecessors.of(island) {
			if claim(d.cells.At(source)) {
				stack = append(stack, source)
			}
		}
	}
}

// sortByIndex is a counting sort, to keep the whole solve linear.
func (g *graph) sortByIndex(islands []uint32) []uint32 {
	var highest uint32
	for _, island := range islands {
		highest = max(highest, g.Cell(island).Index())
	}
	next := make([]uint32, highest+2) // where the next island of each index goes
	for _, island := range islands {
		next[g.Cell(island).Index()+1]++
	}
	for i := range highest {
		next[i+1] += next[i]
	}
	sorted := make([]uint32, len(islands))
	for _, island := range islands {
		index := g.Cell(island).Index()
		sorted[next[index]] = island
		next[index]++
	}
	return sorted
}
