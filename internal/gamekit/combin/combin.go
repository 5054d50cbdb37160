// Package combin lists and numbers sets of cells, of one size among up to 32. A
// set has one bit for each cell, and a greater set has a greater rank.
//
// This is the combinatorial number system: if the kth lowest member of a set has n
// free cells below it, it adds n choose k to the rank. Rank takes a step for each
// member, and Unrank at most one for each free cell.
package combin

import (
	"iter"
	"math/bits"
)

var pascal = func() (triangle [33][33]uint32) {
	for n := range triangle {
		triangle[n][0] = 1
		for k := 1; k <= n; k++ {
			triangle[n][k] = triangle[n-1][k-1] + triangle[n-1][k]
		}
	}
	return triangle
}()

// Choose is the number of sets of k among n cells.
func Choose(n, k int) uint32 { return pascal[n][k] }

// Rank numbers a set from 0 among those of its size within the free cells.
func Rank(set, free uint32) (rank uint32) {
	for k := 1; set != 0; k++ {
		below := set&-set - 1
		rank += pascal[bits.OnesCount32(free&below)][k]
		set &= set - 1
	}
	return rank
}

// Unrank is the set of k free cells that has this rank.
func Unrank(rank uint32, k int, free uint32) (set uint32) {
	for n := bits.OnesCount32(free) - 1; k > 0; n-- {
		top := uint32(1) << ((bits.Len32(free) - 1) & 31)
		free ^= top
		// The set has the top cell if all the sets without it come earlier. Then take is all ones,
		// and otherwise 0: a mask in place of a branch, which could not be predicted.
		without := pascal[n][k]
		take := uint32((int64(without) - int64(rank) - 1) >> 63)
		set |= top & take
		rank -= without & take
		k -= int(take & 1)
	}
	return set
}

// Sets lists the sets of k free cells by rank.
func Sets(k int, free uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for rank := range Choose(bits.OnesCount32(free), k) {
			if !yield(Unrank(rank, k, free)) {
				return
			}
		}
	}
}

// Members lists those of a set, from the lowest bit, each as a set of one.
func Members[S uint16 | uint32 | uint64](set S) iter.Seq[S] {
	return func(yield func(S) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(rest & -rest) {
				return
			}
		}
	}
}

// Subsets lists those of a set, from the least.
func Subsets(set uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		var subset uint32
		for yield(subset) && subset != set {
			subset = (subset - set) & set // adds 1, with the carry passing over the other cells
		}
	}
}
