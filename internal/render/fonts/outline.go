package fonts

import (
	"fmt"

	"golang.org/x/image/font/sfnt"
)

// Pen follows an outline.
type Pen interface {
	MoveTo(x, y float64)
	LineTo(x, y float64)
	CubicTo(x1, y1, x2, y2, x, y float64)
}

// glyph is the shape of a character. Its lengths are in ems, with y running down from the baseline.
type glyph struct {
	advance float64
	parts   []part
}

// part is an outline, moved and scaled.
type part struct {
	segments    sfnt.Segments
	x, y, scale float64
}

// glyphOf fails for a character that the font lacks, or has only as a bitmap.
func glyphOf(f *sfnt.Font, r rune) (g glyph, ok bool) {
	index, advance := lookUp(f, r)
	if advance == noGlyph {
		return g, false
	}
	segments, err := f.LoadGlyph(nil, index, em, nil)
	g = glyph{advance, []part{{segments: segments, scale: 1}}}
	return g, err == nil && (len(segments) > 0 || isBlank(r))
}

// standIn shows a character that no font has as its number, in two rows.
func standIn(r rune) glyph {
	const scale, step, side = 0.56, 0.36, 0.08
	digits := fmt.Sprintf("%04X", r)
	if len(digits) == 5 {
		digits = "0" + digits
	}
	perRow := len(digits) / 2
	g := glyph{advance: step*float64(perRow) + 2*side}
	for i, digit := range digits {
		shape, _ := glyphOf(Regular.parsed(), digit) // it has every digit
		row, column := float64(i/perRow), float64(i%perRow)
		g.parts = append(g.parts, part{shape.parts[0].segments, side + step*column, -0.39 + 0.5*row, scale})
	}
	return g
}

// fitted centres the glyph in a width, and shrinks it if need be.
func (g glyph) fitted(width float64) glyph {
	if width == 0 || g.advance == 0 {
		return g
	}
	scale := min(1, width/g.advance)
	margin := (width - g.advance*scale) / 2
	fitted := glyph{advance: width}
	for _, p := range g.parts {
		fitted.parts = append(fitted.parts, part{p.segments, margin + p.x*scale, p.y * scale, p.scale * scale})
	}
	return fitted
}

func (g glyph) trace(pen Pen, left, baseline, size float64) {
	for _, p := range g.parts {
		var x, y [3]float64
		var atX, atY float64
		for _, segment := range p.segments {
			for i, arg := range segment.Args {
				x[i] = left + size*(p.x+p.scale*float64(arg.X)/em)
				y[i] = baseline + size*(p.y+p.scale*float64(arg.Y)/em)
			}
			last := 0
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				pen.MoveTo(x[0], y[0])
			case sfnt.SegmentOpLineTo:
				pen.LineTo(x[0], y[0])
			case sfnt.SegmentOpQuadTo: // as the cubic curve of the same shape
				pen.CubicTo((atX+2*x[0])/3, (atY+2*y[0])/3, (x[1]+2*x[0])/3, (y[1]+2*y[0])/3, x[1], y[1])
				last = 1
			case sfnt.SegmentOpCubeTo:
				pen.CubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
				last = 2
			}
			atX, atY = x[last], y[last]
		}
	}
}
