package checkers

import (
	"math/bits"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
)

// A tier is the material and how far the men have advanced, so that only a king's step stays within it.
// In a tier, a table numbers the placement of the men. Each side's kings are then ranked among
// the squares that are left. Index takes a step for each piece, and AtIndex at largest one for each square and side.

const (
	// maxIndexed is the most pieces that a position with an index has.
	maxIndexed = 4
	counts     = maxIndexed + 1
	// advances bounds the rows that the men have advanced: six each.
	advances = 6*maxIndexed + 1
	tiers    = counts * counts * advances * counts * counts
)

// A stage is what the positions of a tier share.
type stage struct{ pieces, men, advance, whiteMen, whiteKings int }

func stageOf(b Board) stage {
	white, black := b.White&^b.Kings, b.Black&^b.Kings
	return stage{
		pieces: b.count(), men: bits.OnesCount32(white | black),
		advance:  advanceOf(white, black),
		whiteMen: bits.OnesCount32(white), whiteKings: bits.OnesCount32(b.White & b.Kings),
	}
}

// advanceOf is the sum of the men's distances from their own back rows.
func advanceOf(white, black uint32) (rows int) {
	for ; white != 0; white &= white - 1 {
		rows += 7 - bits.TrailingZeros32(white)/4
	}
	for ; black != 0; black &= black - 1 {
		rows += bits.TrailingZeros32(black) / 4
	}
	return rows
}

// tier rises with a capture, else with a crowning, else with a man's step.
func (s stage) tier() int {
	progress := ((maxIndexed-s.pieces)*counts+maxIndexed-s.men)*advances + s.advance
	return (progress*counts+s.whiteMen)*counts + s.whiteKings
}

func stageAt(tier int) stage {
	progress := tier / (counts * counts)
	return stage{
		pieces: maxIndexed - progress/advances/counts, men: maxIndexed - progress/advances%counts,
		advance:  progress % advances,
		whiteMen: tier / counts % counts, whiteKings: tier % counts,
	}
}

func (s stage) blackKings() int { return s.pieces - s.men - s.whiteKings }

// kingPlacements is the ways to add White's kings to the men, and then Black's.
func (s stage) kingPlacements() (white, black uint32) {
	return combin.Choose(squares-s.men, s.whiteKings), combin.Choose(squares-s.men-s.whiteKings, s.blackKings())
}

func (s stage) formations() *formations { return allFormations[s.whiteMen][s.men-s.whiteMen]() }

// formations numbers the placements of some men among those that have advanced as far.
type formations struct {
	byAdvance [advances][]formation
	// ranks is by formation.key.
	ranks []uint32
}

type formation struct{ white, black uint32 }

func (f formation) key() uint32 {
	perWhite := combin.Choose(squares, bits.OnesCount32(f.black))
	return combin.Rank(f.white, everywhere)*perWhite + combin.Rank(f.black, everywhere)
}

// allFormations is by the numbers of White's men and Black's, each built on first use.
var allFormations = func() (all [counts][counts]func() *formations) {
	for white := range counts {
		for black := range counts - white {
			all[white][black] = sync.OnceValue(func() *formations { return newFormations(white, black) })
		}
	}
	return all
}()

func newFormations(whites, blacks int) *formations {
	f := &formations{ranks: make([]uint32, combin.Choose(squares, whites)*combin.Choose(squares, blacks))}
	for white := range combin.Sets(whites, ^crownRow[games.White]) {
		for black := range combin.Sets(blacks, ^(crownRow[games.Black] | white)) {
			men := formation{white, black}
			peers := &f.byAdvance[advanceOf(white, black)]
			f.ranks[men.key()] = uint32(len(*peers))
			*peers = append(*peers, men)
		}
	}
	return f
}

// arises reports whether both players have a piece, or else the mover's last one
// can have just been captured.
func (b Board) arises(mover games.Player) bool {
	mine, theirs := b.sides(mover)
	return theirs != 0 && (mine != 0 || b.couldHaveCaptured(mover.Opponent()))
}

// Tier implements [games.Tiered]. It stands for the material and for how far the
// men have advanced. It is -1 beyond four pieces, and for a finished game that
// no move leads to.
func (g *Game) Tier(board Board, mover games.Player) int {
	// If some starts have no index, none is of use.
	if max(g.options.Pieces, board.count()) > maxIndexed || !board.arises(mover) {
		return -1
	}
	return stageOf(board).tier()
}

// Slots implements [games.Indexed].
func (*Game) Slots(tier int) uint64 {
	s := stageAt(tier)
	if tier < 0 || tier >= tiers || s.whiteMen > s.men || s.blackKings() < 0 {
		return 0
	}
	white, black := s.kingPlacements()
	return 2 * uint64(len(s.formations().byAdvance[s.advance])) * uint64(white*black)
}

// Index implements [games.Indexed]. Its digits are the men, White's kings,
// Black's kings and the mover.
func (*Game) Index(board Board, mover games.Player) uint64 {
	men := formation{board.White &^ board.Kings, board.Black &^ board.Kings}
	s := stageOf(board)
	white, black := s.kingPlacements()
	index := s.formations().ranks[men.key()]
	index = index*white + combin.Rank(board.White&board.Kings, ^(men.white|men.black))
	index = index*black + combin.Rank(board.Black&board.Kings, ^(board.White|men.black))
	return 2*uint64(index) + uint64(mover)
}

// AtIndex implements [games.Indexed].
func (*Game) AtIndex(tier int, index uint64) (Board, games.Player, bool) {
	s := stageAt(tier)
	mover, rest := games.Player(index%2), uint32(index/2)
	white, black := s.kingPlacements()
	men := s.formations().byAdvance[s.advance][rest/black/white]
	whiteKings := combin.Unrank(rest/black%white, s.whiteKings, ^(men.white | men.black))
	blackKings := combin.Unrank(rest%black, s.blackKings(), ^(men.white | men.black | whiteKings))
	board := Board{men.white | whiteKings, men.black | blackKings, whiteKings | blackKings}
	return board, mover, board.arises(mover)
}

// WholeTiers implements [games.Exhaustive]. A board with one player's pieces
// alone follows a capture, so it has a piece less than the largest start.
func (g *Game) WholeTiers() (whole []int) {
	if g.options.Pieces == 0 || g.options.Pieces > maxIndexed {
		return nil
	}
	for tier := range tiers {
		s, largest := stageAt(tier), g.options.Pieces
		if white := s.whiteMen + s.whiteKings; white == 0 || white == s.pieces {
			largest--
		}
		if s.pieces > 0 && s.pieces <= largest && g.Slots(tier) > 0 {
			whole = append(whole, tier)
		}
	}
	return whole
}

// IsStart implements [games.Exhaustive].
func (g *Game) IsStart(board Board, _ games.Player) bool {
	return board.White != 0 && board.Black != 0 && board.count() <= g.options.Pieces
}
