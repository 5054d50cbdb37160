package quixo

import (
	"math/bits"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/combin"
	"github.com/crab/crab/internal/grid"
)

// indexes holds the index of each size that has one, built on first use.
var indexes = map[int]func() *index{
	3: sync.OnceValue(func() *index { return newIndex(3) }),
	4: sync.OnceValue(func() *index { return newIndex(4) }),
}

const (
	mostCells  = 16
	symmetries = 8
)

// An index numbers the positions of a tier by the class of the mover's set of
// tiles, and then by the rank of the opponent's set among the other cells. A
// tier lists first the positions in which the mover has the fewer tiles.
type index struct {
	all   uint32
	sets  [1 << mostCells]setClass
	least [mostCells + 1][]uint16 // by size, the least set of each class
	// blocks is by the mover's number of tiles, then the opponent's.
	blocks [mostCells + 1][mostCells + 1]block
	images [symmetries][2][256]uint16
	// squeezed[gaps][set] is a byte of a set with the gaps closed up.
	squeezed [256][256]uint8
	ranks    [1 << mostCells]uint16
}

// A setClass places a set among the classes of its size.
type setClass struct {
	class uint16
	// toLeast has a bit for each symmetry that makes the set least.
	toLeast uint8
	size    uint8
}

// A block is the slots from first on, with perClass for each class.
type block struct{ first, perClass uint32 }

func newIndex(size int) *index {
	square := grid.Grid{Cols: size, Rows: size}
	x := &index{all: uint32(square.All())}
	for s, symmetry := range square.Symmetries() {
		for b := range uint64(256) {
			x.images[s][0][b], x.images[s][1][b] = uint16(symmetry.Of(b)), uint16(symmetry.Of(b<<8))
		}
	}
	for set := range x.all + 1 {
		x.classify(uint16(set))
		x.ranks[set] = uint16(combin.Rank(set, x.all))
	}
	for gaps := range x.squeezed {
		for set := 1; set < 256; set++ {
			x.squeezed[gaps][set] = x.squeezed[gaps][set&(set-1)] | 1<<bits.OnesCount(uint((set&-set-1)&^gaps))
		}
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

// classify needs all lower sets to be classified.
func (x *index) classify(set uint16) {
	least, c := set, setClass{size: uint8(bits.OnesCount16(set))}
	for s := range symmetries {
		switch image := x.image(s, set); {
		case image < least:
			least, c.toLeast = image, 1<<s
		case image == least:
			c.toLeast |= 1 << s
		}
	}
	if c.class = x.sets[least].class; least == set {
		c.class, x.least[c.size] = uint16(len(x.least[c.size])), append(x.least[c.size], set)
	}
	x.sets[set] = c
}

// end is the slot after the last of a block.
func (x *index) end(mine, theirs int) uint32 {
	b := x.blocks[mine][theirs]
	return b.first + b.perClass*uint32(len(x.least[mine]))
}

func (x *index) image(symmetry int, set uint16) uint16 {
	table := &x.images[symmetry&(symmetries-1)]
	return table[0][uint8(set)] | table[1][set>>8]
}

// leastImage is the least image of a set under some of the symmetries.
func (x *index) leastImage(among uint8, set uint16) uint16 {
	least := x.image(bits.TrailingZeros8(among), set)
	for among &= among - 1; among != 0; among &= among - 1 {
		least = min(least, x.image(bits.TrailingZeros8(among), set))
	}
	return least
}

// tierOf orders tiers by the number of marked tiles, which no move lowers.
func tierOf(a, b int) int { return (a+b)*mostCells + min(a, b) }

func tileCounts(tier int) (fewer, more int) {
	return tier % mostCells, tier/mostCells - tier%mostCells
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
	return uint64(g.index().end(more, fewer))
}

// Index implements [games.Indexed].
func (g *Game) Index(board Board, mover games.Player) uint64 {
	x := g.index()
	tiles := bits.RotateLeft64(board.packed(), int(half(mover)))
	mine, theirs := uint16(tiles), uint16(tiles>>32)
	c := x.sets[mine]
	b := x.blocks[c.size][bits.OnesCount16(theirs)]
	mine, theirs = x.image(bits.TrailingZeros8(c.toLeast), mine), x.leastImage(c.toLeast, theirs)
	low, high := x.squeezed[uint8(mine)][uint8(theirs)], x.squeezed[mine>>8][theirs>>8]
	rank := x.ranks[uint16(low)|uint16(high)<<(bits.OnesCount8(^uint8(mine))&15)]
	return uint64(b.first + uint32(c.class)*b.perClass + uint32(rank))
}

// AtIndex implements [games.Indexed]; x is always to move. A slot is unused when
// the mover's set is symmetric and an image of the board has a lower one.
func (g *Game) AtIndex(tier int, index uint64) (Board, games.Player, bool) {
	x, slot := g.index(), uint32(index)
	movers, others := tileCounts(tier)
	if slot >= x.end(movers, others) {
		movers, others = others, movers
	}
	b := x.blocks[movers][others]
	slot -= b.first
	mine := x.least[movers][slot/b.perClass]
	board := Board{uint32(mine), combin.Unrank(slot%b.perClass, others, x.all&^uint32(mine))}
	return board, games.White, x.leastImage(x.sets[mine].toLeast, uint16(board.O)) == uint16(board.O)
}

// ClassSize implements [games.Folded].
func (g *Game) ClassSize(board Board) int {
	if g.index != nil && bits.OnesCount8(g.index().sets[uint16(board.X)].toLeast) == 1 {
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
