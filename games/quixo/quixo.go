// Package quixo is Quixo: take a border tile that is blank or yours, mark it as
// yours, and push it in from another end of its row or column. A full line
// wins; if both players have one, the player who has just moved loses.
//
// A position is its rows from the top and the mover: "x../.../..o x". The move
// "a1-a3" takes the tile at a1 and pushes it in at a3.
//
// The option size is 5 unless it is set, and starts=all starts play from every board.
//
// The first player wins 3×3 in 7 plies and 4×4 in 21. Of all 4×4 boards, the mover wins
// 26,434,489 and loses 15,003,736 (Tanaka, Bonnet, Tixeuil and Tamura).
package quixo

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/gamekit/grid"
	"github.com/crab/crab/internal/gamekit/notation"
)

// Options chooses a game. The zero value is 5×5, from the empty board.
type Options struct {
	Size   int    `help:"tiles along a side"`
	Starts string `help:"all: every board, both sides to move"`
}

// Board holds the tiles of x (White) and of o, row by row from the bottom left.
type Board struct{ X, O uint32 }

// sides is the tiles of a player, then those of the opponent.
func (b Board) sides(player games.Player) (mine, theirs uint32) {
	if player == games.White {
		return b.X, b.O
	}
	return b.O, b.X
}

// Game is Quixo on some board.
type Game struct {
	options    Options
	allStarts  bool
	lines      grid.Lines
	symmetries []grid.Symmetry
	// slides holds each player's moves, and undos the slides that take them back.
	slides, undos [2][]slide
	// index is nil where the board is too large for one.
	index *lazyIndex
}

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.MultiStarter[Board]
	games.MoveParser[Board]
	games.Symmetric[Board]
	games.Sized
	games.Tiered[Board]
	games.Indexed[Board]
	games.Folded[Board]
	games.ColourBlind[Board]
	games.Exhaustive[Board]
	games.Reversible[Board]
} = (*Game)(nil)

// New makes a game of size 3 to 5.
func New(o Options) (*Game, error) {
	o.Size = cmp.Or(o.Size, 5)
	if o.Size < 3 || o.Size > 5 {
		return nil, fmt.Errorf("size must be from 3 to 5, not %d", o.Size)
	}
	all, err := notation.AllStarts(o.Starts)
	if err != nil {
		return nil, err
	}
	lines, err := grid.NewLines(grid.Grid{Cols: o.Size, Rows: o.Size}, o.Size)
	if err != nil {
		return nil, err
	}
	g := &Game{options: o, allStarts: all, lines: lines, symmetries: lines.Symmetries(), index: indexes[o.Size]}
	g.addSlides(o.Size)
	return g, nil
}

// Options are those of New, with the default filled in.
func (g *Game) Options() Options { return g.options }

// Start is the empty board.
func (*Game) Start() Board { return Board{} }

// LeastIslands implements [games.Sized]. Play reaches most of the 3^25 boards of the full game.
func (g *Game) LeastIslands() uint64 {
	if g.options.Size < 5 {
		return 0
	}
	return 847_288_609_443 / 2
}

// Starts implements [games.MultiStarter].
func (g *Game) Starts() iter.Seq2[Board, games.Player] {
	if !g.allStarts {
		return nil
	}
	return func(yield func(Board, games.Player) bool) {
		all := uint32(g.lines.All())
		for x := range all + 1 {
			for o := range combin.Subsets(all &^ x) {
				if !yield(Board{x, o}, games.White) || !yield(Board{x, o}, games.Black) {
					return
				}
			}
		}
	}
}

// Result looks first for a line of the mover, which the last move gave away.
func (g *Game) Result(board Board, mover games.Player) games.Result {
	switch mine, theirs := board.sides(mover); {
	case g.lines.In(uint64(mine)):
		return mover.Wins()
	case g.lines.In(uint64(theirs)):
		return mover.Opponent().Wins()
	}
	return games.Ongoing
}

// Images implements [games.Symmetric].
func (g *Game) Images(board Board, buf []Board) []Board {
	for _, s := range g.symmetries {
		buf = append(buf, Board{uint32(s.Of(uint64(board.X))), uint32(s.Of(uint64(board.O)))})
	}
	return buf
}

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
