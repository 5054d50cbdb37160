// Package sample has a game for the tests, with a shape that the built-in ones
// take too long to show.
package sample

import "github.com/crab/crab/games"

// Cell is a place in one of some rings.
type Cell struct{ Ring, Place int }

// Rings is played with one token. A move goes to the next ring or the one after
// it, so a ring is reached after different numbers of moves; in an odd ring a
// move may also stay. Each ring is a tier of several shards.
type Rings struct {
	Count, Size int
	// Stride changes the rules, and Shift only the index.
	Stride, Shift int
}

// NewRings fills in the defaults.
func NewRings() (*Rings, error) { return &Rings{Count: 6, Size: 150_001, Stride: 3}, nil }

func (*Rings) Start() Cell          { return Cell{0, 1} }
func (*Rings) ConcurrentSafe() bool { return true }

func (g *Rings) Result(c Cell, _ games.Player) games.Result {
	switch {
	case c.Ring > 0 && c.Place%23 == 0:
		return games.Draw
	case c.Ring > 0 && c.Place%7 == 0:
		return games.WhiteWins
	case c.Ring > 0 && c.Place%5 == 0:
		return games.BlackWins
	}
	return games.Ongoing
}

func (g *Rings) Moves(c Cell, _ games.Player, buf []Cell) []Cell {
	for ring := c.Ring + 1; ring < min(c.Ring+3, g.Count); ring++ {
		buf = append(buf, Cell{ring, (c.Place*g.Stride + 40_000*ring) % g.Size})
	}
	if c.Ring%2 == 1 {
		for _, step := range steps {
			buf = append(buf, Cell{c.Ring, (c.Place + step) % g.Size})
		}
	}
	return buf
}

var steps = [...]int{1, 331, 70_001}

func (g *Rings) Unmoves(c Cell, mover games.Player, buf []games.Position[Cell]) []games.Position[Cell] {
	if c.Ring%2 == 1 {
		for _, step := range steps {
			before := Cell{c.Ring, (c.Place + g.Size - step%g.Size) % g.Size}
			buf = append(buf, games.Position[Cell]{Board: before, Mover: mover.Opponent()})
		}
	}
	return buf
}

func (*Rings) Tier(c Cell, _ games.Player) int { return c.Ring }
func (g *Rings) Slots(int) uint64              { return 2 * uint64(g.Size) }

func (g *Rings) Index(c Cell, mover games.Player) uint64 {
	return uint64(2*((c.Place+g.Shift)%g.Size)) + uint64(mover)
}

func (g *Rings) AtIndex(tier int, index uint64) (Cell, games.Player, bool) {
	return Cell{tier, (int(index/2) + g.Size - g.Shift) % g.Size}, games.Player(index % 2), true
}
