package texdoc

import (
	"fmt"
	"math"
	"strings"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

const (
	// mostShortRows is the length of the longest table that keeps its boards and needs no longtable.
	mostShortRows = 50
	// narrowLine is the width of an article's text, in ems of its smallest type.
	narrowLine = 50.0
	// longestCell is in characters. A row cannot run over pages.
	longestCell = 1000
)

func (w *writer) table(t doc.Table) {
	isLong := len(t.Rows) > mostShortRows
	g := w.measure(t, !isLong)
	if len(t.Rows) > 0 && len(g.columns) > 0 {
		least, whole := g.widths()
		w.meter.Stage("writing rows", int64(len(t.Rows)))
		begin := fmt.Sprintf(`\begin{crabtable}{%s}{%s}`, number(least), number(whole))
		if isLong && least <= narrowLine { // a longtable cannot be scaled down
			w.printf("%s{\\tiny}\n", begin)
			w.longtable(g, t.Rows)
		} else {
			w.printf("%s{\\scriptsize}\n", begin)
			w.tabulars(g, t.Rows)
		}
		w.printf("\\end{crabtable}\n\n")
	}
	w.note(t.Note)
}

func (w *writer) longtable(g grid, rows [][]doc.Cell) {
	w.hasLongTable = true
	w.printf("\\begin{longtable}[l]{%s}\n", g.specification(true))
	w.header(g)
	w.printf("\\endhead\n\\hline\n\\endfoot\n")
	w.rows(g, rows, 0)
	w.printf("\\end{longtable}\n")
}

// tabulars writes a table in parts that each fit a page.
func (w *writer) tabulars(g grid, rows [][]doc.Cell) {
	for done := 0; done < len(rows) && w.err == nil; {
		count := w.rowsOfPart(g, rows[done:])
		if done > 0 {
			w.printf("\n")
		}
		w.printf("\\begin{crabfit}\n\\begin{tabular}{%s}\n", g.specification(count < len(rows)))
		w.header(g)
		w.rows(g, rows[done:done+count], done)
		w.printf("\\hline\n\\end{tabular}\n\\end{crabfit}\n")
		w.memory.release()
		done += count
	}
}

// rowsOfPart is how many of the first rows go in one tabular.
func (w *writer) rowsOfPart(g grid, rows [][]doc.Cell) int {
	const tallestPart = 600 // points, which leaves room for a heading on a page of A4
	height := 0.0
	for i, row := range rows {
		height += w.rowHeight(g, row)
		isLast := i == len(rows)-1 // which is not left alone
		if i > 0 && height > tallestPart && !isLast {
			return i
		}
	}
	return len(rows)
}

// rowHeight is an estimate in points, for columns that are halfway between their least and whole widths.
func (w *writer) rowHeight(g grid, row []doc.Cell) float64 {
	const lineHeight, padding = 12.0, 4
	height := lineHeight
	for _, c := range g.columns {
		cell := c.cellOf(row)
		width := max((c.least+c.whole)/2, 1)
		lines := math.Ceil(w.ems(shown(cell.Text), faceOf(cell)) / width)
		height = max(height, lines*lineHeight)
		if g.hasBoards && cell.Picture != nil {
			height = max(height, cell.Drawing().Height+padding)
		}
	}
	return height
}

func (w *writer) header(g grid) {
	titles := make([]string, len(g.columns))
	for i, c := range g.columns {
		titles[i] = w.cell(doc.Cell{Text: c.Title, Strong: true}, false)
	}
	w.printf("\\hline\n%s \\\\\n\\hline\n", strings.Join(titles, " & "))
}

// rows writes rows that have so many of the table's before them.
func (w *writer) rows(g grid, rows [][]doc.Cell, before int) {
	cells := make([]string, len(g.columns))
	for done, row := range rows {
		if !w.goesOn(before + done) {
			return
		}
		for i, c := range g.columns {
			cells[i] = w.cell(c.cellOf(row), g.hasBoards)
		}
		w.printf("%s \\\\\n", strings.Join(cells, " & "))
	}
}

func (w *writer) cell(cell doc.Cell, hasBoards bool) string {
	text := drawing.Shorten(cell.Text, longestCell)
	if text != cell.Text {
		w.warn(fmt.Sprintf("a cell of a table is cut to %d characters, to fit a page", longestCell))
	}
	var source string
	if cell.Badge {
		source = w.badge(text, cell.Result)
	} else {
		source = fold(w.text(text, faceOf(cell)))
	}
	if !hasBoards || cell.Picture == nil {
		return source
	}
	board := `\crabcell{` + w.picture(cell.Drawing()) + "}"
	if source == "" {
		return board
	}
	return board + " " + source
}
