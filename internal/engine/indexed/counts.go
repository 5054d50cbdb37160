package indexed

import (
	"encoding/binary"

	"github.com/crab/crab/internal/engine"
)

// Counts sums up tiers.
type Counts struct {
	Classes, Positions byOutcome
	// The starts are counted in whole tiers only, by the player to move.
	StartClasses, StartPositions [2]byOutcome
}

// byOutcome counts the wins, the losses and the draws of the player to move.
type byOutcome [3]int64

func (b *byOutcome) add(other byOutcome) {
	for outcome, count := range other {
		b[outcome] += count
	}
}

func (b byOutcome) byLabel() engine.Counts { return engine.Counts{P: b[win], G: b[loss], T: b[tie]} }

// Add adds other to c.
func (c *Counts) Add(other *Counts) {
	c.Classes.add(other.Classes)
	c.Positions.add(other.Positions)
	for mover := range c.StartClasses {
		c.StartClasses[mover].add(other.StartClasses[mover])
		c.StartPositions[mover].add(other.StartPositions[mover])
	}
}

// Note is the counts as a tier's section holds them.
func (c *Counts) Note() []byte {
	note, _ := binary.Append(nil, binary.LittleEndian, c) // its size is fixed
	return note
}
