package gametest

import (
	"slices"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// movesTyped is how many of a position's moves are typed back; each costs a
// naming of them all.
const movesTyped = 6

func (c *checker[B]) positionName(p adapter.Position) *adapter.Fault {
	name := c.boxed.Name(p)
	if c.PositionParser == nil {
		return nil
	}
	c.method = "ParsePosition"
	board, mover, err := c.PositionParser.ParsePosition(name)
	switch {
	case err != nil:
		return faultf(c.method, "refuses that name: %v", err)
	case board != p.Board || mover != p.Mover:
		return faultf(c.method, "reads that name as another position: %v, %v to move", board, mover)
	}
	return nil
}

func (c *checker[B]) notation(p adapter.Position) *adapter.Fault {
	if fault := c.positionName(p); fault != nil {
		return fault
	}
	_, next := c.boxed.Bridges(p)
	names := c.boxed.MoveNames(p, next)
	from := p.Board.(B)
	for i := 0; i < len(next); i += len(next)/movesTyped + 1 {
		if line, err := c.boxed.Play(p, names[i]); err != nil || !slices.Equal(line, next[i:i+1]) {
			return faultf("MoveName or SplitMoves", "does not let the move %q be typed back", names[i])
		}
		c.method = "ParseMove"
		to := next[i].Board.(B)
		// A name that had to be numbered is crab's, so the game need not read it.
		if c.MoveParser == nil || c.MoveNamer == nil || c.MoveNamer.MoveName(from, p.Mover, to) != names[i] {
			continue
		}
		if board, err := c.MoveParser.ParseMove(from, p.Mover, names[i]); err != nil || board != to {
			return faultf(c.method, "does not read the move %q as it was named", names[i])
		}
	}
	return nil
}

func (c *checker[B]) codec(p adapter.Position) *adapter.Fault {
	if c.Codec == nil {
		return nil
	}
	c.method = "AppendBoard or DecodeBoard"
	data := c.Codec.AppendBoard([]byte{0xff}, p.Board.(B))
	if len(data) == 0 || data[0] != 0xff {
		return faultf("AppendBoard", "does not append to buf")
	}
	if board, err := c.Codec.DecodeBoard(data[1:]); err != nil || board != p.Board {
		return faultf("DecodeBoard", "does not give back the board that AppendBoard stored")
	}
	return nil
}
