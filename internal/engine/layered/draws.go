package layered

// This file gives z to the islands that no win reached, which are still open.
//
// A tie has z = 0, and a trap the index of a losing move. Any other draw is pure: it takes the
// lowest z that it can reach through pure draws, or 0 if it reaches no tie or trap. So the ties and
// traps spread their z backwards, the lowest first, and an island keeps the first that arrives.

import (
	"cmp"
	"sync/atomic"

	"github.com/crab/crab/internal/engine/layered/runs"
)

// drawnBit is in both kinds of draw.
const drawnBit = tie & endless

func isOpen(cell code) bool  { return cell&openBit != 0 }
func isDrawn(cell code) bool { return cell&drawnBit != 0 }

// isSource reports a draw that has a z of its own.
func isSource(cell code) bool { return isDrawn(cell) && !isOpen(cell) }

func (n *network) labelDraws() error {
	n.stage("labelling draws", 0)
	// Most bridges leave no draw, and these marks tell so faster than the cells.
	nearDraw := make([]uint64, len(n.cells)/nearIslands/64+1)
	var hasDraws atomic.Bool
	err := n.eachCell(openBit, func(_ int, island uint64, cell code) error {
		hasDraws.Store(true)
		nearDraw[island/nearIslands/64] |= 1 << (island / nearIslands % 64) // no two workers share a word
		n.setCell(island, openBit|endless|onePly*(cell&trapBit/trapBit))    // such a move ends the game
		return nil
	})
	if err != nil || !hasDraws.Load() {
		return err
	}
	err = n.findTraps(nearDraw)
	for _, step := range []func() error{n.findTies, n.findIsolated, n.spreadZ} {
		if err == nil {
			err = step()
		}
	}
	return err
}

// nearIslands is how many share a mark.
const nearIslands = 8

// setCells changes every open cell.
func (n *network) setCells(change func(cell code) code) error {
	return n.eachCell(openBit, func(_ int, island uint64, cell code) error {
		n.setCell(island, change(cell))
		return nil
	})
}

// findTraps gives each draw the index of its losing move, if it has any. All draws are endless for now.
func (n *network) findTraps(nearDraw []uint64) error {
	takeIndex := func(cell, next code) (code, bool) {
		if isDrawn(next) {
			return cell, false
		}
		isBetter := cell.index() == 0 || next.index() < cell.index() == n.job.LowestTrap
		if isBetter {
			cell = openBit | next.index()*onePly | endless
		}
		return cell, false
	}
	spans := n.spansOf(n.reversed)
	return n.team.Do(len(spans), func(id, i int) (err error) {
		w := n.workers[id]
		for page := spans[i].from; page < spans[i].to && err == nil; page++ {
			w.keys, err = w.Pages(w.keys[:0], n.reversed, page, page+1)
			kept := 0
			for _, key := range w.keys {
				near := n.bridgeOf(key).source / nearIslands
				w.keys[kept] = key
				kept += int(nearDraw[near/64] >> (near % 64) & 1)
			}
			err = cmp.Or(err, n.cross(w, w.keys[:kept], takeIndex))
		}
		return err
	})
}

// findTies marks the draws that can end in a tie. The traps are then done.
func (n *network) findTies() error {
	ties, err := n.islandsWhere(drawnBit, func(cell code) bool { return cell == tiedNow })
	if err != nil {
		return err
	}
	err = n.spread(ties, func(cell, _ code) (code, bool) {
		return cell&^kindBits | tie, true
	})
	if err != nil {
		return err
	}
	return n.setCells(func(cell code) code {
		if cell.index() > 0 {
			return cell &^ openBit
		}
		return cell
	})
}

// findIsolated makes a source of each pure draw that reaches none: it passes on its z of 0 like a tie.
func (n *network) findIsolated() error {
	const reachesSource = trapBit // which is free again
	sources, err := n.islandsWhere(drawnBit, isSource)
	if err != nil {
		return err
	}
	err = n.spread(sources, func(cell, _ code) (code, bool) {
		return cell | reachesSource, true
	})
	if err != nil {
		return err
	}
	return n.setCells(func(cell code) code {
		if cell&reachesSource == 0 {
			return endless
		}
		return cell
	})
}

func (n *network) spreadZ() error {
	const zShift = 32
	err := n.eachCell(drawnBit, func(worker int, island uint64, cell code) error {
		if !isSource(cell) {
			return nil
		}
		return n.sorter.Add(worker, uint64(cell.index())<<zShift|island)
	})
	if err != nil {
		return err
	}
	sources, err := n.sorter.Finish()
	if err != nil {
		return err
	}
	defer sources.Free()
	passOn := func() error {
		round, err := n.sorter.Finish()
		if err != nil {
			return err
		}
		return n.spread(round, func(cell, next code) (code, bool) {
			return next.index()*onePly | cell.kind(), true
		})
	}
	var reader runs.Reader
	var keys []uint64
	var z uint64
	for page := 0; page < sources.Pages() && err == nil; page++ {
		keys, err = reader.Pages(keys[:0], sources, page, page+1)
		for i := 0; i < len(keys) && err == nil; i++ {
			if keys[i]>>zShift != z {
				z = keys[i] >> zShift
				err = passOn()
			}
			err = cmp.Or(err, n.sorter.Add(0, keys[i]&(1<<zShift-1)))
		}
	}
	if err != nil {
		return err
	}
	return passOn()
}
