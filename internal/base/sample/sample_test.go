package sample

import (
	"slices"
	"testing"
)

func picks(size, total int64, seed uint64, step int64) (picked []int64) {
	p := New(size, total, seed)
	for from := int64(0); from < total; from += step {
		to := min(from+step, total)
		if p.Skips(to - from) {
			continue
		}
		for item := from; item < to; item++ {
			if p.Picks() {
				picked = append(picked, item)
			}
		}
	}
	return picked
}

func TestEachStretchGivesOneItem(t *testing.T) {
	for _, c := range [][2]int64{{0, 9}, {1, 9}, {7, 1000}, {9, 9}, {20, 9}, {3, 0}} {
		size, total := c[0], c[1]
		picked := picks(size, total, 1, 1)
		if int64(len(picked)) != min(size, total) || !slices.Equal(picks(size, total, 1, 13), picked) {
			t.Errorf("%d of %d: got %v", size, total, picked)
		}
		for i, item := range picked {
			if n := int64(len(picked)); item < int64(i)*total/n || item >= int64(i+1)*total/n {
				t.Errorf("%d of %d: item %d lies outside its stretch", size, total, item)
			}
		}
	}
}

func TestEveryItemHasItsChance(t *testing.T) {
	var counts [12]int
	for seed := range uint64(4000) {
		for _, item := range picks(3, 12, seed, 1) {
			counts[item]++
		}
	}
	if slices.Min(counts[:]) < 880 || slices.Max(counts[:]) > 1120 { // 4.4 standard deviations from 1,000
		t.Errorf("got %v", counts)
	}
}
