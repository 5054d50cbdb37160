package pdfdoc

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

// box is a piece that is laid beside others.
type box struct {
	width, height float64
	paint         func(c *canvas, left, top float64)
}

// stripsOf sets each box at the left margin.
func stripsOf(boxes []box) (strips []strip) {
	for _, b := range boxes {
		paint := func(c *canvas, top float64) { b.paint(c, margin, top) }
		strips = append(strips, strip{height: b.height, paint: paint})
	}
	return strips
}

// fitted shrinks a drawing, if need be, to a size.
func fitted(d *drawing.Drawing, width, height float64) box {
	scale := min(1, width/d.Width, height/d.Height)
	return box{d.Width * scale, d.Height * scale, func(c *canvas, left, top float64) {
		d.Paint(c, drawing.Point{X: left, Y: top}, scale)
	}}
}

// lineBoxes wraps text, and makes a box of each line.
func (w *Writer) lineBoxes(span Span, size, width float64) (boxes []box) {
	if span.Text == "" {
		return nil
	}
	for _, l := range w.wrap(size, width, span) {
		boxes = append(boxes, box{widthOf(w.fonts, l, size), size * leading, func(c *canvas, left, top float64) {
			c.line(l, left, top, size)
		}})
	}
	return boxes
}

const badgePad = 3.0

// An alignment is the share of the spare room that goes to the left.
const (
	alignLeft   = 0.0
	alignMiddle = 0.5
	alignRight  = 1.0
)

// badges sets text on the colour of a result.
func (w *Writer) badges(text string, result games.Result, size, width float64) []box {
	fill, ink := drawing.Outcome(result)
	boxes := w.lineBoxes(Span{Text: text, Bold: true, Color: ink}, size, width-2*badgePad)
	for i, b := range boxes {
		boxes[i] = box{b.width + 2*badgePad, b.height, func(c *canvas, left, top float64) {
			c.fill(left, top, b.width+2*badgePad, b.height, fill)
			b.paint(c, left+badgePad, top)
		}}
	}
	return boxes
}

// stack sets boxes under each other.
func stack(align float64, boxes ...box) (all box) {
	for _, b := range boxes {
		all.width = max(all.width, b.width)
		all.height += b.height
	}
	all.paint = func(c *canvas, left, top float64) {
		for _, b := range boxes {
			if b.paint != nil {
				b.paint(c, left+align*(all.width-b.width), top)
			}
			top += b.height
		}
	}
	return all
}

// board is a position, with its title above and its label and caption below.
func (w *Writer) board(b doc.Board, side, widest float64) box {
	const size, longestName, tallest = 7.5, 400, 400
	width := 1.3 * side
	name := Span{Text: drawing.Shorten(b.Position, longestName), Code: true}
	position := stack(alignMiddle, w.lineBoxes(name, size, width)...)
	if d := b.Drawing(side); d != nil {
		position = fitted(d, widest, tallest)
		width = max(width, position.width)
	}
	return stack(alignMiddle, slices.Concat(
		w.lineBoxes(Span{Text: b.Title, Bold: true}, size, width),
		[]box{{height: 2}, position, {height: 3}},
		w.badges(b.Label, b.Result, size, width),
		w.lineBoxes(muted(b.Caption), size, width),
	)...)
}

func (w *Writer) boards(boards doc.Boards) {
	const gap = 12.0
	var boxes []box
	widest := 0.0
	for _, b := range boards {
		board := w.board(b, 66, portrait.textWidth())
		boxes = append(boxes, board)
		widest = max(widest, board.width)
	}
	perRow := max(1, int((portrait.textWidth()+gap)/(widest+gap)))
	for row := range slices.Chunk(boxes, perRow) {
		height := 0.0
		for _, b := range row {
			height = max(height, b.height)
		}
		w.add(strip{height: height + 6, paint: func(c *canvas, top float64) {
			for i, b := range row {
				b.paint(c, margin+float64(i)*(widest+gap)+(widest-b.width)/2, top)
			}
		}})
	}
}

// verdict is a frame with the text on the left and the board on the right.
// Reasons that would make it taller than half a page follow it as prose.
func (w *Writer) verdict(v doc.Verdict) {
	const pad, bar = 10.0, 4.0
	width := portrait.textWidth()
	board := stack(alignLeft)
	if v.Board != nil {
		board = w.board(*v.Board, 90, width/2)
		board.width += pad
	}
	room := width - bar - 2*pad - board.width
	lines := w.lineBoxes(Span{Text: v.Headline, Bold: true}, 13, room)
	var overflow []string
	for i, reason := range v.Reasons {
		more := slices.Concat(lines, []box{{height: 4}}, w.lineBoxes(Span{Text: reason}, bodySize, room))
		if stack(alignLeft, more...).height > portrait.textHeight()/2 {
			overflow = v.Reasons[i:]
			break
		}
		lines = more
	}
	text := stack(alignLeft, lines...)
	height := max(text.height, board.height) + 2*pad
	color, _ := drawing.Outcome(v.Result)
	w.add(strip{height: height, paint: func(c *canvas, top float64) {
		c.fill(margin, top, bar, height, color)
		frame := drawing.Style{Stroke: drawing.Rule, Width: 0.5}
		c.shape(drawing.Rect{X: margin, Y: top, Width: width, Height: height, Style: frame})
		text.paint(c, margin+bar+pad, top+pad)
		board.paint(c, margin+width-board.width, top+pad)
	}})
	for _, reason := range overflow {
		w.Gap(4)
		w.Prose(0, "", Span{Text: reason})
	}
}
