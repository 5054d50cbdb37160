package quixo

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/gamekit/grid"
)

// A tier is the two numbers of tiles, whoever has which. A board is turned by the symmetry that
// makes the mover's set least. It is then numbered by that set's class, and by the rank of the
// opponent's set among the other cells. So images and twins share an index, which costs a few
// look-ups. A tier lists first the positions in which the mover has the fewer tiles.

// indexes holds the index of each size that has one, built on first use.
var indexes = map[int]*lazyIndex{3: {size: 3}, 4: {size: 4}}

// A lazyIndex does the job of sync.OnceValue without the cost of its call.
type lazyIndex struct {
	size  int
	once  sync.Once
	built atomic.Pointer[index]
}

func (l *lazyIndex) get() *index {
	if x := l.built.Load(); x != nil {
		return x
	}
	return l.build()
}

func (l *lazyIndex) build() *index {
	l.once.Do(func() { l.built.Store(newIndex(l.size)) })
	return l.built.Load()
}

const (
	maxCells   = 16
	symmetries = 8
	identity   = 0
	// Tables whose lengths are powers of two need no check of their bounds.
	counts     = 32   // more than maxCells
	eightCells = 8192 // more than the 3⁸ ways to fill them
)

// An index is the tables of one size of board.
type index struct {
	all   uint32
	sets  [1 << maxCells]setClass
	least [maxCells + 1][]uint16 // by size, the least set of each class
	// blocks is by the mover's number of tiles, then the opponent's.
	blocks [counts][counts]block
	// codes gives the code of a set's image, a byte of the set at a time. A code
	// is two 16-bit numbers in base 3, one for each eight cells. A board's is the
	// mover's plus twice the opponent's, which keeps the next table small.
	codes    [symmetries][2][256]uint32
	gathered [eightCells]gathered
	ranks    [1 << maxCells]uint16
}

// gathered is the opponent's set among eight cells, once those of the mover are taken out.
// Its width is the cells that are left, and its size the opponent's tiles.
type gathered struct{ set, width, size, _ uint8 }

// A setClass places a set among the classes of its size.
type setClass struct {
	class uint16
	// sizeAndFirst holds the set's size above the first symmetry that makes it least.
	sizeAndFirst uint8
	// others has a bit for each further one; only a symmetric set has any.
	others uint8
}

func (c setClass) size() uint8  { return c.sizeAndFirst / symmetries }
func (c setClass) first() uint8 { return c.sizeAndFirst % symmetries }

// A block is the slots from first on, with perClass for each class.
type block struct{ first, perClass uint32 }

func newIndex(size int) *index {
	square := grid.Grid{Cols: size, Rows: size}
	x := &index{all: uint32(square.All())}
	images := square.Symmetries()
	for s, symmetry := range images {
		for b := range uint64(256) {
			x.codes[s][0][b], x.codes[s][1][b] = codeOf(symmetry.Of(b)), codeOf(symmetry.Of(b<<8))
		}
	}
	for set := range x.all + 1 {
		x.classify(uint16(set), images)
		x.ranks[set] = uint16(combin.Rank(set, x.all))
	}
	for code := range x.gathered {
		x.gathered[code] = gather(code)
	}
	for mine := range square.Cells() + 1 {
		for theirs := range square.Cells() - mine + 1 {
			x.blocks[mine][theirs].perClass = combin.Choose(square.Cells()-mine, theirs)
			if mine > theirs {
				x.blocks[mine][theirs].first = x.end(theirs, mine)
			}
		}
	}
	return x
}

// gather reads the code of eight cells, whose digits are 1 for the mover and 2 for the opponent.
func gather(code int) (g gathered) {
	for range 8 {
		switch code % 3 {
		case 0:
			g.width++
		case 2:
			g.set |= 1 << g.width
			g.width++
			g.size++
		}
		code /= 3
	}
	return g
}

// codeOf reads each byte of a set as eight digits in base 3.
func codeOf(set uint64) (code uint32) {
	for cell := 7; cell >= 0; cell-- {
		code = 3*code + uint32(set>>cell&1|set>>(cell+8)&1<<16)
	}
	return code
}

// classify needs all lower sets to be classified.
func (x *index) classify(set uint16, images []grid.Symmetry) {
	least, size := set, uint8(bits.OnesCount16(set))
	c := setClass{sizeAndFirst: size * symmetries}
	for s, symmetry := range images {
		switch image := uint16(symmetry.Of(uint64(set))); {
		case image < least:
			least = image
			c = setClass{sizeAndFirst: size*symmetries + uint8(s)}
		case image == least && s != identity:
			c.others |= 1 << s
		}
	}
	c.class = x.sets[least].class
	if least == set {
		c.class = uint16(len(x.least[size]))
		x.least[size] = append(x.least[size], set)
	}
	x.sets[set] = c
}

// end is the slot after the last of a block.
func (x *index) end(mine, theirs int) uint32 {
	b := x.blocks[mine][theirs]
	return b.first + b.perClass*uint32(len(x.least[mine]))
}

// code is that of a set's image under a symmetry.
func (x *index) code(symmetry uint8, set uint16) uint32 {
	table := &x.codes[symmetry%symmetries]
	return table[0][uint8(set)] + table[1][set>>8]
}

// leastCode is the least of a code and those of a set's images under some symmetries.
func (x *index) leastCode(least uint32, among uint8, set uint16) uint32 {
	for ; among != 0; among &= among - 1 {
		least = min(least, x.code(uint8(bits.TrailingZeros8(among)), set))
	}
	return least
}

// tierOf orders tiers by the number of marked tiles, which no move lowers.
func tierOf(a, b int) int { return (a+b)*maxCells + min(a, b) }

func tileCounts(tier int) (fewer, more int) {
	return tier % maxCells, tier/maxCells - tier%maxCells
}

// Tier implements [games.Tiered]. It stands for the two numbers of tiles,
// whoever has which, and is -1 on 5×5.
func (g *Game) Tier(board Board, _ games.Player) int {
	if g.index == nil {
		return -1
	}
	return tierOf(bits.OnesCount32(board.X), bits.OnesCount32(board.O))
}

// Slots implements [games.Indexed].
func (g *Game) Slots(tier int) uint64 {
	fewer, more := tileCounts(tier)
	if g.index == nil || tier < 0 || fewer > more || fewer+more > g.lines.Cells() {
		return 0
	}
	return uint64(g.index.get().end(more, fewer))
}

// Index implements [games.Indexed].
func (g *Game) Index(board Board, mover games.Player) uint64 {
	x := g.index.get()
	mine, theirs := board.sides(mover)
	c := x.sets[uint16(mine)]
	theirCode := x.leastCode(x.code(c.first(), uint16(theirs)), c.others, uint16(theirs))
	code := x.code(c.first(), uint16(mine)) + 2*theirCode
	low, high := &x.gathered[code%eightCells], &x.gathered[code>>16%eightCells]
	b := &x.blocks[c.size()][(low.size+high.size)%counts]
	rank := x.ranks[uint16(low.set)|uint16(high.set)<<(low.width&15)]
	return uint64(b.first + uint32(c.class)*b.perClass + uint32(rank))
}

// AtIndex implements [games.Indexed]; x is always to move. A slot is unused when
// the mover's set is symmetric and an image of the board has a lower one.
func (g *Game) AtIndex(tier int, index uint64) (Board, games.Player, bool) {
	x, slot := g.index.get(), uint32(index)
	movers, others := tileCounts(tier)
	if slot >= x.end(movers, others) {
		movers, others = others, movers
	}
	b := x.blocks[movers][others]
	slot -= b.first
	mine := x.least[movers][slot/b.perClass]
	board := Board{uint32(mine), combin.Unrank(slot%b.perClass, others, x.all&^uint32(mine))}
	code := x.code(identity, uint16(board.O))
	return board, games.White, x.leastCode(code, x.sets[mine].others, uint16(board.O)) == code
}

// ClassSize implements [games.Folded].
func (g *Game) ClassSize(board Board) int {
	if g.index != nil && g.index.get().sets[uint16(board.X)].others == 0 {
		return symmetries
	}
	same := 0
	for _, image := range g.Images(board, make([]Board, 0, symmetries)) {
		if image == board {
			same++
		}
	}
	return symmetries / same
}

// SwapColours implements [games.ColourBlind].
func (*Game) SwapColours(board Board) Board { return Board{board.O, board.X} }

// WholeTiers implements [games.Exhaustive].
func (g *Game) WholeTiers() (tiers []int) {
	if !g.allStarts || g.index == nil {
		return nil
	}
	for marked := range g.lines.Cells() + 1 {
		for fewer := range marked/2 + 1 {
			tiers = append(tiers, tierOf(fewer, marked-fewer))
		}
	}
	return tiers
}

// IsStart implements [games.Exhaustive].
func (g *Game) IsStart(board Board, mover games.Player) bool {
	return g.allStarts || board == Board{} && mover == games.White
}
