package chess

import (
	"math/bits"

	"github.com/crab/crab/games"
)

// Board is the men, the castling rights and the en-passant square. A right or
// a square that cannot be used is never held, so equal positions are ==.
//
// Each field has a bit for each square, from a1 along the ranks to h8. The
// first three spell the kind of man there. A black bit on an empty square marks
// where a pawn can capture en passant.
type Board struct{ diagonal, straight, step, black uint64 }

// kind is a square's bits in the first three fields of a Board.
type kind uint8

const (
	none kind = iota
	bishop
	rook
	queen
	pawn
	knight
	castlingRook
	king
)

// man is a kind and, in the fourth bit, a colour.
type man uint8

func (k kind) of(p games.Player) man { return man(k) | man(p)<<3 }
func (m man) owner() games.Player    { return games.Player(m >> 3) }

// kind calls a rook that can castle a rook.
func (m man) kind() kind {
	if k := kind(m & 7); k != castlingRook {
		return k
	}
	return rook
}

const (
	fileA uint64 = 0x0101010101010101
	fileH        = fileA << 7
	rank1 uint64 = 0xff
	rank8        = rank1 << 56
)

// bit is the set of one square. Masks such as its & 63 spare the compiler a check of the range.
func bit(square int) uint64 { return 1 << (square & 63) }

// first is the lowest square of a set, or a1 if it is empty.
func first(set uint64) int { return bits.TrailingZeros64(set) & 63 }

func several(set uint64) bool { return set&(set-1) != 0 }

// rankOf is a rank as the player counts them, from 0.
func rankOf(p games.Player, rank int) uint64 { return rank1 << ((8*rank ^ 56*int(p)) & 63) }

// ahead moves a set one rank the way that the player's pawns go.
func ahead(set uint64, p games.Player) uint64 { return bits.RotateLeft64(set, 8-16*int(p)) }

func (b Board) occupied() uint64      { return b.diagonal | b.straight | b.step }
func (b Board) kings() uint64         { return b.diagonal & b.straight & b.step }
func (b Board) knights() uint64       { return b.diagonal & b.step &^ b.straight }
func (b Board) pawns() uint64         { return b.step &^ (b.diagonal | b.straight) }
func (b Board) castlingRooks() uint64 { return b.straight & b.step &^ b.diagonal }
func (b Board) enPassant() uint64     { return b.black &^ b.occupied() }

// Both kinds of slider include the queens.
func (b Board) diagonalSliders() uint64 { return b.diagonal &^ b.step }
func (b Board) straightSliders() uint64 { return b.straight &^ (b.diagonal & b.step) }

// side is the squares of a player's men. For White, p - 1 is all ones, and inverts the black bits.
func (b Board) side(p games.Player) uint64 { return b.occupied() & (b.black ^ (uint64(p) - 1)) }

// on is the man on the one square of a set, or 0 if the set is empty.
func (b Board) on(square uint64) man {
	// The four bits are put side by side, and then brought down from the square.
	packed := b.diagonal&square | bits.RotateLeft64(b.straight&square, 1) |
		bits.RotateLeft64(b.step&square, 2) | bits.RotateLeft64(b.black&square, 3)
	return man(bits.RotateLeft64(packed, -first(square)))
}

func (b Board) without(set uint64) Board {
	return Board{b.diagonal &^ set, b.straight &^ set, b.step &^ set, b.black &^ set}
}

// everywhere is a board with this man on every square.
func (m man) everywhere() Board {
	return Board{-uint64(m & 1), -uint64(m >> 1 & 1), -uint64(m >> 2 & 1), -uint64(m >> 3)}
}

// overlaid takes the squares of a set from another board.
func (b Board) overlaid(o Board, set uint64) Board {
	return Board{
		b.diagonal ^ (b.diagonal^o.diagonal)&set, b.straight ^ (b.straight^o.straight)&set,
		b.step ^ (b.step^o.step)&set, b.black ^ (b.black^o.black)&set,
	}
}

func (b Board) with(m man, set uint64) Board { return b.overlaid(m.everywhere(), set) }
