package connect4

import (
	"math/bits"

	"github.com/crab/crab/games"
)

// A tier is the number of discs. Within it a board is numbered by its profile, the heights
// of its columns, and then by its colouring: a bit for each disc, row by row, set for an x.
// Of a board and its mirror image, the one with the lower profile is numbered, or else the
// one with the lower colouring.
//
// A profile's code has a digit for each column, in base rows+1. A colouring is ranked among
// those with as many ones by a look-up of each half. So an index costs one look-up for each
// row and three more. Masks such as & 63 spare the compiler a check of a shift.

// The tables grow with the board, and beyond this no machine holds the tiers.
const maxIndexedCells, maxIndexedCols = 36, 8

const (
	rankBits = 27
	rankMask = 1<<rankBits - 1
)

type index struct {
	cols, rows uint
	rowMask    uint64
	// rowOf is by a row's taken cells and, below them, its x.
	rowOf []row
	// spread is by a row's taken cells and, below them, its colours. Its low byte is
	// the cells of x, and its high byte the colours mirrored.
	spread []uint16
	// numberOf gives a profile's number within its tier, from its code.
	numberOf []uint32
	tiers    []tier
	// rankOf and ranked number the half-length bit strings with the same count of ones.
	// rankOf has that count too, above rankBits.
	half     uint
	halfMask uint64
	rankOf   []uint32
	ranked   [][]uint32
}

// row is a row of the board, as it stands in [0] and mirrored in [1].
type row struct {
	// code has a 1 in the digit of each taken column; a profile's code is their sum.
	code [2]uint32
	// colours has a bit for each disc, set for an x.
	colours [2]uint8
	discs   uint8
}

type tier struct {
	profiles   []profile
	colourings uint64
	xs         int
	// groups is by the ones in the upper half of a colouring.
	groups [1 << (32 - rankBits)]group
}

// A group of colourings has its first number, and how many lower halves go with an upper one.
type group struct{ first, lowers uint64 }

type profile struct {
	taken     uint64
	symmetric bool
	rows      []profileRow
	drops     []drop
}

// profileRow says where a row that has discs lies in a colouring and on the board.
type profileRow struct {
	spreadAt, mask   uint16
	first, firstCell uint8
}

// Tier implements [games.Tiered]: it is the number of discs, on a board of up to 36 cells and 8 columns.
func (g *Game) Tier(board Board, mover games.Player) int {
	discs := bits.OnesCount64(board[0] | board[1])
	if g.index == nil || discs&1 != int(mover) || bits.OnesCount64(board[0]) != (discs+1)/2 {
		return -1
	}
	return discs
}

// Slots implements [games.Indexed].
func (g *Game) Slots(tier int) uint64 {
	if g.index == nil || tier < 0 || tier > g.lines.Cells() {
		return 0
	}
	t := &g.index.tiers[tier]
	return uint64(len(t.profiles)) * t.colourings
}

// Index implements [games.Indexed].
func (g *Game) Index(board Board, _ games.Player) uint64 {
	x := g.index
	var code, mirroredCode uint32
	var colours, mirroredColours uint64
	var discs uint8
	cols, mask := x.cols&63, x.rowMask
	for xs, taken := board[0], board[0]|board[1]; taken != 0; xs, taken = xs>>cols, taken>>cols {
		r := &x.rowOf[taken&mask<<cols|xs&mask]
		code += r.code[0]
		mirroredCode += r.code[1]
		colours |= uint64(r.colours[0]) << (discs & 63)
		mirroredColours |= uint64(r.colours[1]) << (discs & 63)
		discs += r.discs
	}
	// The profile decides, and for a symmetric one the colours do.
	key := min(uint64(code)<<maxIndexedCells|colours, uint64(mirroredCode)<<maxIndexedCells|mirroredColours)
	t := &x.tiers[discs]
	return uint64(x.numberOf[key>>maxIndexedCells])*t.colourings + x.rank(t, key&(1<<maxIndexedCells-1))
}

// rank numbers a colouring.
func (x *index) rank(t *tier, colours uint64) uint64 {
	upper := x.rankOf[colours>>(x.half&63)]
	group := &t.groups[upper>>rankBits]
	return group.first + uint64(upper&rankMask)*group.lowers + uint64(x.rankOf[colours&x.halfMask]&rankMask)
}

// run is the indexes, from first on, of the boards with one profile and one
// upper half of the colouring.
type run struct {
	tier    int
	first   uint64
	profile *profile
	upper   uint64
	lowers  []uint32
}

func (x *index) runAt(tier int, index uint64) run {
	t := &x.tiers[tier]
	rank, ones := index%t.colourings, 0
	for t.groups[ones+1].first <= rank {
		ones++
	}
	group := &t.groups[ones]
	rank -= group.first
	return run{
		tier: tier, first: index - rank%group.lowers, profile: &t.profiles[index/t.colourings],
		upper:  uint64(x.ranked[ones][rank/group.lowers]) << x.half,
		lowers: x.ranked[t.xs-ones][:group.lowers],
	}
}

func (r *run) colours(index uint64) uint64 { return r.upper | uint64(r.lowers[index-r.first]) }

// place gives the cells of x, and the colouring of the mirror image.
func (x *index) place(p *profile, colours uint64) (xs, mirrored uint64) {
	spread := x.spread
	for _, r := range p.rows {
		both := spread[r.spreadAt|uint16(colours>>(r.first&63))&r.mask]
		xs |= uint64(both&0xff) << (r.firstCell & 63)
		mirrored |= uint64(both>>8) << (r.first & 63)
	}
	return xs, mirrored
}

// AtIndex implements [games.Indexed].
func (g *Game) AtIndex(tier int, index uint64) (Board, games.Player, bool) {
	r := g.index.runAt(tier, index)
	xs, _ := g.index.place(r.profile, r.colours(index))
	return Board{xs, r.profile.taken &^ xs}, games.Player(tier & 1), true
}

// ClassSize implements [games.Folded].
func (g *Game) ClassSize(board Board) int {
	// Most boards show that they are lopsided in their outer columns.
	left, across := g.columns[0], uint(g.lines.Cols-1)&63
	if (board[0]^board[0]>>across)&left != 0 || (board[1]^board[1]>>across)&left != 0 ||
		g.mirror.Of(board[0]) != board[0] || g.mirror.Of(board[1]) != board[1] {
		return 2
	}
	return 1
}
