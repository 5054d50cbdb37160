// Package compact solves any game from its three methods.
//
// It lists the islands breadth first in a hash table, keeps the bridges as
// byte-packed differences of island numbers, and labels the graph backwards.
// Time and memory are linear in islands plus bridges, and nothing recurses.
//
// It works with the winner rather than with G and P, so a bridge that keeps
// the turn needs no special case.
package compact

import (
	"sort"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine/bulk"
)

// Config says how to solve.
type Config struct {
	// LowestTrap gives a trap its lowest P as z, and not its highest.
	LowestTrap bool
	Symmetry   bool
	// Foresee refuses a game as soon as it is sure not to fit.
	Foresee bool
	// Workers is how many goroutines may call the game.
	Workers int
	Memory  *limit.Memory
	Meter   *progress.Meter
}

// Cell is all that is kept of an island besides its board.
type Cell uint32

const (
	resultShift = 1
	endlessBit  = 1 << 3
	overBit     = 1 << 4
	indexShift  = 5
	maxIndex    = 1<<(32-indexShift) - 1
)

// Mover is the player to move.
func (c Cell) Mover() games.Player { return games.Player(c & 1) }

// Result is the outcome with best play, or Ongoing until that is known.
func (c Cell) Result() games.Result { return games.Result(c >> resultShift & 3) }

// Index is the number in the label.
func (c Cell) Index() uint32 { return uint32(c >> indexShift) }

// Over reports that the game has ended.
func (c Cell) Over() bool { return c&overBit != 0 }

// Endless reports a draw from which drawing moves reach no tie.
func (c Cell) Endless() bool { return c&endlessBit != 0 }

func (c Cell) with(result games.Result, index uint32) Cell {
	return c&1 | Cell(result)<<resultShift | Cell(index)<<indexShift
}

// finished labels an island where the game is over: G1, P1 or T0.
func (c Cell) finished(result games.Result) Cell {
	if result == games.Draw {
		return c.with(result, 0) | overBit
	}
	return c.with(result, 1) | overBit
}

// graph is the part of the work that does not depend on the board type.
type graph struct {
	Config
	cells   bulk.Chunks[Cell]
	bridges bridges
	// layers holds the first island of each depth.
	layers []uint32
}

// Len is the number of islands.
func (g *graph) Len() uint32 { return g.cells.Len() }

// Bridges is the number of bridges.
func (g *graph) Bridges() int64 { return g.bridges.count }

// Cell is the label and mover of an island.
func (g *graph) Cell(island uint32) Cell { return *g.cells.At(island) }

// Depth is the number of plies from the nearest start.
func (g *graph) Depth(island uint32) int {
	return sort.Search(len(g.layers), func(depth int) bool { return g.layers[depth] > island }) - 1
}

func (g *graph) label() error {
	defer func() { g.bridges = bridges{count: g.bridges.count} }()
	if done, err := g.sweep(); done || err != nil {
		return err
	}
	return g.retrograde()
}

func tooDeep() error {
	return limit.Errorf("a win takes more than %d plies, which a label cannot hold", maxIndex-1)
}
