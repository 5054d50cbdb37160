package quixo

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/grid"
)

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	return games.Description{
		Title: fmt.Sprintf("Quixo on %d×%[1]d", g.options.Size),
		Sides: grid.Sides,
		Rules: "A move takes a border tile that is blank or the mover's, marks it as the mover's, " +
			"and pushes it in from another end of its row or column. A full row, column or diagonal wins. " +
			"If both players have one, the player who has just moved loses.",
	}
}

// PositionName implements [games.PositionNamer].
func (g *Game) PositionName(board Board, mover games.Player) string {
	return g.lines.Format(uint64(board.X), uint64(board.O)) + " " + grid.Sides[mover]
}

// ParsePosition implements [games.PositionParser]. It takes any board.
func (g *Game) ParsePosition(text string) (Board, games.Player, error) {
	text, mover, _ := g.lines.CutMover(text)
	x, o, err := g.lines.Parse(text)
	return Board{uint32(x), uint32(o)}, mover, err
}

// MoveName implements [games.MoveNamer]. Of several slides that reach one
// board, it names the first.
func (g *Game) MoveName(from Board, mover games.Player, to Board) string {
	for _, s := range g.slides[mover] {
		if from.packed()&s.blocker == 0 && s.apply(from.packed()) == to {
			return g.lines.Name(s.taken) + "-" + g.lines.Name(s.pushed)
		}
	}
	return ""
}

var movePattern = regexp.MustCompile(`^\s*([a-zA-Z]\d+)\s*[-–]?\s*([a-zA-Z]\d+)\s*$`)

// ParseMove implements [games.MoveParser].
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	cells := movePattern.FindStringSubmatch(text)
	if cells == nil {
		return from, errors.New("a move is the tile taken and where it is pushed in, as in a1-" +
			g.lines.Name(g.options.Size-1))
	}
	taken, err := g.lines.Cell(cells[1])
	if err != nil {
		return from, err
	}
	pushed, err := g.lines.Cell(cells[2])
	if err != nil {
		return from, err
	}
	if _, theirs := from.sides(mover); theirs>>taken&1 != 0 {
		return from, fmt.Errorf("the tile at %s is the opponent's", g.lines.Name(taken))
	}
	var ends []string
	for _, s := range g.slides[mover] {
		if s.taken != taken {
			continue
		}
		if s.pushed == pushed {
			return s.apply(from.packed()), nil
		}
		ends = append(ends, g.lines.Name(s.pushed))
	}
	if ends == nil {
		return from, fmt.Errorf("%s is not on the border", g.lines.Name(taken))
	}
	return from, fmt.Errorf("the tile from %s can be pushed in only at %s",
		g.lines.Name(taken), strings.Join(ends, " or "))
}

// Clicks implements [games.Clicker]: the tile that is taken, and where it is pushed in.
func (g *Game) Clicks(from Board, mover games.Player, to Board) (ways [][]string) {
	for _, s := range g.slides[mover] {
		if from.packed()&s.blocker == 0 && s.apply(from.packed()) == to {
			ways = append(ways, []string{g.lines.Name(s.taken), g.lines.Name(s.pushed)})
		}
	}
	return ways
}

// Picture implements [games.Picturer].
func (g *Game) Picture(board Board) games.Picture {
	return g.lines.DrawMarks(uint64(board.X), uint64(board.O))
}
