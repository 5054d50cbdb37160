package connect4

import (
	"math/bits"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/gamekit/grid"
)

// A tier is the number of discs. Within it a board is numbered by its profile,
// the heights of its columns, and then by which of its discs are x. Of a board
// and its mirror image, the one with the lower profile is numbered.

// The tables grow with the board, and beyond this no machine holds the tiers.
const mostIndexedCells, mostIndexedCols = 36, 8

const (
	rankBits = 27
	rankMask = 1<<rankBits - 1
)

type index struct {
	cols, rows uint
	rowMask    uint64
	// rowOf is by a row's taken cells and its x, and spread by its taken cells and
	// colours; that gives the x, and above them the colours mirrored.
	rowOf  []row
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
	// Colourings are grouped by the ones in their upper half. Each group has its
	// first number, and how many lower halves go with an upper one.
	groups [1 << (32 - rankBits)]struct{ first, lowers uint64 }
}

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

// newIndex returns nil for a board that is too large.
func newIndex(board grid.Grid) *index {
	if board.Cells() > mostIndexedCells || board.Cols > mostIndexedCols {
		return nil
	}
	x := &index{cols: uint(board.Cols), rows: uint(board.Rows), rowMask: 1<<board.Cols - 1, tiers: make([]tier, board.Cells()+1)}
	x.buildRows()
	x.buildProfiles()
	x.buildColourings()
	for discs := range x.tiers {
		for i := range x.tiers[discs].profiles {
			p := &x.tiers[discs].profiles[i]
			p.drops = x.dropsOf(p.taken)
		}
	}
	return x
}

func (x *index) buildRows() {
	x.rowOf, x.spread = make([]row, 1<<(2*x.cols)), make([]uint16, 1<<(2*x.cols))
	for key := range x.rowOf {
		taken, xs := uint(key)>>x.cols, uint(key)&uint(x.rowMask)
		if xs&^taken != 0 {
			continue
		}
		r := &x.rowOf[key]
		for side := range 2 {
			r.discs = 0
			for i, digit := uint(0), uint32(1); i < x.cols; i, digit = i+1, digit*uint32(x.rows+1) {
				if col := [2]uint{i, x.cols - 1 - i}[side]; taken>>col&1 != 0 {
					r.code[side], r.colours[side], r.discs = r.code[side]+digit, r.colours[side]|uint8(xs>>col&1)<<r.discs, r.discs+1
				}
			}
		}
		x.spread[taken<<x.cols|uint(r.colours[0])] = uint16(xs) | uint16(r.colours[1])<<8
	}
}

func (x *index) buildProfiles() {
	count := uint(1)
	for range x.cols {
		count *= x.rows + 1
	}
	x.numberOf = make([]uint32, count)
	for code := range count {
		var taken uint64
		var mirrored uint
		for col, rest := uint(0), code; col < x.cols; col, rest = col+1, rest/(x.rows+1) {
			mirrored = mirrored*(x.rows+1) + rest%(x.rows+1)
			for r := range rest % (x.rows + 1) {
				taken |= 1 << (r*x.cols + col)
			}
		}
		if t := &x.tiers[bits.OnesCount64(taken)]; code <= mirrored {
			x.numberOf[code], t.profiles = uint32(len(t.profiles)), append(t.profiles, x.newProfile(taken, code == mirrored))
		}
	}
}

func (x *index) newProfile(taken uint64, symmetric bool) profile {
	p := profile{taken: taken, symmetric: symmetric}
	for cell, first := uint(0), 0; taken>>cell != 0; cell += x.cols {
		inRow := taken >> cell & x.rowMask
		discs := bits.OnesCount64(inRow)
		p.rows, first = append(p.rows, profileRow{uint16(inRow << x.cols), 1<<discs - 1, uint8(first), uint8(cell)}), first+discs
	}
	return p
}

func (x *index) buildColourings() {
	x.half = (x.cols*x.rows + 1) / 2
	x.halfMask = 1<<x.half - 1
	x.rankOf, x.ranked = make([]uint32, 1<<x.half), make([][]uint32, x.half+1)
	for set := range uint32(1) << x.half {
		list := &x.ranked[bits.OnesCount32(set)]
		x.rankOf[set], *list = uint32(bits.OnesCount32(set)<<rankBits|len(*list)), append(*list, set)
	}
	// Ranks follow the order of the numbers, so shorter strings are the first of each list.
	choose := func(n, k int) uint64 {
		if k < 0 || k > n {
			return 0
		}
		return uint64(combin.Choose(n, k))
	}
	for discs := range x.tiers {
		t, lower := &x.tiers[discs], min(discs, int(x.half))
		t.xs = (discs + 1) / 2
		for ones := range t.groups {
			t.groups[ones].first, t.groups[ones].lowers = t.colourings, choose(lower, t.xs-ones)
			t.colourings += t.groups[ones].lowers * choose(discs-lower, ones)
		}
	}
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
		code, mirroredCode = code+r.code[0], mirroredCode+r.code[1]
		colours, mirroredColours = colours|uint64(r.colours[0])<<(discs&63), mirroredColours|uint64(r.colours[1])<<(discs&63)
		discs += r.discs
	}
	// The profile decides, and for a symmetric one the colours do.
	key, t := min(uint64(code)<<mostIndexedCells|colours, uint64(mirroredCode)<<mostIndexedCells|mirroredColours), &x.tiers[discs]
	return uint64(x.numberOf[key>>mostIndexedCells])*t.colourings + x.rank(t, key&(1<<mostIndexedCells-1))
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
	return run{tier, index - rank%group.lowers, &t.profiles[index/t.colourings],
		uint64(x.ranked[ones][rank/group.lowers]) << x.half, x.ranked[t.xs-ones][:group.lowers]}
}

func (r *run) colours(index uint64) uint64 { return r.upper | uint64(r.lowers[index-r.first]) }

// place gives the cells of x, and the colouring of the mirror image.
func (x *index) place(p *profile, colours uint64) (xs, mirrored uint64) {
	spread := x.spread
	for _, r := range p.rows {
		both := spread[r.spreadAt|uint16(colours>>(r.first&63))&r.mask]
		xs, mirrored = xs|uint64(both&0xff)<<(r.firstCell&63), mirrored|uint64(both>>8)<<(r.first&63)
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
