package bulk_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crab/crab/internal/engine/bulk"
)

func TestAnIndexKeepsItsItemsAsItGrows(t *testing.T) {
	var x bulk.Index
	seek := func(hash uint32, want uint64) *uint64 {
		at := x.Home(hash)
		for *x.At(at) != want && *x.At(at) != 0 {
			at = x.Next(at)
		}
		return x.At(at)
	}
	random, hashes := rand.New(rand.NewPCG(1, 2)), make([]uint32, 1_200_000)
	for i := range hashes {
		hashes[i] = random.Uint32()
		if i < 200 { // these crowd both ends, and wrap round
			hashes[i] = math.MaxUint32 - 99 + uint32(i)
		}
		if !x.Holds(int64(i + 1)) {
			if err := x.Grow(2*i+16, func() error { return nil }); err != nil {
				t.Fatal(err)
			}
		}
		*seek(hashes[i], 0) = bulk.Slot(hashes[i], uint32(i))
	}
	for i, hash := range hashes {
		if *seek(hash, bulk.Slot(hash, uint32(i))) == 0 {
			t.Fatalf("item %d is lost", i)
		}
	}
}
