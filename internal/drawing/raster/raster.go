// Package raster writes a drawing as a PNG picture.
package raster

import (
	"fmt"
	"io"
	"math"

	"github.com/fogleman/gg"

	"github.com/crab/crab/internal/drawing"
	"github.com/crab/crab/internal/fonts"
)

const (
	// fullScale is in pixels to a point, and gives 192 to an inch.
	fullScale   = 8.0 / 3
	mostPixels  = 40e6
	longestSide = 32000
)

// PNG draws on white. A very large drawing gets fewer pixels to a point.
func PNG(w io.Writer, d *drawing.Drawing, set *fonts.Set) (warnings []string, err error) {
	scale := min(fullScale, math.Sqrt(mostPixels/(d.Width*d.Height)), longestSide/max(d.Width, d.Height))
	c := canvas{gg.NewContext(int(math.Ceil(d.Width*scale)), int(math.Ceil(d.Height*scale))), set, scale}
	c.use(drawing.Paper)
	c.Clear()
	c.SetLineCapButt()
	d.Paint(c, drawing.Point{}, scale)
	if warnings = set.Warnings(); scale < 1 {
		warnings = append(warnings, fmt.Sprintf("the picture is too large to read as a PNG of %d × %d pixels; write it as SVG, or draw less of it", c.Width(), c.Height()))
	}
	return warnings, c.EncodePNG(w)
}

type canvas struct {
	*gg.Context
	fonts *fonts.Set
	scale float64
}

func (c canvas) use(color drawing.Color) { c.SetHexColor(color.String()) }

func (c canvas) Begin(style drawing.Style) {
	c.SetLineWidth(style.Width)
	if c.SetDash(); style.Dashed {
		c.SetDash(4*c.scale, 3*c.scale)
	}
}

func (c canvas) End(style drawing.Style) {
	if style.Fill != 0 {
		c.use(style.Fill)
		c.FillPreserve()
	}
	if style.Stroke != 0 {
		c.use(style.Stroke)
		c.StrokePreserve()
	}
	c.ClearPath()
}

func (c canvas) Text(t drawing.Text) {
	face, text := fonts.Sans(t.Bold), t.Shown()
	c.fonts.Trace(c, face, text, t.Left(c.fonts.Width(face, text, t.Size)), t.Baseline(), t.Size)
	c.End(drawing.Style{Fill: t.Color})
}
