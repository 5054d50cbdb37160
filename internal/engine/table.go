package engine

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Table holds the labels of a solved job. It is safe for concurrent use.
type Table interface {
	// Find fails with [adapter.ErrNotReached] for a position that is not there.
	Find(p adapter.Position) (Entry, error)
	// Each visits the islands in the order of their ids, until yield returns false.
	Each(yield func(Entry) bool) error
	// BoardNumber is the number in an island's id, from 1. The two islands of one board share it.
	BoardNumber(e Entry) int64
	// Depth is the plies from the nearest start, or -1 if that is not known.
	Depth(e Entry) int
	Summary() Summary
}

// Entry is what a table holds for one island.
type Entry struct {
	adapter.Position
	// Key is for the table alone: it says where the island was found.
	Key uint64
	Label
}

// Label is how the game goes from an island.
type Label struct {
	// Index is the number in the label.
	Index int
	// Result is the outcome with best play. It is Ongoing if that lies beyond a horizon.
	Result games.Result
	// Over is set where the game has ended, and Endless for a draw that reaches no tie.
	// Rough is set if a horizon hides how the result comes about.
	Over, Endless, Rough bool
}

// The names of the engines, as outputs and stored tables have them.
const (
	Compact = "compact"
	Tuned   = "tuned"
	Layered = "layered"
)

// Summary describes a whole table. Its JSON is part of the file format.
type Summary struct {
	Engine string `json:"engine"`
	// Symmetry is set if the islands, and so the totals, are classes.
	Symmetry bool `json:"symmetry"`
	// FoldColours is set if a position and its twin are one island.
	FoldColours bool `json:"colours_folded,omitempty"`
	// Tiers lists the sections of the archive that hold the labels. It is nil if the engine saved none.
	Tiers  []int  `json:"tiers"`
	Totals Totals `json:"totals"`
}

// Totals is dst.Totals, where the fields are described.
type Totals struct {
	Islands, Bridges, Positions int64
	Counts                      Counts
	ManyStarts                  bool
	Starts                      [2]Counts
	WithImages                  bool
}

// Counts is a number of islands by the letter of their labels.
type Counts struct{ G, P, T int64 }

// Add counts an island with this result and mover.
func (c *Counts) Add(result games.Result, mover games.Player) {
	switch result {
	case mover.Wins():
		c.P++
	case mover.Opponent().Wins():
		c.G++
	case games.Draw:
		c.T++
	}
}

// Plus is the sum of two counts.
func (c Counts) Plus(other Counts) Counts { return Counts{c.G + other.G, c.P + other.P, c.T + other.T} }

// Sum is the number of islands.
func (c Counts) Sum() int64 { return c.G + c.P + c.T }

// Limited is a backend that looks only so far ahead. Its methods are for after Label.
type Limited interface {
	Backend
	Horizon() Horizon
	// Reached is Table.Find for a position that play has led to in depth plies.
	Reached(p adapter.Position, depth int) (Entry, error)
}

// Horizon is dst.Horizon, where the fields are described.
type Horizon struct {
	Depth           int
	Seed            uint64
	Whole, Searched bool
	Assumed         int64
}
