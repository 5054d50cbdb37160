package grid_test

import (
	"math/rand/v2"
	"testing"

	"github.com/crab/crab/internal/gamekit/grid"
)

func hasLine(g grid.Grid, k int, set uint64) bool {
	for cell := range g.Cells() {
		for _, way := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			col, row, run := cell%g.Cols, cell/g.Cols, 0
			for col < g.Cols && row >= 0 && row < g.Rows && set>>(row*g.Cols+col)&1 == 1 {
				col, row, run = col+way[0], row+way[1], run+1
			}
			if run >= k {
				return true
			}
		}
	}
	return false
}

func TestLinesAgreeWithBruteForceUnderEverySymmetry(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range [][2]int{{1, 1}, {1, 9}, {9, 1}, {1, 64}, {26, 2}, {2, 32}, {3, 3}, {3, 5}, {7, 6}, {8, 8}} {
		g := grid.Grid{Cols: shape[0], Rows: shape[1]}
		symmetries := g.Symmetries()
		for _, k := range []int{1, 2, 3, 4, 5, 8, 9, 26, 64} {
			lines, err := grid.NewLines(g, k)
			if err != nil {
				t.Fatal(err)
			}
			for range 300 {
				set, density := uint64(0), 1.1*random.Float64()
				for cell := range g.Cells() {
					if random.Float64() < density {
						set |= 1 << cell
					}
				}
				want := hasLine(g, k, set)
				for i, symmetry := range symmetries {
					if lines.In(symmetry.Of(set)) != want {
						t.Fatalf("k=%d, symmetry %d of %s: want %v", k, i, g.Format(set, 0), want)
					}
				}
			}
		}
	}
}
