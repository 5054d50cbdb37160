// Package checkers is English draughts. Men step and capture diagonally forwards,
// and kings both ways. Captures are forced and go on while they can, but being
// crowned ends a move. A player with no move loses.
//
// Black opens, from squares 1 to 12. A position is a PDN FEN, such as
// "B:W18,K30:B1-3". A move is "11-15", "15x24" or a whole path, "15x24x31".
package checkers

import (
	"fmt"
	"iter"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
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

func (b Board) empty() uint32 { return ^(b.White | b.Black) }

// Game is English draughts.
type Game struct{ options Options }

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

// Opens implements [games.Opener]. The endings have no usual start.
func (g *Game) Opens() (games.Player, bool) { return games.Black, g.options.Pieces == 0 }

// Starts implements [games.MultiStarter].
func (g *Game) Starts() iter.Seq2[Board, games.Player] {
	if g.options.Pieces == 0 {
		return nil
	}
	return func(yield func(Board, games.Player) bool) {
		for pieces := 2; pieces <= g.options.Pieces; pieces++ {
			for white := max(1, pieces-fullSide); white <= min(pieces-1, fullSide); white++ {
				for board := range placements(white, pieces-white) {
					if !yield(board, games.White) || !yield(board, games.Black) {
						return
					}
				}
			}
		}
	}
}

// LeastIslands implements [games.Sized]. It counts the starts of the endings, square by square.
func (g *Game) LeastIslands() uint64 {
	var ways [fullSide + 1][fullSide + 1]float64 // by White's pieces and Black's
	ways[0][0] = 1
	for square := range squares {
		// A piece is a man or a king, but only a king on the row where it is crowned.
		whiteKinds := float64(2 - crownRow[games.White]>>square&1)
		blackKinds := float64(2 - crownRow[games.Black]>>square&1)
		before := ways
		for white := range fullSide + 1 {
			for black := range fullSide + 1 {
				if white > 0 {
					ways[white][black] += whiteKinds * before[white-1][black]
				}
				if black > 0 {
					ways[white][black] += blackKinds * before[white][black-1]
				}
			}
		}
	}
	var boards float64
	for white := 1; white <= fullSide; white++ {
		for black := 1; black <= min(fullSide, g.options.Pieces-white); black++ {
			boards += ways[white][black]
		}
	}
	return 2 * uint64(min(boards, 1<<62))
}

// placements lists the boards with so many pieces of each player.
func placements(whites, blacks int) iter.Seq[Board] {
	return func(yield func(Board) bool) {
		for white := range combin.Sets(whites, everywhere) {
			for black := range combin.Sets(blacks, ^white) {
				crowned := white&crownRow[games.White] | black&crownRow[games.Black]
				either := (white | black) &^ crowned
				for kings, more := either, true; more; kings, more = (kings-1)&either, kings != 0 {
					if !yield(Board{white, black, crowned | kings}) {
						return
					}
				}
			}
		}
	}
}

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
