package layered

// This file gives z to the islands that no win reached, which are still open.
//
// A tie has z = 0, and a trap the index of a losing move. Any other draw is pure: it takes the
// lowest z that it can reach through pure draws, or 0 if it reaches no tie or trap. So the ties and
// traps spread their z backwards, the lowest first, and an island keeps the first that arrives.

import (
	"cmp"

	"github.com/crab/crab/internal/engine/layered/runs"
)

func isOpen(cell code) bool  { return cell&openBit != 0 }
func isDrawn(cell code) bool { return cell.kind() >= tie }

// isSource reports a draw that has a z of its own.
func isSource(cell code) bool { return isDrawn(cell) && !isOpen(cell) }

func (n *network) labelDraws() error {
	n.stage("labelling draws", 0)
	for _, step := range []func() error{n.findTraps, n.findTies, n.findIsolated, n.spreadZ} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// setCells changes every open cell.
func (n *network) setCells(change func(cell code) code) error {
	return n.eachCell(func(_ int, island uint64, cell code) error {
		if isOpen(cell) {
			n.setCell(island, change(cell))
		}
		return nil
	})
}

// findTraps gives each draw the index of its losing move, if it has any, and calls it endless for now.
func (n *network) findTraps() error {
	err := n.setCells(func(cell code) code {
		if cell&trapBit != 0 { // the move ends the game
			return openBit | onePly | endless
		}
		return openBit | endless
	})
	if err != nil {
		return err
	}
	takeIndex := func(cell, next code) (code, bool) {
		if !isOpen(cell) || isDrawn(next) {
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
			if w.keys, err = w.Pages(w.keys[:0], n.reversed, page, page+1); err == nil {
				err = n.cross(w, w.keys, takeIndex)
			}
		}
		return err
	})
}

// findTies marks the draws that can end in a tie. The traps are then done.
func (n *network) findTies() error {
	ties, err := n.islandsWhere(func(cell code) bool { return cell == tiedNow })
	if err != nil {
		return err
	}
	err = n.spread(ties, func(cell, _ code) (code, bool) {
		if !isOpen(cell) {
			return cell, false
		}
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
	sources, err := n.islandsWhere(isSource)
	if err != nil {
		return err
	}
	err = n.spread(sources, func(cell, _ code) (code, bool) {
		if !isOpen(cell) {
			return cell, false
		}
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
	err := n.eachCell(func(worker int, island uint64, cell code) error {
		if !isSource(cell) {
			return nil
		}
		return n.sorter.Add(worker, uint64(cell.index())<<zShift|island)
	})
	if err != nil {
		return err
	}
	sources, _, err := n.sorter.Finish()
	if err != nil {
		return err
	}
	defer sources.Free()
	passOn := func() error {
		round, _, err := n.sorter.Finish()
		if err != nil {
			return err
		}
		return n.spread(round, func(cell, next code) (code, bool) {
			if !isOpen(cell) {
				return cell, false
			}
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
