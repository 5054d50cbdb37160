package connect4

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/crab/crab/games"
)

// A tier is the number of discs. Within it a board is numbered by its profile,
// the heights of its columns, and then by which of its discs are x. Of a board
// and its mirror image, the one with the lower profile is numbered.

// The tables grow with the board, and beyond this no machine holds the tiers.
const mostIndexedCells, mostIndexedCols = 36, 8

type index struct {
	cols, rows uint
	rowMask    uint64
	// rowOf is by a row's taken cells and its x, and spread by its taken cells and colours.
	rowOf  []row
	spread []uint8
	// numberOf gives a profile's number within its tier, from its code.
	numberOf []uint32
	tiers    []tier
	// rankOf and ranked number the half-length bit strings with the same count of ones.
	half   uint
	rankOf []uint32
	ranked [][]uint32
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
	// profiles holds the taken cells of each.
	profiles   []uint64
	colourings uint64
	xs         int
	// Colourings are grouped by the ones in their upper half. Each group has its
	// first number, and how many lower halves go with an upper one.
	first, lowers [mostIndexedCells/2 + 2]uint64
}

// lazyIndex spares the tables to the commands that never solve.
type lazyIndex struct {
	once  sync.Once
	built atomic.Pointer[index]
}

func (g *Game) index() *index {
	if x := g.numbering.built.Load(); x != nil {
		return x
	}
	return g.buildIndex()
}

func (g *Game) buildIndex() *index {
	g.numbering.once.Do(func() {
		x := &index{cols: uint(g.lines.Cols), rows: uint(g.lines.Rows), rowMask: 1<<g.lines.Cols - 1, tiers: make([]tier, g.lines.Cells()+1)}
		x.buildRows()
		x.buildProfiles()
		x.buildColourings()
		g.numbering.built.Store(x)
	})
	return g.numbering.built.Load()
}

func (x *index) buildRows() {
	x.rowOf, x.spread = make([]row, 1<<(2*x.cols)), make([]uint8, 1<<(2*x.cols))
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
		x.spread[taken<<x.cols|uint(r.colours[0])] = uint8(xs)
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
			x.numberOf[code], t.profiles = uint32(len(t.profiles)), append(t.profiles, taken)
		}
	}
}

func (x *index) buildColourings() {
	x.half = (x.cols*x.rows + 1) / 2
	x.rankOf, x.ranked = make([]uint32, 1<<x.half), make([][]uint32, x.half+1)
	for set := range uint32(1) << x.half {
		list := &x.ranked[bits.OnesCount32(set)]
		x.rankOf[set], *list = uint32(len(*list)), append(*list, set)
	}
	// Ranks follow the order of the numbers, so shorter strings are the first of each list.
	choose := func(length, ones int) (n uint64) {
		if ones < 0 || ones > length {
			return 0
		}
		n = 1
		for i := range uint64(ones) {
			n = n * (uint64(length) - i) / (i + 1)
		}
		return n
	}
	for discs := range x.tiers {
		t, lower := &x.tiers[discs], min(discs, int(x.half))
		t.xs = (discs + 1) / 2
		for ones := range t.first {
			t.first[ones], t.lowers[ones] = t.colourings, choose(lower, t.xs-ones)
			t.colourings += t.lowers[ones] * choose(discs-lower, ones)
		}
	}
}

// Tier implements [games.Tiered]: it is the number of discs, on a board of up to 36 cells and 8 columns.
func (g *Game) Tier(board Board, mover games.Player) int {
	discs := bits.OnesCount64(board[0] | board[1])
	if !g.indexed || discs&1 != int(mover) || bits.OnesCount64(board[0]) != (discs+1)/2 {
		return -1
	}
	return discs
}

// Slots implements [games.Indexed].
func (g *Game) Slots(tier int) uint64 {
	if !g.indexed || tier < 0 || tier > g.lines.Cells() {
		return 0
	}
	t := &g.index().tiers[tier]
	return uint64(len(t.profiles)) * t.colourings
}

// Index implements [games.Indexed].
func (g *Game) Index(board Board, _ games.Player) uint64 {
	x := g.index()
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
	key := min(uint64(code)<<mostIndexedCells|colours, uint64(mirroredCode)<<mostIndexedCells|mirroredColours)
	t, half := &x.tiers[discs], x.half&63
	upper, lower := key&(1<<mostIndexedCells-1)>>half, key&(1<<half-1)
	ones := bits.OnesCount64(upper)
	return uint64(x.numberOf[key>>mostIndexedCells])*t.colourings + t.first[ones] + uint64(x.rankOf[upper])*t.lowers[ones] + uint64(x.rankOf[lower])
}

// AtIndex implements [games.Indexed].
func (g *Game) AtIndex(tier int, index uint64) (Board, games.Player, bool) {
	x := g.index()
	t := &x.tiers[tier]
	taken, rank := t.profiles[index/t.colourings], index%t.colourings
	ones := 0
	for t.first[ones+1] <= rank {
		ones++
	}
	rank -= t.first[ones]
	colours := uint64(x.ranked[ones][rank/t.lowers[ones]])<<(x.half&63) | uint64(x.ranked[t.xs-ones][rank%t.lowers[ones]])
	var xs uint64
	cols, mask := x.cols&63, x.rowMask
	for rest, shift := taken, uint(0); rest != 0; rest, shift = rest>>cols, shift+cols {
		discs := uint(bits.OnesCount64(rest&mask)) & 63
		xs |= uint64(x.spread[rest&mask<<cols|colours&(1<<discs-1)]) << (shift & 63)
		colours >>= discs
	}
	return Board{xs, taken &^ xs}, games.Player(tier & 1), true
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
