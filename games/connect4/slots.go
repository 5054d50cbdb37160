package connect4

import (
	"math/bits"
	"slices"

	"github.com/crab/crab/games"
)

// A move inserts one bit into the colouring, at a place that depends on the profile alone, as
// the new profile does. Both are tabled for each column, so a move costs one ranking and no board.

// drop is what a move does to any board of one profile, as that stands in [0]
// and mirrored in [1].
type drop struct {
	// below has the bits of the colouring that come before the new disc.
	below [2]uint64
	// side is the one whose new profile is the lower, unless that is symmetric.
	side      uint8
	symmetric bool
	// first is the new profile's first index.
	first uint64
}

func (x *index) dropsOf(taken uint64) (drops []drop) {
	for col := range x.cols {
		cell := col
		for cell < x.cols*x.rows && taken>>cell&1 != 0 {
			cell += x.cols
		}
		if cell >= x.cols*x.rows {
			continue
		}
		rowStart := cell - col
		under := bits.OnesCount64(taken & (1<<rowStart - 1))
		inRow := taken >> rowStart & x.rowMask
		var d drop
		d.below[0] = 1<<(under+bits.OnesCount64(inRow&(1<<col-1))) - 1
		d.below[1] = 1<<(under+bits.OnesCount64(inRow>>col)) - 1
		var codes [2]uint32
		for rest := taken | 1<<cell; rest != 0; rest >>= x.cols {
			row := x.rowOf[rest&x.rowMask<<x.cols]
			codes[0] += row.code[0]
			codes[1] += row.code[1]
		}
		d.symmetric = codes[0] == codes[1]
		if codes[1] < codes[0] {
			d.side = 1
		}
		d.first = uint64(x.numberOf[codes[d.side]]) * x.tiers[bits.OnesCount64(taken)+1].colourings
		drops = append(drops, d)
	}
	return drops
}

// insert puts a disc, which is all ones for an x, into a colouring. Adding the
// upper bits to themselves moves them up by one.
func insert(colours, below, disc uint64) uint64 { return (colours + colours&^below) | (below+1)&disc }

// SlotPlayer implements [games.SlotPlayer].
func (g *Game) SlotPlayer() func(tier int, index uint64, at *games.SlotPlay) {
	var last run // slots come mostly in order
	return func(tier int, index uint64, at *games.SlotPlay) {
		if tier != last.tier || index-last.first >= uint64(len(last.lowers)) {
			last = g.index.runAt(tier, index)
		}
		g.play(tier, last.profile, last.colours(index), at)
	}
}

func (g *Game) play(tier int, p *profile, colours uint64, at *games.SlotPlay) {
	x := g.index
	xs, mirrored := x.place(p, colours)
	at.Mover = games.Player(tier & 1)
	at.Result = games.Ongoing
	at.Moves = at.Moves[:0]
	at.ClassSize = 2
	if p.symmetric && mirrored == colours {
		at.ClassSize = 1
	}
	last, disc := p.taken&^xs, ^uint64(0)
	if at.Mover == games.Black {
		last, disc = xs, 0
	}
	switch {
	case g.lines.In(last):
		at.Result = at.Mover.Opponent().Wins()
	case len(p.drops) == 0:
		at.Result = games.Draw
	default:
		next := &x.tiers[tier+1]
		sides := [2]uint64{colours, mirrored}
		at.Moves = slices.Grow(at.Moves, len(p.drops))[:len(p.drops)]
		for i := range p.drops {
			d, move := &p.drops[i], &at.Moves[i]
			after := insert(sides[d.side&1], d.below[d.side&1], disc)
			if d.symmetric {
				after = min(after, insert(mirrored, d.below[1], disc))
			}
			move.Index = d.first + x.rank(next, after)
			move.Tier, move.Again = tier+1, false
		}
	}
}
