package chess

import "math/bits"

// symmetry is some of these steps, taken in this order.
type symmetry uint8

const (
	mirrorFiles symmetry = 1 << iota
	mirrorRanks
	// transpose reflects in the diagonal a1-h8.
	transpose

	pawnSymmetries, allSymmetries symmetry = 2, 8
)

const longDiagonals uint64 = 0x8142241818244281

func (s symmetry) ofSet(set uint64) uint64 {
	if s&mirrorFiles != 0 {
		set = bits.ReverseBytes64(bits.Reverse64(set))
	}
	if s&mirrorRanks != 0 {
		set = bits.ReverseBytes64(set)
	}
	if s&transpose != 0 {
		// Blocks of 4×4 change places across the diagonal, then those of 2×2, then single squares.
		set = exchange(set, 0x00000000f0f0f0f0, 28)
		set = exchange(set, 0x0000cccc0000cccc, 14)
		set = exchange(set, 0x00aa00aa00aa00aa, 7)
	}
	return set
}

// exchange swaps the bits of a mask with those a distance above them.
func exchange(set, mask uint64, distance uint) uint64 {
	differ := (set ^ set>>distance) & mask
	return set ^ differ ^ differ<<distance
}

func (s symmetry) of(b Board) Board {
	return Board{s.ofSet(b.diagonal), s.ofSet(b.straight), s.ofSet(b.step), s.ofSet(b.black)}
}

// symmetries is how many of them, from the identity on, keep the rules.
func (b Board) symmetries() symmetry {
	switch {
	case b.castlingRooks() != 0:
		return 1
	case b.pawns() != 0:
		return pawnSymmetries
	}
	return allSymmetries
}

// Images implements [games.Symmetric]. Pawns leave only the left-right mirror,
// and castling rights not even that.
func (*Game) Images(b Board, buf []Board) []Board {
	at := len(buf)
	buf = append(buf, b)
	// Each step doubles the images so far.
	for step := symmetry(1); step < b.symmetries(); step *= 2 {
		for _, image := range buf[at:] {
			buf = append(buf, step.of(image))
		}
	}
	return buf
}

// ClassSize implements [games.Folded].
func (*Game) ClassSize(b Board) int {
	n := b.symmetries()
	// Only a reflection in a diagonal can leave a king where it is.
	if n == allSymmetries && b.kings()&^longDiagonals == 0 &&
		(transpose.of(b) == b || (mirrorFiles|mirrorRanks|transpose).of(b) == b) {
		n /= 2
	}
	return int(n)
}
