package checkers

import (
	"iter"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
)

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
				pieces := white | black
				for men := range combin.Subsets(pieces &^ crowned) {
					if !yield(Board{white, black, pieces &^ men}) {
						return
					}
				}
			}
		}
	}
}
