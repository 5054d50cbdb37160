// Package grid is what the games on a rectangle of cells have in common.
package grid

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/notation"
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

// Name is a cell's column letter and row number.
func (g Grid) Name(cell int) string {
	return string(rune('a'+cell%g.Cols)) + strconv.Itoa(cell/g.Cols+1)
}

// Cell reads a name in either letter case.
func (g Grid) Cell(name string) (int, error) {
	for cell := range g.Cells() {
		if strings.EqualFold(name, g.Name(cell)) {
			return cell, nil
		}
	}
	return 0, fmt.Errorf("the cells are a1 to %s", g.Name(g.Cells()-1))
}

// Format writes the rows from the top, as "x../.o./..x".
func (g Grid) Format(x, o uint64) string {
	text := make([]byte, 0, g.Cells()+g.Rows)
	for row := g.Rows - 1; row >= 0; row-- {
		for cell := row * g.Cols; cell < (row+1)*g.Cols; cell++ {
			text = append(text, ".xo?"[x>>cell&1|o>>cell&1<<1])
		}
		text = append(text, '/')
	}
	return string(text[:len(text)-1])
}

// Parse undoes Format. It takes either letter case, "-" or "_" for an empty
// cell, and spaces anywhere.
func (g Grid) Parse(text string) (x, o uint64, err error) {
	rows := strings.Split(strings.Join(strings.Fields(text), ""), "/")
	if len(rows) != g.Rows {
		return 0, 0, fmt.Errorf("want %d rows separated by /, as in %s, but got %d", g.Rows, g.Format(0, 0), len(rows))
	}
	for i, row := range rows {
		cells := []rune(row)
		if len(cells) != g.Cols {
			return 0, 0, fmt.Errorf("row %d from the top has %d cells, not %d", i+1, len(cells), g.Cols)
		}
		for col, mark := range cells {
			switch bit := uint64(1) << ((g.Rows-1-i)*g.Cols + col); mark {
			case 'x', 'X':
				x |= bit
			case 'o', 'O':
				o |= bit
			case '.', '-', '_':
			default:
				return 0, 0, fmt.Errorf("%q is not x, o or a dot", mark)
			}
		}
	}
	return x, o, nil
}

// CutMover is [notation.CutMover] with the sides x and o, except that the last
// cell of a board typed with spaces is not taken for the mover.
func (g Grid) CutMover(text string) (rest string, mover games.Player, found bool) {
	if _, _, err := g.Parse(text); err == nil {
		return text, games.White, false
	}
	return notation.CutMover(text, "x", "o")
}

// Draw makes a picture with the usual captions.
func (g Grid) Draw(content func(cell int) string) games.Picture {
	p := games.Picture{Cells: make([][]string, g.Rows)}
	for col := range g.Cols {
		p.Columns = append(p.Columns, string(rune('a'+col)))
	}
	for i := range g.Rows {
		row := g.Rows - 1 - i
		p.Rows, p.Cells[i] = append(p.Rows, strconv.Itoa(row+1)), make([]string, g.Cols)
		for col := range g.Cols {
			p.Cells[i][col] = content(row*g.Cols + col)
		}
	}
	return p
}

// DrawMarks is Draw for two sets of cells, shown as x and o.
func (g Grid) DrawMarks(x, o uint64) games.Picture {
	return g.Draw(func(cell int) string { return [...]string{"", "x", "o", "?"}[x>>cell&1|o>>cell&1<<1] })
}

// First is the lowest cell of a set.
func First(set uint64) int { return bits.TrailingZeros64(set) }
