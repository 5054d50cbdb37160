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
		last := len(t.Rows) - 1
		strips[len(strips)-1].keep = i < last && (i < 2 || i == last-1) || i == last && t.Note != ""
		for _, s := range strips {
			if w.add(s); len(w.held) == 0 {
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
	var least, most []float64
	for _, try := range []struct {
		paper paper
		size  float64
	}{{portrait, 8}, {portrait, 7}, {landscape, 8}, {landscape, 7}, {landscape, 6}} {
		w.paper, g.size = try.paper, try.size
		if least, most = w.measure(t, head, g.size); sum(least) <= w.paper.textWidth() {
			break
		}
	}
	w.paper.width = max(w.paper.width, math.Ceil(sum(least)+2*margin))
	share := 1.0
	if sum(most) > w.paper.textWidth() {
		share = (w.paper.textWidth() - sum(least)) / (sum(most) - sum(least))
	}
	for i := range least {
		g.widths = append(g.widths, least[i]+share*(most[i]-least[i]))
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
	return Span{Text: words.Visible(cell.Text), Bold: cell.Strong || cell.Badge, Code: cell.Code && !cell.Strong && !cell.Badge}
}

// measure gives the width at which each column still reads well, and that at which nothing in it wraps.
func (w *Writer) measure(t doc.Table, head []doc.Cell, size float64) (least, most []float64) {
	least, most = make([]float64, len(head)), make([]float64, len(head))
	w.meter.Stage("measuring rows", int64(len(t.Rows)))
	for r, cells := range append([][]doc.Cell{head}, t.Rows...) {
		if r > 0 && !w.goesOn(r) {
			break
		}
		for i, cell := range cells[:min(len(cells), len(head))] {
			span := spanOf(cell)
			whole, narrow := w.fonts.Width(span.face(), span.Text, size), 0.0
			for word := range strings.SplitSeq(span.Text, " ") {
				narrow = max(narrow, min(w.fonts.Width(span.face(), word, size), 20*size))
			}
			if r > 0 {
				narrow = max(narrow, min(whole, 10*size))
			}
			if cell.Badge {
				whole, narrow = whole+2*badgePad, narrow+2*badgePad
			}
			if d := cell.Drawing(); d != nil {
				whole, narrow = max(whole, d.Width), max(narrow, d.Width)
			}
			least[i], most[i] = max(least[i], narrow+2*cellPad), max(most[i], whole+2*cellPad)
		}
	}
	return least, most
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
	align := func(column int) float64 {
		if g.columns[column].Numeric {
			return 1
		}
		return 0
	}
	for more := true; more; {
		more = false
		parts, height := make([]box, len(waiting)), g.size*leading
		for i, boxes := range waiting {
			n := min(1, len(boxes))
			for n < len(boxes) && stack(0, boxes[:n+1]...).height <= tallestRow {
				n++
			}
			parts[i], waiting[i] = stack(align(i), boxes[:n]...), boxes[n:]
			height, more = max(height, parts[i].height), more || n < len(boxes)
		}
		ends, whole := !more, !more && len(strips) == 0
		strips = append(strips, strip{height: height + 2*rowPad, paint: func(c *canvas, top float64) {
			c.fill(margin, top, sum(g.widths), height+2*rowPad, background)
			for i, part := range parts {
				y := top + rowPad
				if whole {
					y += (height - part.height) / 2
				}
				part.paint(c, margin+sum(g.widths[:i])+cellPad+align(i)*(g.widths[i]-2*cellPad-part.width), y)
			}
			if ends {
				c.rule(margin, top+height+2*rowPad, sum(g.widths), drawing.Rule)
			}
		}})
	}
	return strips
}
