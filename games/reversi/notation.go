package reversi

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/grid"
)

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	return games.Description{
		Title: fmt.Sprintf("Reversi on %d×%d", g.grid.Cols, g.grid.Rows),
		Sides: grid.Sides,
		Rules: "A move places a disc so that it and another of the mover's enclose a line of the opponent's discs, " +
			"and turns over every such line. A player who cannot do so passes, which counts as a ply. " +
			"When neither can, the one with more discs wins.",
	}
}

// fromTop converts between the grid's rows, which count from the bottom, and
// those of the notation.
func (g *Game) fromTop(cell int) int {
	return (g.grid.Rows-1-cell/g.grid.Cols)*g.grid.Cols + cell%g.grid.Cols
}

func (g *Game) firstName(cells uint64) string { return g.grid.Name(g.fromTop(grid.First(cells))) }

// PositionName implements [games.PositionNamer].
func (g *Game) PositionName(board Board, mover games.Player) string {
	return g.grid.Format(board[0], board[1]) + " " + grid.Sides[mover]
}

// ParsePosition implements [games.PositionParser]. It also reads a position as
// Othello programs write it: all the cells as X, O and -, and then the mover.
func (g *Game) ParsePosition(text string) (board Board, mover games.Player, err error) {
	if end := strings.IndexAny(text, ";%"); end >= 0 { // notes follow
		text = text[:end]
	}
	if strings.Contains(text, "/") {
		text, mover, _ = g.grid.CutMover(text)
		board[0], board[1], err = g.grid.Parse(text)
	} else {
		board, mover, err = g.parseFlat(text)
	}
	start := g.Start()
	if gaps := (start[0] | start[1]) &^ (board[0] | board[1]); err == nil && gaps != 0 {
		err = fmt.Errorf("%s is empty, but the four centre cells are filled from the start", g.firstName(gaps))
	}
	return board, mover, err
}

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from Board, _ games.Player, to Board) string {
	if from == to {
		return "pass"
	}
	return g.firstName((to[0] | to[1]) &^ (from[0] | from[1]))
}

// ParseMove implements [games.MoveParser].
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	legal := g.legalCells(from, mover)
	if slices.Contains([]string{"pass", "pa", "ps", "--"}, strings.ToLower(text)) {
		if legal != 0 {
			return from, errors.New("a player who can place a disc may not pass")
		}
		return from, nil
	}
	cell, err := g.grid.Cell(text)
	if err != nil {
		return from, err
	}
	disc := uint64(1) << g.fromTop(cell)
	switch {
	case disc&(from[0]|from[1]) != 0:
		return from, grid.ErrTaken
	case disc&legal == 0:
		return from, errors.New("a disc there would turn none over")
	}
	return g.place(from, mover, disc), nil
}

// Clicks implements [games.Clicker].
func (g *Game) Clicks(from Board, mover games.Player, to Board) [][]string {
	return [][]string{{g.MoveName(from, mover, to)}}
}

// Picture implements [games.Picturer].
func (g *Game) Picture(board Board) games.Picture {
	picture := g.grid.DrawMarks(board[0], board[1])
	slices.Reverse(picture.Rows)
	picture.Choices = []string{"pass"}
	return picture
}
