package forecast_test

import (
	"hash/maphash"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crab/crab/internal/engine/compact/forecast"
)

// urn is a game of a known size, in which every walk sees what draw gives, whatever the ply.
type urn struct {
	draw  func() []uint64
	seed  maphash.Seed
	walks int
}

func (u *urn) Restart(n int) { u.walks = n }

func (u *urn) Step(see func([]uint64)) (int, error) {
	for i := 0; i < u.walks && see != nil; i++ {
		positions := slices.Compact(slices.Sorted(slices.Values(u.draw())))
		for i, p := range positions {
			positions[i] = maphash.Comparable(u.seed, p)
		}
		see(positions)
	}
	return u.walks, nil
}

func TestTheBoundIsNeverTooHighAndNotFarTooLow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []uint64{16, 1600, 160_000, 16_000_000} {
		for name, draw := range map[string]func() []uint64{
			"even": func() []uint64 { return []uint64{random.Uint64N(size), random.Uint64N(size)} },
			"skewed": func() []uint64 {
				return []uint64{min(random.Uint64N(size), random.Uint64N(size))}
			},
			"in clumps": func() (clump []uint64) {
				first := random.Uint64N(size/forecast.MaxSeen) * forecast.MaxSeen
				for i := range uint64(forecast.MaxSeen) {
					clump = append(clump, first+i)
				}
				return clump
			},
		} {
			crowd := &urn{draw: draw, seed: maphash.MakeSeed()}
			least, err := forecast.LeastPositions([]forecast.Walks{crowd}, math.Inf(1))
			if err != nil || least > float64(size) || least < float64(size)/10 {
				t.Errorf("%d positions, %s: got %.0f, %v", size, name, least, err)
			}
		}
	}
}
