package compact

import "github.com/crab/crab/games"

// labelDraws gives z to the islands that no win reached. Ties and traps have a
// z of their own; a pure island takes the lowest that it can reach through
// pure islands. The two spare slices have room for every island.
func (g *graph) labelDraws(predecessors reversed, sources, stack []uint32) error {
	var ties []uint32
	err := g.eachIsland("finding traps", func(island uint32, targets []uint32) {
		switch cell := g.cells.At(island); cell.Result() {
		case games.Draw:
			ties, sources = append(ties, island), append(sources, island)
		case games.Ongoing:
			if o := g.survey(cell.Mover(), targets); o.slowestLoss > 0 {
				*cell = cell.with(games.Draw, o.trapDepth(g.LowestTrap))
				sources = append(sources, island)
			}
			*cell |= endlessBit
		}
	})
	if err != nil {
		return err
	}
	g.Meter.Stage("labelling draws", 0)
	var visited int64
	// spread walks backwards from an island, over those that claim accepts.
	spread := func(from uint32, claim func(*Cell) bool) {
		for stack = append(stack[:0], from); len(stack) > 0 && err == nil; visited++ {
			err = g.Meter.Tick(visited)
			island := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, source := range predecessors.of(island) {
				if claim(g.cells.At(source)) {
					stack = append(stack, source)
				}
			}
		}
	}

	for _, tie := range ties {
		spread(tie, func(cell *Cell) bool {
			endless := cell.Endless()
			*cell &^= endlessBit
			return endless
		})
	}

	// A pure island that reaches no tie or trap has z = 0, and passes that on
	// like a tie. So mark those that do reach one, with an index of 1.
	for _, source := range sources {
		spread(source, func(cell *Cell) bool {
			unmarked := cell.Result() == games.Ongoing && cell.Index() == 0
			if unmarked {
				*cell |= 1 << indexShift
			}
			return unmarked
		})
	}
	for island := range g.Len() {
		if cell := g.cells.At(island); cell.Result() == games.Ongoing && cell.Index() == 0 {
			*cell = cell.with(games.Draw, 0) | endlessBit
			sources = append(sources, island)
		}
	}

	for _, source := range g.sortByIndex(sources) {
		z := g.Cell(source).Index()
		spread(source, func(cell *Cell) bool {
			pure := cell.Result() == games.Ongoing
			if pure {
				*cell = cell.with(games.Draw, z) | *cell&endlessBit
			}
			return pure
		})
	}
	return err
}

// sortByIndex is a counting sort, to keep the whole solve linear.
func (g *graph) sortByIndex(islands []uint32) []uint32 {
	var highest uint32
	for _, island := range islands {
		highest = max(highest, g.Cell(island).Index())
	}
	next := make([]uint32, highest+2)
	for _, island := range islands {
		next[g.Cell(island).Index()+1]++
	}
	for i := range highest {
		next[i+1] += next[i]
	}
	sorted := make([]uint32, len(islands))
	for _, island := range islands {
		at := &next[g.Cell(island).Index()]
		sorted[*at] = island
		*at++
	}
	return sorted
}
