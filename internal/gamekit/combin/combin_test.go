package combin_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/crab/crab/internal/gamekit/combin"
)

func TestSetsAreRankedInOrder(t *testing.T) {
	const free = 0b1101_0110_1011
	for k := range 10 {
		var want []uint32
		for set := range uint32(free + 1) {
			if set&^free == 0 && bits.OnesCount32(set) == k {
				if rank := combin.Rank(set, free); int(rank) != len(want) {
					t.Errorf("%b has rank %d, want %d", set, rank, len(want))
				}
				want = append(want, set)
			}
		}
		if got := slices.Collect(combin.Sets(k, free)); !slices.Equal(got, want) {
			t.Errorf("sets of %d: got %b, want %b", k, got, want)
		}
	}
}

func TestAllThirtyTwoCells(t *testing.T) {
	const all, last, count = 0xffffffff, 0xffff0000, 601_080_390
	if combin.Choose(32, 16) != count || combin.Rank(last, all) != count-1 || combin.Unrank(count-1, 16, all) != last {
		t.Errorf("the upper 16 cells are not the last of %d sets", count)
	}
}

func TestMembersAndSubsets(t *testing.T) {
	const set uint32 = 1<<31 | 0b100
	if got := slices.Collect(combin.Members(set)); !slices.Equal(got, []uint32{0b100, 1 << 31}) {
		t.Errorf("got the members %b", got)
	}
	if got := slices.Collect(combin.Subsets(set)); !slices.Equal(got, []uint32{0, 0b100, 1 << 31, set}) {
		t.Errorf("got the subsets %b", got)
	}
}
