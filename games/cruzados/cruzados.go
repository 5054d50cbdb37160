// Package cruzados is the example game of the DST's authors.
//
// They give only "2x2, H/V/D movement, diagonal KO", so these rules are our
// reading. Each player has one piece, White on a1 and Black at the other end of
// the first row. A move is one step in any of eight directions to an empty
// square. A diagonal step onto the opponent knocks it out and wins.
//
// A position is its rows from the top, with x for White and o for Black, then
// the mover: "../xo white". A move is "a1-b2", or "a1xb2" for a knock-out.
//
// The option size is 2 unless it is set.
//
// On 2×2 there are 32 islands: 12 placements with either player to move, and a
// lone winner of either colour on each of 4 squares.
package cruzados

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
	"github.com/crab/crab/internal/gamekit/grid"
)

// Options chooses a game. The zero value is the 2×2 board.
type Options struct {
	Size int `help:"squares along a side"`
}

// Board holds each player's square as one bit, or 0 after a knock-out. Bit 0
// is a1, and bit 1 is b1.
type Board [2]uint64

// Game is Cruzados on some board.
type Game struct {
	grid       grid.Grid
	symmetries []grid.Symmetry
}

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.MoveParser[Board]
	games.Symmetric[Board]
} = (*Game)(nil)

// New makes a game of size 2 to 8.
func New(o Options) (*Game, error) {
	size := cmp.Or(o.Size, 2)
	if size < 2 || size > 8 {
		return nil, fmt.Errorf("size must be from 2 to 8, not %d", size)
	}
	square := grid.Grid{Cols: size, Rows: size}
	return &Game{square, square.Symmetries()}, nil
}

// Options are those of New, with the default filled in.
func (g *Game) Options() Options { return Options{g.grid.Cols} }

// Start has the pieces at the two ends of the first row.
func (g *Game) Start() Board { return Board{1, 1 << (g.grid.Cols - 1)} }

// Moves steps the mover's piece.
func (g *Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	for _, way := range [8][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
		to, ok := g.grid.Step(grid.First(board[mover]), way[0], way[1])
		diagonal := way[0]*way[1] != 0
		if ok && (diagonal || board[mover.Opponent()] != 1<<to) {
			next := board
			next[mover] = 1 << to
			next[mover.Opponent()] &^= 1 << to
			buf = append(buf, next)
		}
	}
	return buf
}

// Result is a win for the last piece standing.
func (*Game) Result(board Board, _ games.Player) games.Result {
	for player, square := range board {
		if square == 0 {
			return games.Player(player).Opponent().Wins()
		}
	}
	return games.Ongoing
}

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	return games.Description{
		Title: fmt.Sprintf("Cruzados on %d×%[1]d", g.grid.Cols),
		Sides: grid.Sides,
		Rules: "Each player has one piece, which steps to an empty square in any of eight directions. " +
			"A diagonal step onto the other piece knocks it out and wins. " +
			"These rules are our reading of the authors' short description.",
	}
}

// PositionName implements [games.PositionNamer].
func (g *Game) PositionName(board Board, mover games.Player) string {
	return g.grid.Format(board[0], board[1]) + " " + mover.String()
}

// ParsePosition implements [games.PositionParser].
func (g *Game) ParsePosition(text string) (Board, games.Player, error) {
	text, mover, _ := g.grid.CutMover(text)
	x, o, err := g.grid.Parse(text)
	board := Board{x, o}
	switch {
	case err != nil:
	case bits.OnesCount64(x) > 1 || bits.OnesCount64(o) > 1:
		err = errors.New("each player has only one piece")
	case board[mover.Opponent()] == 0:
		err = fmt.Errorf("%v has just moved, but has no piece", mover.Opponent())
	}
	return board, mover, err
}

func (g *Game) name(square uint64) string { return g.grid.Name(grid.First(square)) }

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from Board, mover games.Player, to Board) string {
	joint := "-"
	if to[mover.Opponent()] == 0 {
		joint = "x"
	}
	return g.name(from[mover]) + joint + g.name(to[mover])
}

// ParseMove implements [games.MoveParser]. It also reads "a1b2", and "b2" alone.
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	target := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(text), g.name(from[mover])), "-x")
	for _, next := range g.Moves(from, mover, nil) {
		if g.name(next[mover]) == target {
			return next, nil
		}
	}
	return from, errors.New("the piece cannot step there")
}

// Clicks implements [games.Clicker].
func (g *Game) Clicks(from Board, mover games.Player, to Board) [][]string {
	return [][]string{{g.name(from[mover]), g.name(to[mover])}}
}

// Picture implements [games.Picturer].
func (g *Game) Picture(board Board) games.Picture { return g.grid.DrawMarks(board[0], board[1]) }

// Images implements [games.Symmetric].
func (g *Game) Images(board Board, buf []Board) []Board { return grid.Images(g.symmetries, board, buf) }

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
