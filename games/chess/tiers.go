package chess

import (
	"math/bits"

	"github.com/crab/crab/games"
)

// A tier is the stages of the two men beside the kings. Every capture and pawn move raises
// a stage, and so the tier; no other move changes one, but for the lapse of a capture en passant.

// maxMen is how many men, kings included, a position with an index can have.
const maxMen = 4

// stage is how far a man other than a king has come: a pawn on each of its six
// ranks, then a piece, then gone. It never falls. Its lowest bit is the colour,
// and for a pawn the bits above are the steps that it has made.
type stage uint8

const (
	firstPiece stage = 2 * 6
	gone             = firstPiece + 2*stage(len(promotions))
	stages           = int(gone) + 1
	tiers            = 2 * stages * stages
)

func (s stage) owner() games.Player { return games.Player(s & 1) }

func (s stage) man() man {
	switch {
	case s < firstPiece:
		return pawn.of(s.owner())
	case s < gone:
		return promotions[(s-firstPiece)/2].of(s.owner())
	}
	return 0
}

// squares is where a man of this stage can stand. They are consecutive.
func (s stage) squares() uint64 {
	switch {
	case s < firstPiece:
		return rankOf(s.owner(), int(s/2)+1)
	case s < gone:
		return ^uint64(0)
	}
	return 0
}

// stageTable is indexed by a man and its rank.
var stageTable = func() (table [16][8]stage) {
	for s := range gone + 1 {
		for rank := range 8 {
			if s == gone || s.squares()&bit(8*rank) != 0 {
				table[s.man()][rank] = s
			}
		}
	}
	return table
}()

// stageOn is the stage on the one square of a set, or gone if the set is empty.
func (b Board) stageOn(square uint64) stage { return stageTable[b.on(square)&15][first(square)>>3] }

// ending is what a tier's number stands for.
type ending struct {
	// low is at most high.
	low, high stage
	enPassant bool
}

// tier rises with either stage. Positions in which a pawn can be taken en
// passant come just before those that have the same men and no such capture.
func (e ending) tier() int {
	tier := 2 * (int(e.low)*stages + int(e.high))
	if !e.enPassant {
		tier++
	}
	return tier
}

func endingOf(tier int) (e ending, exists bool) {
	e = ending{stage(tier / 2 / stages), stage(tier / 2 % stages), tier%2 == 0}
	if tier < 0 || tier >= tiers || e.low > e.high {
		return e, false
	}
	// For en passant, the lower stage is a pawn after two steps, and the higher one an opponent's after three.
	return e, !e.enPassant || e.low/2 == 2 && e.high/2 == 3 && e.low.owner() != e.high.owner()
}

func (b Board) indexed() bool {
	return bits.OnesCount64(b.occupied()) <= maxMen && b.castlingRooks() == 0
}

// others is the squares of the two men beside the kings, each as a set that may
// be empty.
func (b Board) others() (one, two uint64) {
	rest := b.occupied() &^ b.kings()
	return rest & -rest, rest & (rest - 1)
}

// Tier implements [games.Tiered]. It stands for the men and the ranks of the
// pawns, and is -1 with more than four men or with a right to castle.
func (*Game) Tier(b Board, _ games.Player) int {
	one, two := b.others()
	if several(two) || b.castlingRooks() != 0 {
		return -1
	}
	s, t := b.stageOn(one), b.stageOn(two)
	return ending{min(s, t), max(s, t), b.enPassant() != 0}.tier()
}

// leadsTo reports whether a man at this stage can come to the other.
func (s stage) leadsTo(later stage) bool { return later >= s && becomes(s.man(), later) }

// TiersFrom implements [games.Endgame].
func (*Game) TiersFrom(tier int) (later []int) {
	from, _ := endingOf(tier)
	for next := tier; next < tiers; next++ {
		to, exists := endingOf(next)
		isInOrder := from.low.leadsTo(to.low) && from.high.leadsTo(to.high)
		isSwapped := from.low.leadsTo(to.high) && from.high.leadsTo(to.low)
		if exists && (isInOrder || isSwapped) {
			later = append(later, next)
		}
	}
	return later
}
