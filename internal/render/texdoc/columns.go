package texdoc

import (
	"fmt"
	"math"
	"strings"

	"github.com/crab/crab/internal/render/doc"
)

// These are in ems.
const (
	// columnGap is twice the \tabcolsep of \crabtable.
	columnGap = 1.0
	// shortCell is the width up to which a cell is not wrapped.
	shortCell = 7.0
	// widestColumn is more than any line, and keeps the sums within TeX's longest length.
	widestColumn = 60.0
	// pointsToEm is for the smallest type, so that a board has room in any.
	pointsToEm = 7.0
)

// column is a column of a table with its measures.
type column struct {
	doc.Column
	// index is its place among the cells of a row.
	index int
	// least is the width in ems at which it still reads well, and whole that at which nothing in it wraps.
	least, whole float64
}

// grid is the columns that are written.
type grid struct {
	columns []column
	// hasBoards is false where the cells' pictures are left out.
	hasBoards bool
}

func faceOf(cell doc.Cell) face {
	switch {
	case cell.Strong || cell.Badge:
		return bold
	case cell.Code:
		return code
	}
	return plain
}

func (c column) cellOf(row []doc.Cell) doc.Cell {
	if c.index < len(row) {
		return row[c.index]
	}
	return doc.Cell{}
}

func (w *writer) measure(t doc.Table, hasBoards bool) grid {
	g := grid{hasBoards: hasBoards}
	for i, c := range t.Columns {
		if hasBoards || !c.Pictures {
			least, whole := w.textWidths(c.Title, bold)
			g.columns = append(g.columns, column{c, i, least, whole})
		}
	}
	w.meter.Stage("measuring rows", int64(len(t.Rows)))
	for done, row := range t.Rows {
		if !w.goesOn(done) {
			break
		}
		for i := range g.columns {
			c := &g.columns[i]
			least, whole := w.cellWidths(c.cellOf(row), hasBoards)
			c.least = max(c.least, least)
			c.whole = max(c.whole, whole)
		}
	}
	return g
}

// textWidths gives the width of the longest word and that of all the text, rounded up as they are written.
func (w *writer) textWidths(text string, f face) (least, whole float64) {
	text = shown(text)
	for word := range strings.SplitSeq(text, " ") {
		least = max(least, min(w.ems(word, f), longWord))
	}
	whole = min(w.ems(text, f), widestColumn)
	return math.Ceil(least*10) / 10, math.Ceil(whole*10) / 10
}

func (w *writer) cellWidths(cell doc.Cell, hasBoards bool) (least, whole float64) {
	const badgePadding = 0.4
	least, whole = w.textWidths(cell.Text, faceOf(cell))
	least = max(least, min(whole, shortCell))
	if cell.Badge && whole <= longWord {
		whole += badgePadding
		least = whole
	}
	if hasBoards && cell.Picture != nil {
		board := min(cell.Drawing().Width/pointsToEm, widestColumn)
		least = max(least, board)
		whole = max(whole, board)
	}
	return least, whole
}

// widths gives the least and the whole width of the table.
func (g grid) widths() (least, whole float64) {
	for _, c := range g.columns {
		least += c.least + columnGap
		whole += c.whole + columnGap
	}
	return least, whole
}

// specification is the columns as tabular takes them. If isFixed, no width depends on the rows
// at hand, so that all the parts of a table line up.
func (g grid) specification(isFixed bool) string {
	var out strings.Builder
	for _, c := range g.columns {
		natural, alignment := "l", `\crableft`
		if c.Numeric {
			natural, alignment = "r", `\crabright`
		}
		if isFixed || c.least < c.whole {
			fmt.Fprintf(&out, "\n  >{%s}p{\\crabwidth{%s}{%s}}", alignment, number(c.least), number(c.whole))
		} else {
			out.WriteString(natural)
		}
	}
	return out.String()
}
