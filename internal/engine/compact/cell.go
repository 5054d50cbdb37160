package compact

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Cell is all that is kept of an island besides its board. From the lowest bit up it holds
// the mover, two bits of result, the two flags and the index. Stored tables have the same bits.
type Cell uint32

const (
	moverBit    = 1
	resultShift = 1
	endlessBit  = 1 << 3
	overBit     = 1 << 4
	indexShift  = 5
	maxIndex    = 1<<(32-indexShift) - 1
)

// Mover is the player to move.
func (c Cell) Mover() games.Player { return games.Player(c & moverBit) }

// Result is the outcome with best play, or Ongoing until that is known.
func (c Cell) Result() games.Result { return games.Result(c >> resultShift & 3) }

// Index is the number in the label.
func (c Cell) Index() uint32 { return uint32(c >> indexShift) }

// Over reports that the game has ended.
func (c Cell) Over() bool { return c&overBit != 0 }

// Endless reports a draw from which drawing moves reach no tie.
func (c Cell) Endless() bool { return c&endlessBit != 0 }

// with is the cell with another label, and no flags.
func (c Cell) with(result games.Result, index uint32) Cell {
	return c&moverBit | Cell(result)<<resultShift | Cell(index)<<indexShift
}

// finished labels an island where the game is over: G1, P1 or T0.
func (c Cell) finished(result games.Result) Cell {
	if result == games.Draw {
		return c.with(result, 0) | overBit
	}
	return c.with(result, 1) | overBit
}

// CellOf packs an entry's label.
func CellOf(e engine.Entry) Cell {
	c := Cell(e.Mover).with(e.Result, uint32(e.Index))
	if e.Over {
		c |= overBit
	}
	if e.Endless {
		c |= endlessBit
	}
	return c
}

// Entry undoes CellOf, for the island of this board and number.
func (c Cell) Entry(board adapter.Board, island uint64) engine.Entry {
	return engine.Entry{
		Position: adapter.Position{Board: board, Mover: c.Mover()}, Key: island,
		Label: engine.Label{Result: c.Result(), Index: int(c.Index()), Over: c.Over(), Endless: c.Endless()},
	}
}
