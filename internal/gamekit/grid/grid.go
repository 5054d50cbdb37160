// Package grid is what the games on a rectangle of cells have in common.
package grid

import (
	"fmt"
	"math/bits"
)

// Grid is a rectangle. Cell 0 is a1, at the bottom left, and cell 1 is b1. A
// set of cells has one bit for each.
type Grid struct{ Cols, Rows int }

// Check refuses a grid whose cells do not fit in a set, or lack a letter.
func (g Grid) Check() error {
	switch {
	case g.Cols < 1 || g.Rows < 1:
		return fmt.Errorf("a board needs at least one column and one row, not %d by %d", g.Cols, g.Rows)
	case g.Cols > 26:
		return fmt.Errorf("a board has at most 26 columns, not %d", g.Cols)
	case g.Rows > 64 || g.Cells() > 64:
		return fmt.Errorf("a board has at most 64 cells, and %d by %d is more", g.Cols, g.Rows)
	}
	return nil
}

// Cells is the number of cells.
func (g Grid) Cells() int { return g.Cols * g.Rows }

// All is the set of all cells.
func (g Grid) All() uint64 { return 1<<g.Cells() - 1 }

// Column is the set of a column's cells.
func (g Grid) Column(col int) (set uint64) {
	for row := range g.Rows {
		set |= 1 << (row*g.Cols + col)
	}
	return set
}

// Step is the cell so many columns right and rows up, if there is one.
func (g Grid) Step(cell, right, up int) (int, bool) {
	col, row := cell%g.Cols+right, cell/g.Cols+up
	return row*g.Cols + col, col >= 0 && col < g.Cols && row >= 0 && row < g.Rows
}

// Origins is the set of cells from which that step stays on the grid.
func (g Grid) Origins(right, up int) (set uint64) {
	for cell := range g.Cells() {
		if _, fits := g.Step(cell, right, up); fits {
			set |= 1 << cell
		}
	}
	return set
}

// First is the lowest cell of a set.
func First(set uint64) int { return bits.TrailingZeros64(set) }
