// Package checkers is English draughts. Men step and capture diagonally forwards,
// and kings both ways. Captures are forced and go on while they can, but being
// crowned ends a move. A player with no move loses.
//
// Black opens, from squares 1 to 12. A position is a PDN FEN, such as
// "B:W18,K30:B1-3". A move is "11-15", "15x24" or a whole path, "15x24x31".
//
// The option pieces starts play from every placement of up to so many pieces.
//
// From the usual start there are 18,391,564 paths of ten plies (OEIS A133046).
package checkers

import (
	"fmt"
	"math/bits"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
)

// Options chooses a game. The zero value is the game from its usual start.
type Options struct {
	Pieces int `help:"start from every placement of up to this many pieces; 0 is the usual start" min:"0"`
}

// Board holds sets of squares, with square 1 in the lowest bit.
type Board struct{ White, Black, Kings uint32 }

const (
	squares    = 32
	everywhere = 1<<squares - 1
	// fullSide is the number of pieces that a player starts with.
	fullSide = 12
)

// crownRow is where each player's men become kings.
var crownRow = [2]uint32{games.White: 0xf, games.Black: 0xf << 28}

// sides is the pieces of a player, then those of the opponent.
func (b Board) sides(player games.Player) (mine, theirs uint32) {
	if player == games.White {
		return b.White, b.Black
	}
	return b.Black, b.White
}

func (b Board) count() int { return bits.OnesCount32(b.White | b.Black) }

func (b Board) empty() uint32 { return ^(b.White | b.Black) }

// Game is English draughts.
type Game struct{ options Options }

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.Opener
	games.MultiStarter[Board]
	games.MoveParser[Board]
	games.MoveSplitter
	games.RecordReader
	games.Sized
	games.Tiered[Board]
	games.Indexed[Board]
	games.Exhaustive[Board]
	games.Reversible[Board]
} = (*Game)(nil)

// New makes the game, or its endings of 2 to 24 pieces.
func New(o Options) (*Game, error) {
	if o.Pieces != 0 && (o.Pieces < 2 || o.Pieces > 2*fullSide) {
		return nil, fmt.Errorf("pieces must be from 2 to %d, not %d", 2*fullSide, o.Pieces)
	}
	return &Game{o}, nil
}

// Options are those of New.
func (g *Game) Options() Options { return g.options }

// Start has twelve men a side.
func (*Game) Start() Board { return Board{White: 0xfff << 20, Black: 0xfff} }

// Moves lists the captures, or the steps if there is none. Two captures that
// reach one board are both listed.
func (*Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	eachMove(board, mover, func(to Board, _ path) { buf = append(buf, to) })
	return buf
}

// Result is a loss for a player with no piece. One who is blocked has no move,
// and so loses too.
func (*Game) Result(board Board, _ games.Player) games.Result {
	switch {
	case board.White == 0:
		return games.BlackWins
	case board.Black == 0:
		return games.WhiteWins
	}
	return games.Ongoing
}

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
