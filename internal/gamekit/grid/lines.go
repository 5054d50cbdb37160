package grid

import (
	"fmt"
	"slices"

	"github.com/crab/crab/internal/gamekit/combin"
)

// A set holds a line if some cell from which one fits is still there after the set has been
// shifted and intersected K-1 times. That tries all cells at once, in each of four directions.

// Lines finds K cells in a row, across, up or on a diagonal.
type Lines struct {
	Grid
	K          int
	directions []direction
}

type direction struct {
	step uint
	// origins is the cells from which a whole line fits on the grid.
	origins uint64
}

// NewLines checks the grid and prepares for lines of k cells.
func NewLines(g Grid, k int) (Lines, error) {
	if err := g.Check(); err != nil {
		return Lines{}, err
	}
	if k < 1 || k > 64 {
		return Lines{}, fmt.Errorf("k must be from 1 to 64, not %d", k)
	}
	lines := Lines{Grid: g, K: k}
	for _, way := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
		right, up := way[0], way[1]
		d := direction{step: uint(right + up*g.Cols), origins: g.Origins(right*(k-1), up*(k-1))}
		if d.origins != 0 {
			lines.directions = append(lines.directions, d)
		}
	}
	return lines, nil
}

// In reports whether the set holds a line.
func (l *Lines) In(set uint64) bool {
	if l.K == 4 { // the usual length, with no branch to mispredict
		var runs uint64
		for _, d := range l.directions {
			pairs := set & (set >> (d.step & 63))
			runs |= pairs & (pairs >> (2 * d.step & 63)) & d.origins
		}
		return runs != 0
	}
	for _, d := range l.directions {
		run := set & d.origins
		for i, shifted := 1, set; i < l.K; i++ {
			shifted >>= d.step & 63
			run &= shifted
		}
		if run != 0 {
			return true
		}
	}
	return false
}

// Sets lists every line as a set of cells.
func (l *Lines) Sets() (sets []uint64) {
	for _, d := range l.directions {
		for origin := range combin.Members(d.origins) {
			var line uint64
			for i := range uint(l.K) {
				line |= origin << (i * d.step)
			}
			sets = append(sets, line)
		}
	}
	slices.Sort(sets)
	return slices.Compact(sets) // a line of one cell runs in every direction
}
