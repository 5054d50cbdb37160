package texdoc

import (
	"fmt"
	"strings"

	"github.com/crab/crab/internal/render/drawing"
)

const (
	// widestPicture is within both TeX's longest length, 16,383 pt, and the largest page of a PDF.
	widestPicture = 14000.0
	// tallestPicture is under half that length, above which LaTeX calls a page overfull.
	tallestPicture = 8000.0
	// nodeSize is that of the font in the style "crab". Other sizes are scaled from it,
	// because Computer Modern comes only in a few.
	nodeSize = 8.0
)

// scaleOf shrinks a drawing that is too large for TeX.
func scaleOf(d *drawing.Drawing) float64 {
	return min(1, widestPicture/d.Width, tallestPicture/d.Height)
}

// picture is the source of a drawing.
func (w *writer) picture(d *drawing.Drawing) string {
	const leastReadable = 0.5
	scale := scaleOf(d)
	if scale < leastReadable {
		w.warn("a diagram is too large for the largest page of TeX, so its text is very small; " +
			"draw fewer islands, or write it as SVG")
	}
	c := &canvas{w: w}
	corner := drawing.Point{X: d.Width * scale, Y: d.Height * scale}
	fmt.Fprintf(&c.out, "\\begin{tikzpicture}[crab]\n\\useasboundingbox (0,0) rectangle %s;\n", coordinate(corner))
	d.Paint(c, drawing.Point{}, scale)
	return c.out.String() + `\end{tikzpicture}`
}

// fittedPicture shrinks to the room that it finds.
func (w *writer) fittedPicture(d *drawing.Drawing) string {
	return "\\begin{crabfit}\n" + w.picture(d) + "\n\\end{crabfit}"
}

// canvas writes one command of TikZ for each shape.
type canvas struct {
	path
	w   *writer
	out strings.Builder
}

// goesOn is false once the work must stop.
func (c *canvas) goesOn() bool {
	if c.w.err == nil {
		c.w.err = c.w.meter.Err()
	}
	return c.w.err == nil
}

func (c *canvas) Begin(drawing.Style) { c.path = path{} }

func (c *canvas) End(style drawing.Style) {
	if !c.goesOn() {
		return
	}
	var options []string
	if style.Fill != 0 {
		options = append(options, "fill="+c.w.color(style.Fill))
	}
	if style.Stroke != 0 {
		options = append(options, "draw="+c.w.color(style.Stroke), "line width="+rounded(style.Width, 2))
	}
	if style.Dashed {
		options = append(options, "crab dashed")
	}
	fmt.Fprintf(&c.out, "\\path[%s] %s;\n", strings.Join(options, ","), fold(c.path.String()))
	c.w.memory.hold(c.path.words())
}

func (c *canvas) Text(t drawing.Text) {
	const longestLine = 1000 // characters, which keeps a line within TeX's longest length
	if t.Text == "" || t.Color == 0 || !c.goesOn() {
		return
	}
	options := []string{"text=" + c.w.color(t.Color)}
	switch t.Anchor {
	case drawing.Start:
		options = append(options, "anchor=base west")
	case drawing.End:
		options = append(options, "anchor=base east")
	}
	if scale := rounded(t.Size/nodeSize, 3); scale != "1" {
		options = append(options, "scale="+scale)
	}
	f := plain
	if t.Bold {
		f = bold
	}
	text := drawing.Shorten(t.Shown(), longestLine)
	at := drawing.Point{X: t.At.X, Y: t.Baseline()}
	fmt.Fprintf(&c.out, "\\node[%s] at %s {%s};\n", strings.Join(options, ","), coordinate(at), c.w.line(text, f))
	c.w.memory.hold(wordsToText + wordsToRune*len(text))
}
