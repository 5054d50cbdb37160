// Package mnk is the m,n,k-game: x and o take turns to mark an empty cell, and
// the first with k in a row, across, down or diagonally, wins. In misère play
// that player loses. A full board is a tie.
//
// A position is its rows from the top, "x../.o./..x", and a move is a cell,
// with a1 at the bottom left.
//
// The options cols, rows and k are 3 unless they are set, and misere is off.
//
// The 4,4,4 game has 9,722,011 positions (OEIS A317575).
package mnk

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
	"github.com/crab/crab/internal/gamekit/grid"
)

// Options chooses a game. A number left at 0 is 3.
type Options struct {
	Cols   int  `help:"columns"`
	Rows   int  `help:"rows"`
	K      int  `help:"marks in a row that end the game"`
	Misere bool `help:"whoever makes a line loses"`
}

// Board holds the cells of x and of o. Bit 0 is a1, and bit 1 is b1.
type Board [2]uint64

// Game is an m,n,k-game.
type Game struct {
	options    Options
	lines      grid.Lines
	symmetries []grid.Symmetry
}

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.MoveParser[Board]
	games.Symmetric[Board]
} = (*Game)(nil)

// New makes a game of at most 64 cells.
func New(o Options) (*Game, error) {
	lines, err := grid.NewLines(grid.Grid{Cols: cmp.Or(o.Cols, 3), Rows: cmp.Or(o.Rows, 3)}, cmp.Or(o.K, 3))
	if err != nil {
		return nil, err
	}
	o.Cols, o.Rows, o.K = lines.Cols, lines.Rows, lines.K
	return &Game{o, lines, lines.Symmetries()}, nil
}

// Options are those of New, with the defaults filled in.
func (g *Game) Options() Options { return g.options }

// Start is the empty board.
func (*Game) Start() Board { return Board{} }

// Moves marks each empty cell.
func (g *Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	for empty := g.lines.All() &^ (board[0] | board[1]); empty != 0; empty &= empty - 1 {
		next := board
		next[mover] |= empty & -empty
		buf = append(buf, next)
	}
	return buf
}

// Result looks for a line of the player who has just moved.
func (g *Game) Result(board Board, mover games.Player) games.Result {
	switch lined := g.lines.In(board[mover.Opponent()]); {
	case lined && g.options.Misere:
		return mover.Wins()
	case lined:
		return mover.Opponent().Wins()
	case board[0]|board[1] == g.lines.All():
		return games.Draw
	}
	return games.Ongoing
}

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	o, ending := g.options, "wins"
	title := fmt.Sprintf("%d in a row on %d×%d", o.K, o.Cols, o.Rows)
	if o.Cols == 3 && o.Rows == 3 && o.K == 3 {
		title = "Tic-tac-toe"
	}
	if o.Misere {
		title += ", misère"
		ending = "loses"
	}
	return games.Description{Title: title, Sides: grid.Sides, Rules: fmt.Sprintf(
		"The players take turns to mark an empty cell. The first with %d in a row, "+
			"across, down or diagonally, %s. A full board is a tie.", o.K, ending)}
}

// PositionName implements [games.PositionNamer].
func (g *Game) PositionName(board Board, _ games.Player) string {
	return g.lines.Format(board[0], board[1])
}

// ParsePosition implements [games.PositionParser].
func (g *Game) ParsePosition(text string) (Board, games.Player, error) {
	return g.lines.ParseGame(text, func(taken uint64) uint64 { return taken })
}

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from Board, mover games.Player, to Board) string {
	return g.lines.Name(grid.First(from[mover] ^ to[mover]))
}

// ParseMove implements [games.MoveParser].
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	cell, err := g.lines.Cell(text)
	if err != nil {
		return from, err
	}
	if (from[0]|from[1])>>cell&1 != 0 {
		return from, grid.ErrTaken
	}
	from[mover] |= 1 << cell
	return from, nil
}

// Clicks implements [games.Clicker].
func (g *Game) Clicks(from Board, mover games.Player, to Board) [][]string {
	return [][]string{{g.MoveName(from, mover, to)}}
}

// Picture implements [games.Picturer].
func (g *Game) Picture(board Board) games.Picture { return g.lines.DrawMarks(board[0], board[1]) }

// Images implements [games.Symmetric].
func (g *Game) Images(board Board, buf []Board) []Board { return grid.Images(g.symmetries, board, buf) }

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }

// Lines lists the sets of cells that win, for the Backward Algorithm.
func (g *Game) Lines() ([]uint64, error) {
	if g.options.Misere {
		return nil, errors.New("in misère play a line loses")
	}
	return g.lines.Sets(), nil
}

// Marks gives the cells of x and of o.
func (*Game) Marks(board Board) [2]uint64 { return board }
