// Package board is a kit for games on a board of up to 64 places.
//
// A game embeds a [Shape], which is a [Grid], a [Hex] board or a [Graph], and has
// [Pieces] as its board. It writes only Moves and Result, and Start if play does not
// begin on the empty board. The shape supplies the picture, the names of positions
// and moves, their parsing, the clicks and the symmetries.
//
// A place is a [Set] of one, so whatever takes a set takes a place too.
//
// A shape is made once, by a game's constructor. To ask for one that cannot be made is a
// mistake in the program, and panics with the reason; the crab command reports that as an error.
package board

import (
	"iter"
	"math/bits"

	"github.com/crab/crab/games"
)

// Set is some places, with a bit for each. Join sets with |, intersect them with &, and subtract with &^.
type Set uint64

// Each gives the places one by one, from the bottom left.
func (s Set) Each() iter.Seq[Set] {
	return func(yield func(Set) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest & -rest) {
				return
			}
		}
	}
}

// Count is the number of places.
func (s Set) Count() int { return bits.OnesCount64(uint64(s)) }

// index is the number of the first place.
func (s Set) index() int { return bits.TrailingZeros64(uint64(s)) }

// Pieces is the places of White's pieces, of Black's, and of [Neutral] ones. A player can index it.
type Pieces [3]Set

// Neutral owns the pieces that are neither player's, such as blocks.
const Neutral = 2

// Put is the board with the owner's pieces on the places. What stood there is gone.
func (p Pieces) Put(owner games.Player, places Set) Pieces {
	p[0] &^= places
	p[1] &^= places
	p[2] &^= places
	p[owner] |= places
	return p
}

// Remove is the board with the places empty.
func (p Pieces) Remove(places Set) Pieces {
	return Pieces{p[0] &^ places, p[1] &^ places, p[2] &^ places}
}

// Move is the board with the piece on one place moved to another. What stood there is gone.
func (p Pieces) Move(from, to Set) Pieces {
	for owner := range p {
		own := p[owner]
		p[owner] = own &^ (from | to)
		if own&from != 0 {
			p[owner] |= to
		}
	}
	return p
}

func (p Pieces) taken() Set { return p[0] | p[1] | p[2] }
