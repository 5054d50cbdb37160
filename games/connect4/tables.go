package connect4

import (
	"math/bits"

	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/gamekit/grid"
)

// This file builds the tables of the index, once for a game.

// newIndex returns nil for a board that is too large.
func newIndex(board grid.Grid) *index {
	if board.Cells() > maxIndexedCells || board.Cols > maxIndexedCols {
		return nil
	}
	x := &index{cols: uint(board.Cols), rows: uint(board.Rows), rowMask: 1<<board.Cols - 1}
	x.tiers = make([]tier, board.Cells()+1)
	x.buildRows()
	x.buildProfiles()
	x.buildColourings()
	for _, t := range x.tiers {
		for i, p := range t.profiles {
			t.profiles[i].drops = x.dropsOf(p.taken)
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
		digit := uint32(1)
		var discs [2]uint8
		for i := range x.cols {
			for side, col := range [2]uint{i, x.cols - 1 - i} {
				if taken>>col&1 != 0 {
					r.code[side] += digit
					r.colours[side] |= uint8(xs>>col&1) << discs[side]
					discs[side]++
				}
			}
			digit *= uint32(x.rows + 1)
		}
		r.discs = discs[0]
		x.spread[taken<<x.cols|uint(r.colours[0])] = uint16(xs) | uint16(r.colours[1])<<8
	}
}

func (x *index) buildProfiles() {
	base, count := x.rows+1, uint(1)
	for range x.cols {
		count *= base
	}
	x.numberOf = make([]uint32, count)
	for code := range count {
		var taken uint64
		var mirrored uint
		digits := code
		for col := range x.cols {
			height := digits % base
			digits /= base
			mirrored = mirrored*base + height
			for r := range height {
				taken |= 1 << (r*x.cols + col)
			}
		}
		if code <= mirrored {
			t := &x.tiers[bits.OnesCount64(taken)]
			x.numberOf[code] = uint32(len(t.profiles))
			t.profiles = append(t.profiles, x.newProfile(taken, code == mirrored))
		}
	}
}

func (x *index) newProfile(taken uint64, symmetric bool) profile {
	p := profile{taken: taken, symmetric: symmetric}
	first := 0
	for cell := uint(0); taken>>cell != 0; cell += x.cols {
		inRow := taken >> cell & x.rowMask
		discs := bits.OnesCount64(inRow)
		p.rows = append(p.rows, profileRow{
			spreadAt: uint16(inRow << x.cols), mask: 1<<discs - 1, first: uint8(first), firstCell: uint8(cell),
		})
		first += discs
	}
	return p
}

func (x *index) buildColourings() {
	x.half = (x.cols*x.rows + 1) / 2
	x.halfMask = 1<<x.half - 1
	x.rankOf, x.ranked = make([]uint32, 1<<x.half), make([][]uint32, x.half+1)
	for set := range uint32(1) << x.half {
		ones := bits.OnesCount32(set)
		x.rankOf[set] = uint32(ones<<rankBits | len(x.ranked[ones]))
		x.ranked[ones] = append(x.ranked[ones], set)
	}
	// Ranks follow the order of the numbers, so shorter strings are the first of each list.
	choose := func(n, k int) uint64 {
		if k < 0 || k > n {
			return 0
		}
		return uint64(combin.Choose(n, k))
	}
	for discs := range x.tiers {
		t := &x.tiers[discs]
		lower := min(discs, int(x.half))
		t.xs = (discs + 1) / 2
		for ones := range t.groups {
			lowers := choose(lower, t.xs-ones)
			t.groups[ones] = group{t.colourings, lowers}
			t.colourings += lowers * choose(discs-lower, ones)
		}
	}
}
