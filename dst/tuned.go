package dst

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// tunedTable shows the slots of the tuned path as islands. Its index may fold
// symmetry whether or not that was asked for.
type tunedTable struct {
	*indexed.Table
	solution   *solution
	tiers      []int
	withImages bool
}

func (t *tunedTable) unfolds() bool { return t.Folded && !t.solution.settings.Symmetry }

func (t *tunedTable) entry(p adapter.Position, code indexed.Code, slot uint64) entry {
	e := entry{position: p, slot: slot<<1 | uint64(p.Mover), result: code.Result(p.Mover), index: code.Index(), endless: code.Endless()}
	if e.over = e.index == 1 && e.result != games.Draw; e.index == 0 && !e.endless {
		e.over = t.solution.rules.Declared(p) != games.Ongoing // T0 is also a draw that is sure to end in a tie
	}
	return e
}

func (t *tunedTable) find(p adapter.Position) (entry, error) {
	code, slot, err := t.Find(p)
	if err != nil {
		return entry{}, err
	} else if code == 0 {
		return entry{}, ErrNotReached
	}
	return t.entry(p, code, slot), nil
}

func (t *tunedTable) each(yield func(entry) bool) (err error) {
	defer adapter.Catch(&err)
	return t.Each(func(p adapter.Position, code indexed.Code, slot uint64) bool {
		e := t.entry(p, code, slot)
		if !t.unfolds() {
			return yield(e)
		}
		for _, e.position = range t.solution.rules.Images(p) {
			if !yield(e) {
				return false
			}
		}
		return true
	})
}

// place numbers a board by its slot, and by which image it is of the slot's own.
func (t *tunedTable) place(e entry) (photo int64, depth int) {
	slot, image := e.slot>>1, 0
	if t.unfolds() {
		image = max(slices.Index(t.solution.rules.Images(t.Holder(slot, e.position.Mover)), e.position), 0)
	}
	if start := t.solution.start; (start == nil || *start != e.position) && !t.IsStart(e.position) {
		depth = -1
	}
	return int64(uint64(image)*t.AllSlots()+slot) + 1, depth
}

func countsOf(byOutcome [3]int64) Counts {
	return Counts{P: byOutcome[0], G: byOutcome[1], T: byOutcome[2]}
}

func (t *tunedTable) totals() Totals {
	c := t.Counts
	islands, starts := c.Classes, c.StartClasses
	if t.unfolds() {
		islands, starts = c.Positions, c.StartPositions
	}
	return Totals{
		Islands: islands[0] + islands[1] + islands[2], Bridges: -1, Positions: c.Positions[0] + c.Positions[1] + c.Positions[2],
		Counts: countsOf(islands), ManyStarts: t.Whole != nil, Starts: [2]Counts{countsOf(starts[0]), countsOf(starts[1])}, WithImages: t.withImages,
	}
}
