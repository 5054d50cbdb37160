package pdfdoc

import (
	"slices"
	"strings"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

const (
	largestDense, smallestDense = 6.5, 6.0
	denseCellPad                = 1.6
	denseRowPad                 = 0.4
	// shortestLane is the fewest rows that are worth a lane of their own.
	shortestLane = 8
	// bleed is how far a dense table may reach into each side margin, if that gains a lane.
	bleed = 18.0
)

// denseTable sets a table in small type, in as many lanes as fit with no cell wrapped.
func (w *Writer) denseTable(t doc.Table) {
	t = withoutPictures(t)
	g, count := w.fitLanes(t)
	header := w.denseHeader(g)
	rows := slices.Concat(w.rows(g, t)...)
	w.addLanes(t.Note, lanes{count: count, header: header, rows: rows, trim: 2 * denseRowPad})
}

func withoutPictures(t doc.Table) doc.Table {
	plain := doc.Table{Note: t.Note, Rows: make([][]doc.Cell, len(t.Rows))}
	for i, column := range t.Columns {
		if column.Pictures {
			continue
		}
		plain.Columns = append(plain.Columns, column)
		for r, cells := range t.Rows {
			if i < len(cells) {
				plain.Rows[r] = append(plain.Rows[r], cells[i])
			}
		}
	}
	return plain
}

// fitLanes takes the grid that gives the most lanes. If no grid gives even one, cells wrap.
func (w *Writer) fitLanes(t doc.Table) (g grid, count int) {
	grids := w.denseGrids(t)
	most := max(1, len(t.Rows)/shortestLane)
	for _, room := range []float64{portrait.textWidth(), portrait.textWidth() + 2*bleed} {
		for _, try := range grids {
			if fit := min(most, lanesThatFit(sum(try.widths), room)); fit > count {
				g, count = try, fit
			}
		}
	}
	if count == 0 {
		g = w.fit(t, []setup{{portrait, smallestDense}, {landscape, smallestDense}}, denseCellPad)
		g.rowPad = denseRowPad
		return g, 1
	}
	laneWidth := (portrait.textWidth()+gutter)/float64(count) - gutter
	return w.widened(g, laneWidth), count
}

// denseGrids lists ways to set a table with no cell wrapped, best first: with level titles, and then with turned ones.
func (w *Writer) denseGrids(t doc.Table) []grid {
	untitled := doc.Table{Columns: make([]doc.Column, len(t.Columns)), Rows: t.Rows}
	var level, turned []grid
	for _, size := range []float64{largestDense, smallestDense} {
		wide := grid{columns: t.Columns, size: size, cellPad: denseCellPad, rowPad: denseRowPad}
		narrow := wide
		_, cells := w.measure(untitled, wide)
		for i, width := range cells {
			wide.widths = append(wide.widths, max(width, w.levelWidth(wide, i)))
			narrow.widths = append(narrow.widths, max(width, size*leading))
		}
		level, turned = append(level, wide), append(turned, narrow)
	}
	return append(level, turned...)
}

// widened spends the spare room of a lane: on setting titles level, and the rest evenly.
func (w *Writer) widened(g grid, width float64) grid {
	for i := range g.widths {
		if lacking := w.levelWidth(g, i) - g.widths[i]; lacking > 0 && lacking <= width-sum(g.widths) {
			g.widths[i] += lacking
		}
	}
	const most = 24
	spare := max(0, width-sum(g.widths))
	extra := min(most, spare/float64(len(g.widths)))
	for i := range g.widths {
		g.widths[i] += extra
	}
	g.cellPad += extra / 2
	return g
}

// levelWidth is the width that a column needs for the longest word of its title.
func (w *Writer) levelWidth(g grid, column int) float64 {
	longest := 0.0
	for word := range strings.FieldsSeq(g.columns[column].Title) {
		longest = max(longest, w.fonts.Width(fonts.Sans(true), word, g.size))
	}
	return longest + 2*g.cellPad
}

// denseHeader stands the titles on one line. Those that are wider than their columns read upwards.
func (w *Writer) denseHeader(g grid) box {
	const pad = 1.5
	titles := make([]box, len(g.columns))
	height := 0.0
	for i, column := range g.columns {
		span := Span{Text: column.Title, Bold: true}
		titles[i] = stack(g.align(i), w.lineBoxes(span, g.size, g.widths[i]-2*g.cellPad)...)
		if w.levelWidth(g, i) > g.widths[i]+tolerance {
			titles[i] = turned(stack(alignLeft, w.lineBoxes(span, g.size, longestSide)...))
		}
		height = max(height, titles[i].height+2*pad)
	}
	return box{sum(g.widths), height, func(c *canvas, left, top float64) {
		c.fill(left, top, sum(g.widths), height, drawing.Shade)
		c.rule(left, top+height, sum(g.widths), drawing.Rule)
		for i, title := range titles {
			spare := g.widths[i] - 2*g.cellPad - title.width
			align := g.align(i)
			if spare < 0 { // a turned title may cover the padding
				align = alignMiddle
			}
			title.paint(c, left+g.cellPad+align*spare, top+height-pad-title.height)
			left += g.widths[i]
		}
	}}
}

// turned is a box that reads upwards.
func turned(b box) box {
	return box{b.height, b.width, func(c *canvas, left, top float64) {
		c.TransformBegin()
		c.TransformRotate(90, left, top+b.width)
		b.paint(c, left, top+b.width)
		c.TransformEnd()
		c.face = nil
	}}
}
