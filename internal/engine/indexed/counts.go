package indexed

import (
	"encoding/binary"

	"github.com/crab/crab/games"
)

// Counts sums up tiers. Each figure is by outcome for the player to move: a win, a loss, a draw.
type Counts struct {
	Classes, Positions [3]int64
	// The starts are counted in whole tiers only, by the player to move.
	StartClasses, StartPositions [2][3]int64
}

// Add adds other to c.
func (c *Counts) Add(other *Counts) {
	for k := range 3 {
		c.Classes[k], c.Positions[k] = c.Classes[k]+other.Classes[k], c.Positions[k]+other.Positions[k]
		for _, mover := range []games.Player{games.White, games.Black} {
			c.StartClasses[mover][k] += other.StartClasses[mover][k]
			c.StartPositions[mover][k] += other.StartPositions[mover][k]
		}
	}
}

// Note is the counts as a tier's section holds them.
func (c *Counts) Note() []byte {
	note, _ := binary.Append(nil, binary.LittleEndian, c) // its size is fixed
	return note
}
