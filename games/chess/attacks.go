package chess

import (
	"math/bits"

	"github.com/crab/crab/games"
)

// Attacks are sets of squares, found in constant time and with small tables. Steps are looked up.
// So is a slide along a rank, by the men on that rank. Any other slide takes two subtractions.

// reach is where men go from a square of an empty board. No set holds the
// square itself.
type reach struct {
	file, rank, rising, falling uint64
	straight, diagonal          uint64
	knight, king                uint64
}

var (
	reaches = makeReaches()
	// rankSlides is indexed by a slider's file and the six inner squares of its rank.
	rankSlides = makeRankSlides()
)

func makeReaches() (all [64]reach) {
	for from := range all {
		r := &all[from]
		for to := range 64 {
			files, ranks := to%8-from%8, to/8-from/8
			switch distance := files*files + ranks*ranks; {
			case distance == 0:
				continue
			case distance <= 2:
				r.king |= bit(to)
			case distance == 5:
				r.knight |= bit(to)
			}
			switch {
			case files == 0:
				r.file |= bit(to)
			case ranks == 0:
				r.rank |= bit(to)
			case files == ranks:
				r.rising |= bit(to)
			case files == -ranks:
				r.falling |= bit(to)
			}
		}
		r.straight, r.diagonal = r.file|r.rank, r.rising|r.falling
	}
	return all
}

func makeRankSlides() (slides [8][64]uint8) {
	for from := range slides {
		for inner := range slides[from] {
			for _, step := range [...]int{-1, 1} {
				for to := from + step; to >= 0 && to < 8; to += step {
					slides[from][inner] |= 1 << to
					if occupied := inner << 1; occupied>>to&1 != 0 {
						break
					}
				}
			}
		}
	}
	return slides
}

// slide is the squares up to the first man each way along a line that is not a
// rank. A subtraction borrows as far as that man ("hyperbola quintessence").
func slide(from, line, occupied uint64) uint64 {
	men := occupied & line
	return ((men - from) ^ bits.ReverseBytes64(bits.ReverseBytes64(men)-bits.ReverseBytes64(from))) & line
}

func diagonalAttacks(from int, occupied uint64) uint64 {
	r := &reaches[from&63]
	return slide(bit(from), r.rising, occupied) | slide(bit(from), r.falling, occupied)
}

func straightAttacks(from int, occupied uint64) uint64 {
	file, rankStart := from&7, from&56
	along := uint64(rankSlides[file][occupied>>(rankStart+1)&63]) << rankStart
	return along | slide(bit(from), reaches[from&63].file, occupied)
}

// attacks is the squares that any kind but a pawn attacks.
func (k kind) attacks(from int, occupied uint64) uint64 {
	switch k {
	case king:
		return reaches[from&63].king
	case knight:
		return reaches[from&63].knight
	case bishop:
		return diagonalAttacks(from, occupied)
	case queen:
		return diagonalAttacks(from, occupied) | straightAttacks(from, occupied)
	default:
		return straightAttacks(from, occupied)
	}
}

// beside is the squares to the left and to the right of a set.
func beside(set uint64) uint64 { return set&^fileA>>1 | set&^fileH<<1 }

func pawnAttacks(pawns uint64, p games.Player) uint64 {
	return beside(ahead(pawns&^rankOf(p, 7), p))
}

// line is the rank, file or diagonal through two squares, without the first of
// them. It is empty if there is none.
func line(from, to int) uint64 {
	switch r, target := &reaches[from&63], bit(to); {
	case r.file&target != 0:
		return r.file
	case r.rank&target != 0:
		return r.rank
	case r.rising&target != 0:
		return r.rising
	case r.falling&target != 0:
		return r.falling
	}
	return 0
}

// between is the part of that line that lies strictly between the squares.
func between(from, to int) uint64 {
	return line(from, to) & ((bit(from) - 1) ^ (bit(to) - 1)) &^ bit(to)
}

// attackers is the men of a player that attack a square, if only the occupied
// squares block them.
func (b Board) attackers(square int, by games.Player, occupied uint64) uint64 {
	r, men := &reaches[square&63], b.side(by)
	found := r.king&b.kings() | r.knight&b.knights() | pawnAttacks(bit(square), by.Opponent())&b.pawns()
	if sliders := b.diagonalSliders() & men & r.diagonal; sliders != 0 {
		found |= sliders & diagonalAttacks(square, occupied)
	}
	if sliders := b.straightSliders() & men & r.straight; sliders != 0 {
		found |= sliders & straightAttacks(square, occupied)
	}
	return found & men
}

// attacked is every square that a player attacks.
func (b Board) attacked(by games.Player, occupied uint64) uint64 {
	men := b.side(by)
	set := reaches[first(b.kings()&men)].king | pawnAttacks(b.pawns()&men, by)
	for rest := b.knights() & men; rest != 0; rest &= rest - 1 {
		set |= reaches[first(rest)].knight
	}
	for rest := b.diagonalSliders() & men; rest != 0; rest &= rest - 1 {
		set |= diagonalAttacks(first(rest), occupied)
	}
	for rest := b.straightSliders() & men; rest != 0; rest &= rest - 1 {
		set |= straightAttacks(first(rest), occupied)
	}
	return set
}

// checkers is the men that give check to a player.
func (b Board) checkers(p games.Player) uint64 {
	return b.attackers(first(b.kings()&b.side(p)), p.Opponent(), b.occupied())
}

// blocks is the squares on which one man shields a king from all the checkers.
func blocks(kingSquare int, checkers uint64) uint64 {
	set := ^uint64(0)
	for ; checkers != 0; checkers &= checkers - 1 {
		set &= between(kingSquare, first(checkers))
	}
	return set
}
