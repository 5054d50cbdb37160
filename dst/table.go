package dst

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// table is where a solution keeps its labels.
type table interface {
	// find returns ErrNotReached for a position that is not there.
	find(adapter.Position) (entry, error)
	// each visits the islands in the order of their ids until yield returns false.
	each(yield func(entry) bool) error
	// place gives the number of the entry's board and its plies from the start.
	place(entry) (photo int64, depth int)
	totals() Totals
}

// entry is what a table holds for one island.
type entry struct {
	position adapter.Position
	// slot tells the table where it found the island.
	slot    uint64
	result  games.Result
	index   int
	over    bool
	endless bool
	rough   bool
}

func labelOf(result games.Result, index int, mover games.Player) Label {
	switch result {
	case games.Ongoing:
		return Label{Kind: T, Assumed: true}
	case games.Draw:
		return Label{Kind: T, Index: index}
	case mover.Wins():
		return Label{Kind: P, Index: index}
	}
	return Label{Kind: G, Index: index}
}

func (e entry) label() Label { return labelOf(e.result, e.index, e.position.Mover) }

func (e entry) verdict() Verdict {
	v := Verdict{Result: e.result, Over: e.over, Endless: e.endless, Rough: e.rough}
	if _, won := e.result.Winner(); won {
		v.Plies = e.index - 1
	}
	return v
}

// compactIslands is the part of a compact.Table that is the same for every board type.
type compactIslands interface {
	Len() uint32
	Bridges() int64
	Cell(island uint32) compact.Cell
	Depth(island uint32) int
	Photo(island uint32) int64
}

type compactTable struct {
	compactIslands
	positions int64
	lookUp    func(adapter.Position) (uint32, bool)
	position  func(uint32) adapter.Position
}

func newCompactTable[B comparable](t *compact.Table[B]) table {
	return &compactTable{
		compactIslands: t,
		positions:      t.Positions,
		lookUp:         func(p adapter.Position) (uint32, bool) { return t.Find(adapter.Unbox[B](p)) },
		position:       func(island uint32) adapter.Position { return adapter.Box(t.Position(island)) },
	}
}

func (t *compactTable) entry(p adapter.Position, island uint32) entry {
	cell := t.Cell(island)
	return entry{position: p, slot: uint64(island), result: cell.Result(), index: int(cell.Index()), over: cell.Over(), endless: cell.Endless()}
}

func (t *compactTable) find(p adapter.Position) (entry, error) {
	island, ok := t.lookUp(p)
	if !ok {
		return entry{}, ErrNotReached
	}
	return t.entry(p, island), nil
}

func (t *compactTable) each(yield func(entry) bool) error {
	for island := range t.Len() {
		if !yield(t.entry(t.position(island), island)) {
			break
		}
	}
	return nil
}

func (t *compactTable) place(e entry) (photo int64, depth int) {
	return t.Photo(uint32(e.slot)), t.Depth(uint32(e.slot))
}

func (t *compactTable) totals() Totals {
	totals := Totals{Islands: int64(t.Len()), Bridges: t.Bridges(), Positions: t.positions}
	for island := range t.Len() {
		cell := t.Cell(island)
		totals.Counts.add(labelOf(cell.Result(), 0, cell.Mover()).Kind)
	}
	return totals
}
