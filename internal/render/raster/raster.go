// Package raster writes a drawing as a PNG picture.
package raster

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/fogleman/gg"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

const (
	// fullScale is in pixels to a point, and gives 192 to an inch.
	fullScale = 8.0 / 3
	maxPixels = 40e6
	minPixels = 4e6
	maxSide   = 32000
)

// PNG draws on white. A drawing that is very large, or too large for the memory budget, gets fewer pixels to a point.
func PNG(ctx context.Context, w io.Writer, d *drawing.Drawing, set *fonts.Set) (warnings []string, err error) {
	pixels := float64(maxPixels)
	if budget := limit.Budget(ctx); budget != nil {
		const bytesEach = 4
		pixels = min(pixels, max(float64(budget.Limit()/2/bytesEach), minPixels))
	}
	scale := min(fullScale, math.Sqrt(pixels/(d.Width*d.Height)), maxSide/max(d.Width, d.Height))
	width, height := int(math.Ceil(d.Width*scale)), int(math.Ceil(d.Height*scale))
	c := canvas{gg.NewContext(width, height), set, scale, progress.Start(ctx, "drawing the picture", 0)}
	c.use(drawing.Paper)
	c.Clear()
	c.SetLineCapButt()
	d.Paint(c, drawing.Point{}, scale)
	if err := c.meter.Update(0); err != nil {
		return nil, err
	}
	warnings = set.Warnings()
	if scale < 1 {
		warnings = append(warnings, fmt.Sprintf("the picture is too large to read as a PNG of %d × %d pixels; "+
			"write it as SVG, or draw less of it", width, height))
	}
	return warnings, c.EncodePNG(w)
}

type canvas struct {
	*gg.Context
	fonts *fonts.Set
	scale float64
	meter *progress.Meter
}

func (c canvas) use(color drawing.Color) { c.SetHexColor(color.String()) }

func (c canvas) Begin(style drawing.Style) {
	c.SetLineWidth(style.Width)
	if style.Dashed {
		c.SetDash(4*c.scale, 3*c.scale)
	} else {
		c.SetDash()
	}
}

func (c canvas) End(style drawing.Style) {
	defer c.ClearPath()
	if c.meter.Update(0) != nil { // the rest goes quickly if nothing is painted
		return
	}
	if style.Fill != 0 {
		c.use(style.Fill)
		c.FillPreserve()
	}
	if style.Stroke != 0 {
		c.use(style.Stroke)
		c.StrokePreserve()
	}
}

func (c canvas) Text(t drawing.Text) {
	face, text := fonts.Sans(t.Bold), t.Shown()
	c.fonts.Trace(c, face, text, t.Left(c.fonts.Width(face, text, t.Size)), t.Baseline(), t.Size)
	c.End(drawing.Style{Fill: t.Color})
}
