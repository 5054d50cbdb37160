package chess

import (
	"math"
	"math/bits"
	"sync"

	"github.com/crab/crab/games"
)

// An index is, from its highest digit, the mover, the pair of kings and the
// places of the other men, all in the image that has the lowest such number.
// The kings choose that image, by one look-up. Only if both then stand on the diagonal
// a1-h8 are two images compared. A slot is unused if its position is illegal, or is
// the higher of those two. Both ways between a board and its index take constant time.

// kingPairs numbers the placements of two kings up to symmetry: 462 of them
// without pawns and 1,806 with.
type kingPairs struct {
	folds   [64][64]fold
	squares [][2]uint8
}

// fold leads from a placement of the kings to the one that has its number.
type fold struct {
	pair     uint16
	symmetry symmetry
	// tied reports that both kings land on the diagonal a1-h8, so that the
	// other men decide whether to transpose.
	tied bool
}

var numbering struct {
	sync.Once
	images              [allSymmetries][64]uint8
	pawnless, withPawns kingPairs
}

func buildNumbering() {
	for s := range allSymmetries {
		for square := range 64 {
			numbering.images[s][square] = uint8(first(s.ofSet(bit(square))))
		}
	}
	numbering.pawnless.build(allSymmetries)
	numbering.withPawns.build(pawnSymmetries)
}

func (k *kingPairs) build(symmetries symmetry) {
	for white := range uint8(64) {
		for black := range uint8(64) {
			if white == black || reaches[white].king&bit(int(black)) != 0 {
				continue
			}
			var best symmetry
			w, b := white, black
			for s := range symmetries {
				image := &numbering.images[s]
				if image[white] < w || image[white] == w && image[black] < b {
					best, w, b = s, image[white], image[black]
				}
			}
			if best == 0 {
				k.folds[w][b].pair = uint16(len(k.squares))
				k.squares = append(k.squares, [2]uint8{w, b})
			}
			onDiagonal := w%9 == 0 && b%9 == 0
			k.folds[white][black] = fold{k.folds[w][b].pair, best, onDiagonal && symmetries == allSymmetries}
		}
	}
}

func kingPairsFor(low stage) *kingPairs {
	numbering.Do(buildNumbering)
	if low < firstPiece {
		return &numbering.withPawns
	}
	return &numbering.pawnless
}

// places is how many squares a man of each stage can have; being gone is one.
var places = func() (table [32]uint32) {
	for s := range gone + 1 {
		table[s] = uint32(max(1, bits.OnesCount64(s.squares())))
	}
	return table
}()

// alike reports two men that can change places unnoticed.
func alike(low, high stage) bool { return low == high && low != gone }

// pairsBelow is the number of pairs of different numbers below n.
func pairsBelow(n uint32) uint32 { return n * (n - 1) / 2 }

// arrangements is the number of ways to place two men.
func arrangements(low, high stage) uint32 {
	if alike(low, high) {
		return pairsBelow(places[low&31])
	}
	return places[low&31] * places[high&31]
}

// arrangement numbers one of those ways.
func arrangement(low, high stage, lowSquare, highSquare uint8) uint32 {
	n := places[high&31]
	x, y := uint32(lowSquare)&(places[low&31]-1), uint32(highSquare)&(n-1)
	if alike(low, high) {
		return pairsBelow(max(x, y)) + min(x, y)
	}
	return x*n + y
}

// arranged undoes arrangement, and gives each square as a set.
func arranged(low, high stage, number uint32) (lowSquare, highSquare uint64) {
	x, y := number/places[high], number%places[high]
	if alike(low, high) {
		y = uint32(1+math.Sqrt(float64(1+8*number))) / 2 // the greatest with pairsBelow(y) <= number
		x = number - pairsBelow(y)
	}
	lows, highs := low.squares(), high.squares()
	return lows & -lows << x, highs & -highs << y
}

// Slots implements [games.Indexed].
func (*Game) Slots(tier int) uint64 {
	e, exists := endingOf(tier)
	if !exists {
		return 0
	}
	return 2 * uint64(len(kingPairsFor(e.low).squares)) * uint64(arrangements(e.low, e.high))
}

// placement is all that an index is made from.
type placement struct {
	pairs        *kingPairs
	arrangements uint32
	low, high    stage
	// squares are those of the white king, the black one, and the men of the low and the high stage.
	squares [4]uint8
}

func (p *placement) set(b Board) {
	one, two := b.others()
	low, high := b.stageOn(one), b.stageOn(two)
	if low > high {
		low, high = high, low
		one, two = two, one
	}
	p.low, p.high = low, high
	p.pairs = kingPairsFor(low)
	p.arrangements = arrangements(low, high)
	p.squares[0] = uint8(first(b.kings() &^ b.black))
	p.squares[1] = uint8(first(b.kings() & b.black))
	p.squares[2], p.squares[3] = uint8(first(one)), uint8(first(two))
}

func (p *placement) index(mover games.Player) uint64 {
	f := &p.pairs.folds[p.squares[0]&63][p.squares[1]&63]
	x, y := p.squares[2]&63, p.squares[3]&63
	image := &numbering.images[f.symmetry&7]
	men := arrangement(p.low, p.high, image[x], image[y])
	if f.tied {
		image = &numbering.images[(f.symmetry^transpose)&7]
		men = min(men, arrangement(p.low, p.high, image[x], image[y]))
	}
	return uint64((uint32(mover)*uint32(len(p.pairs.squares))+uint32(f.pair))*p.arrangements + men)
}

// Index implements [games.Indexed]. All the images of a position share it.
func (*Game) Index(b Board, mover games.Player) uint64 {
	var p placement
	p.set(b)
	return p.index(mover)
}

// AtIndex implements [games.Indexed].
func (g *Game) AtIndex(tier int, index uint64) (Board, games.Player, bool) {
	if index >= g.Slots(tier) {
		return Board{}, games.White, false
	}
	e, _ := endingOf(tier)
	pairs, n := kingPairsFor(e.low), arrangements(e.low, e.high)
	pair, mover := int(uint32(index)/n), games.White
	if pair >= len(pairs.squares) {
		pair, mover = pair-len(pairs.squares), games.Black
	}
	white, black := int(pairs.squares[pair][0]), int(pairs.squares[pair][1])
	kings := bit(white) | bit(black)
	one, two := arranged(e.low, e.high, uint32(index)%n)
	b := Board{kings, kings, kings, bit(black)}.with(e.low.man(), one).with(e.high.man(), two)
	overlaps := one&two|(one|two)&kings != 0
	if overlaps || b.checkers(mover.Opponent()) != 0 || pairs.folds[white][black].tied && g.Index(b, mover) != index {
		return Board{}, games.White, false
	}
	if e.enPassant {
		passed := ahead(one, e.high.owner())
		if mover != e.high.owner() || !b.canCaptureEnPassant(mover, passed) || !b.couldHavePassed(mover, passed) {
			return Board{}, games.White, false
		}
		b.black |= passed
	}
	return b, mover, true
}
