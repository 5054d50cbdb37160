package gametest

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// movesTyped is how many of a position's moves are typed back; each costs a
// naming of them all.
const movesTyped = 6

func (c *checker[B]) notation(p adapter.Position) *adapter.Fault {
	name := c.rules.Name(p)
	if parser, ok := c.game.(games.PositionParser[B]); ok {
		c.method = "ParsePosition"
		switch board, mover, err := parser.ParsePosition(name); {
		case err != nil:
			return faultf(c.method, "refuses that name: %v", err)
		case board != p.Board || mover != p.Mover:
			return faultf(c.method, "reads that name as another position: %v, %v to move", board, mover)
		}
	}
	_, next := c.rules.Bridges(p)
	names := c.rules.MoveNames(p, next)
	parser, parses := c.game.(games.MoveParser[B])
	namer, named := c.game.(games.MoveNamer[B])
	for i := 0; i < len(next); i += len(next)/movesTyped + 1 {
		if line, err := c.rules.Play(p, names[i]); err != nil || !slices.Equal(line, next[i:i+1]) {
			return faultf("MoveName or SplitMoves", "does not let the move %q be typed back", names[i])
		}
		// A name that had to be numbered is crab's, so the game need not read it.
		if c.method = "ParseMove"; !parses || !named || namer.MoveName(p.Board.(B), p.Mover, next[i].Board.(B)) != names[i] {
			continue
		}
		if board, err := parser.ParseMove(p.Board.(B), p.Mover, names[i]); err != nil || board != next[i].Board {
			return faultf(c.method, "does not read the move %q as it was named", names[i])
		}
	}
	return nil
}

func (c *checker[B]) picture(p adapter.Position) *adapter.Fault {
	picture, ok := c.rules.Picture(p)
	if !ok {
		return nil
	}
	width := 0
	for _, row := range picture.Cells {
		width = max(width, len(row))
	}
	if picture.Columns != nil && len(picture.Columns) != width || picture.Rows != nil && len(picture.Rows) != len(picture.Cells) {
		return faultf("Picture", "has %d by %d cells, but %d and %d captions", width, len(picture.Cells), len(picture.Columns), len(picture.Rows))
	}
	return nil
}
