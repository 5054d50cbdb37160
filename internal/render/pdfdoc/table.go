package pdfdoc

import (
	"math"
	"strings"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

const (
	cellPad = 4.0
	rowPad  = 2.0
	// tallestRow is where a row is cut into parts, so that it can run over pages.
	tallestRow = 200.0
)

// grid is a table with its measures settled.
type grid struct {
	columns []doc.Column
	widths  []float64
	size    float64
}

func (g grid) align(column int) float64 {
	if g.columns[column].Numeric {
		return alignRight
	}
	return alignLeft
}

// Table adds a table, whose header is repeated on each of its pages.
func (w *Writer) Table(t doc.Table) {
	head := make([]doc.Cell, len(t.Columns))
	for i, column := range t.Columns {
		head[i] = doc.Cell{Text: column.Title, Strong: true}
	}
	g := w.fit(t, head)
	header := w.row(g, head, drawing.Shade)
	w.add(kept(header)...)
	w.meter.Stage("laying out rows", int64(len(t.Rows)))
	for i, cells := range t.Rows {
		if !w.goesOn(i) {
			break
		}
		strips := w.row(g, cells, 0)
		isLast := i == len(t.Rows)-1
		strips[len(strips)-1].keep = keepsWithNext(i, len(t.Rows), 2) || isLast && t.Note != ""
		for _, s := range strips {
			w.add(s)
			if len(w.held) == 0 {
				w.header = header
			}
		}
	}
	w.add(w.note(t.Note)...)
	if len(t.Rows) == 0 {
		w.add(strip{})
	}
	w.header, w.paper = nil, portrait
}

// fit chooses the paper, the size of text and the widths of the columns.
func (w *Writer) fit(t doc.Table, head []doc.Cell) grid {
	g := grid{columns: t.Columns}
	var least, whole []float64
	for _, try := range []struct {
		paper paper
		size  float64
	}{{portrait, 8}, {portrait, 7}, {landscape, 8}, {landscape, 7}, {landscape, 6}} {
		w.paper, g.size = try.paper, try.size
		least, whole = w.measure(t, head, g.size)
		if sum(least) <= w.paper.textWidth() {
			break
		}
	}
	w.paper.width = max(w.paper.width, math.Ceil(sum(least)+2*margin))
	share := 1.0 // of what each column would like beyond its least
	if sum(whole) > w.paper.textWidth() {
		share = (w.paper.textWidth() - sum(least)) / (sum(whole) - sum(least))
	}
	for i := range least {
		g.widths = append(g.widths, least[i]+share*(whole[i]-least[i]))
	}
	return g
}

func sum(lengths []float64) (total float64) {
	for _, length := range lengths {
		total += length
	}
	return total
}

func spanOf(cell doc.Cell) Span {
	bold := cell.Strong || cell.Badge
	return Span{Text: words.Visible(cell.Text), Bold: bold, Code: cell.Code && !bold}
}

// measure gives the width at which each column still reads well, and that at which nothing in it wraps.
func (w *Writer) measure(t doc.Table, head []doc.Cell, size float64) (least, whole []float64) {
	// In sizes of the text: a longer word may be broken, and a shorter cell is not wrapped.
	const longWord, shortCell = 20, 10
	least, whole = make([]float64, len(head)), make([]float64, len(head))
	w.meter.Stage("measuring rows", int64(len(t.Rows)))
	for r, cells := range append([][]doc.Cell{head}, t.Rows...) {
		if r > 0 && !w.goesOn(r) {
			break
		}
		for i, cell := range cells[:min(len(cells), len(head))] {
			span := spanOf(cell)
			wide := w.fonts.Width(span.face(), span.Text, size)
			narrow := 0.0
			for word := range strings.SplitSeq(span.Text, " ") {
				narrow = max(narrow, min(w.fonts.Width(span.face(), word, size), longWord*size))
			}
			if r > 0 {
				narrow = max(narrow, min(wide, shortCell*size))
			}
			if cell.Badge {
				wide += 2 * badgePad
				narrow += 2 * badgePad
			}
			if d := cell.Drawing(); d != nil {
				wide, narrow = max(wide, d.Width), max(narrow, d.Width)
			}
			least[i] = max(least[i], narrow+2*cellPad)
			whole[i] = max(whole[i], wide+2*cellPad)
		}
	}
	return least, whole
}

func (w *Writer) cell(cell doc.Cell, size, width float64) (boxes []box) {
	if d := cell.Drawing(); d != nil {
		boxes = append(boxes, fitted(d, width, tallestRow))
	}
	if cell.Badge {
		return append(boxes, w.badges(cell.Text, cell.Result, size, width)...)
	}
	return append(boxes, w.lineBoxes(spanOf(cell), size, width)...)
}

// row is one strip, unless it is very tall.
func (w *Writer) row(g grid, cells []doc.Cell, background drawing.Color) (strips []strip) {
	waiting := make([][]box, min(len(cells), len(g.widths)))
	for i := range waiting {
		waiting[i] = w.cell(cells[i], g.size, g.widths[i]-2*cellPad)
	}
	for {
		parts := make([]box, len(waiting))
		height := g.size * leading
		isLast := true
		for i, boxes := range waiting {
			n := min(1, len(boxes))
			for n < len(boxes) && stack(alignLeft, boxes[:n+1]...).height <= tallestRow {
				n++
			}
			parts[i] = stack(g.align(i), boxes[:n]...)
			waiting[i] = boxes[n:]
			height = max(height, parts[i].height)
			isLast = isLast && n == len(boxes)
		}
		isOnly := isLast && len(strips) == 0
		strips = append(strips, strip{height: height + 2*rowPad, paint: func(c *canvas, top float64) {
			c.fill(margin, top, sum(g.widths), height+2*rowPad, background)
			for i, part := range parts {
				spare := g.widths[i] - 2*cellPad - part.width
				y := top + rowPad
				if isOnly {
					y += (height - part.height) / 2
				}
				part.paint(c, margin+sum(g.widths[:i])+cellPad+g.align(i)*spare, y)
			}
			if isLast {
				c.rule(margin, top+height+2*rowPad, sum(g.widths), drawing.Rule)
			}
		}})
		if isLast {
			return strips
		}
	}
}
