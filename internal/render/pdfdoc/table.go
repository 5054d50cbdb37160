package pdfdoc

import (
	"math"
	"slices"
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
	// tallRow is the height from which a row may stand alone at the head or foot of a page.
	tallRow = 40.0
)

// grid is a table with its measures settled.
type grid struct {
	columns []doc.Column
	widths  []float64
	size    float64
	// cellPad is the room on each side of a cell, and rowPad that above and below it.
	cellPad, rowPad float64
}

func (g grid) align(column int) float64 {
	if g.columns[column].Numeric {
		return alignRight
	}
	return alignLeft
}

// Table adds a table, whose header is repeated on each of its pages.
func (w *Writer) Table(t doc.Table) {
	defer func() { w.header, w.paper = nil, portrait }()
	if t.Dense && len(t.Rows) > 0 {
		w.denseTable(t)
		return
	}
	g := w.fit(t, []setup{{portrait, 8}, {portrait, 7}, {landscape, 8}, {landscape, 7}, {landscape, 6}}, cellPad)
	rows := w.rows(g, t)
	if l, ok := w.sideBySide(t, g, rows); ok {
		w.addLanes(t.Note, l)
		return
	}
	w.addRows(t.Note, stripsOf(w.row(g, headOf(t), drawing.Shade)), rows)
}

// sideBySide sets a long and narrow table in lanes, and a little tighter if it has to be.
func (w *Writer) sideBySide(t doc.Table, g grid, rows [][]box) (l lanes, ok bool) {
	const tightSize, tightPad = 7, 2.5
	shortest := portrait.textHeight() / 6
	most := int(stack(alignLeft, slices.Concat(rows...)...).height / shortest)
	if most < 2 || w.paper != portrait {
		return lanes{}, false
	}
	count := lanesThatFit(sum(g.widths), portrait.textWidth())
	if count < 2 {
		g.size, g.cellPad = tightSize, tightPad
		_, g.widths = w.measure(t, g)
		if count = lanesThatFit(sum(g.widths), portrait.textWidth()); count < 2 {
			return lanes{}, false
		}
		rows = w.rows(g, t)
	}
	header := stack(alignLeft, w.row(g, headOf(t), drawing.Shade)...)
	return lanes{count: min(count, most), header: header, rows: slices.Concat(rows...)}, true
}

// addRows sets rows one under the other.
func (w *Writer) addRows(note string, header []strip, rows [][]box) {
	w.add(kept(header)...)
	for i, parts := range rows {
		strips := stripsOf(parts)
		isLow := heightOf(strips) < tallRow
		isLast := i == len(rows)-1
		strips[len(strips)-1].keep = isLow && keepsWithNext(i, len(rows), 2) || isLast && note != ""
		for _, s := range strips {
			w.add(s)
			if len(w.held) == 0 {
				w.header = header
			}
		}
	}
	w.add(w.note(note)...)
	if len(rows) == 0 {
		w.add(strip{})
	}
}

func headOf(t doc.Table) []doc.Cell {
	head := make([]doc.Cell, len(t.Columns))
	for i, column := range t.Columns {
		head[i] = doc.Cell{Text: column.Title, Strong: true}
	}
	return head
}

// rows gives the parts of each row.
func (w *Writer) rows(g grid, t doc.Table) (rows [][]box) {
	w.meter.Stage("laying out rows", int64(len(t.Rows)))
	for i, cells := range t.Rows {
		if !w.goesOn(i) {
			break
		}
		rows = append(rows, w.row(g, cells, 0))
	}
	return rows
}

// setup is a paper and a size of text to try a table on.
type setup struct {
	paper paper
	size  float64
}

// fit takes the first setup that the table fits, or else widens the last, and sets the widths of the columns.
func (w *Writer) fit(t doc.Table, setups []setup, pad float64) grid {
	g := grid{columns: t.Columns, cellPad: pad, rowPad: rowPad}
	var least, whole []float64
	for _, try := range setups {
		w.paper, g.size = try.paper, try.size
		least, whole = w.measure(t, g)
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
func (w *Writer) measure(t doc.Table, g grid) (least, whole []float64) {
	// In sizes of the text: a longer word may be broken, and a shorter cell is not wrapped.
	const longWord, shortCell = 20, 10
	head, size := headOf(t), g.size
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
			least[i] = max(least[i], narrow+2*g.cellPad)
			whole[i] = max(whole[i], wide+2*g.cellPad)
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

// row is one box, unless it is very tall.
func (w *Writer) row(g grid, cells []doc.Cell, background drawing.Color) (slabs []box) {
	waiting := make([][]box, min(len(cells), len(g.widths)))
	for i := range waiting {
		waiting[i] = w.cell(cells[i], g.size, g.widths[i]-2*g.cellPad)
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
		isOnly := isLast && len(slabs) == 0
		slabs = append(slabs, box{sum(g.widths), height + 2*g.rowPad, func(c *canvas, left, top float64) {
			c.fill(left, top, sum(g.widths), height+2*g.rowPad, background)
			for i, part := range parts {
				spare := g.widths[i] - 2*g.cellPad - part.width
				y := top + g.rowPad
				if isOnly {
					y += (height - part.height) / 2
				}
				part.paint(c, left+sum(g.widths[:i])+g.cellPad+g.align(i)*spare, y)
			}
			if isLast {
				c.rule(left, top+height+2*g.rowPad, sum(g.widths), drawing.Rule)
			}
		}})
		if isLast {
			return slabs
		}
	}
}
