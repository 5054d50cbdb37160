package pdfdoc

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // a kind of picture that notebooks show
	_ "image/jpeg"
	"image/png"
	"io"
	"math"

	"codeberg.org/go-pdf/fpdf"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

// smallestText is the size below which no figure's text is shrunk.
const smallestText = 5.5

// leastScale is how far a drawing can shrink and still be read.
func leastScale(d *drawing.Drawing) float64 {
	least := 0.25
	drawing.Flatten(d.Shapes, drawing.Point{}, func(shape drawing.Shape, _ drawing.Point) {
		if text, ok := shape.(drawing.Text); ok && text.Text != "" {
			least = max(least, smallestText/text.Size)
		}
	})
	return min(least, 1)
}

// withinLimit lowers a scale until the drawing fits the largest page.
func (w *Writer) withinLimit(d *drawing.Drawing, scale, border float64) float64 {
	most := (longestSide - border) / max(d.Width, d.Height)
	if most < leastScale(d) {
		w.Warn("a diagram is too large for the largest PDF page, so its text is very small; draw fewer islands, or write it as SVG")
	}
	return min(scale, most)
}

// figure stays on an ordinary page if it can be read there, and else gets a page of its size.
func (w *Writer) figure(f doc.Figure) {
	d := f.Drawing
	if d == nil {
		w.Table(f.Twin)
		return
	}
	least := leastScale(d)
	var scale, around float64
	for _, w.paper = range []paper{portrait, landscape} {
		around = heightOf(w.held) + heightOf(w.note(f.Caption))
		if scale = min(1, w.paper.textWidth()/d.Width, (w.paper.textHeight()-around)/d.Height); scale >= least {
			break
		}
	}
	if scale < least {
		w.paper = portrait
		around = heightOf(w.held) + heightOf(w.note(f.Caption)) + 2*margin
		scale = w.withinLimit(d, max(least, min(1, portrait.textWidth()/d.Width)), around)
		w.paper = paper{max(portrait.width, math.Ceil(d.Width*scale+2*margin)), math.Ceil(d.Height*scale + around)}
	}
	caption := w.note(f.Caption)
	if here := (w.room() - heightOf(caption)) / d.Height; here >= max(least, 0.8*scale) {
		scale = min(scale, here) // a little smaller, rather than leave the rest of the page empty
	}
	left := margin
	if f.Large {
		left += (w.paper.textWidth() - d.Width*scale) / 2
	}
	w.add(strip{height: d.Height*scale + heightOf(caption), paint: func(c *canvas, top float64) {
		d.Paint(c, drawing.Point{X: left, Y: top}, scale)
		top += d.Height * scale
		for _, s := range caption {
			if s.paint != nil {
				s.paint(c, top)
			}
			top += s.height
		}
	}})
	w.paper = portrait
}

// WriteDrawing writes one page of the drawing's size.
func WriteDrawing(
	ctx context.Context, out io.Writer, d *drawing.Drawing, title string, set *fonts.Set,
) (warnings []string, err error) {
	w := New(ctx, set)
	w.Title, w.bare = title, true
	scale := w.withinLimit(d, 1, 0)
	w.pages = []*page{{paper{d.Width * scale, d.Height * scale}, []strip{{paint: func(c *canvas, _ float64) { d.Paint(c, drawing.Point{}, scale) }}}}}
	return w.Finish(out)
}

// Image adds a PNG, JPEG or GIF picture, so many screen pixels wide, or at 0 as wide as it is.
func (w *Writer) Image(file []byte, pixels float64) error {
	picture, kind, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return err
	}
	if kind != "jpeg" { // fpdf reads only the plainest PNG
		plain := image.NewNRGBA(picture.Bounds())
		draw.Draw(plain, plain.Rect, picture, plain.Rect.Min, draw.Src)
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, plain); err != nil {
			return err
		}
		file, kind = encoded.Bytes(), "png"
	}
	size := picture.Bounds().Size()
	if pixels <= 0 {
		pixels = float64(size.X)
	}
	aspect := float64(size.Y) / float64(size.X)
	width := min(0.75*pixels, portrait.textWidth(), (portrait.textHeight()-heightOf(w.held))/aspect)
	w.add(strip{height: width * aspect, paint: func(c *canvas, top float64) {
		name, options := fmt.Sprintf("%x", sha256.Sum256(file)), fpdf.ImageOptions{ImageType: kind}
		c.RegisterImageOptionsReader(name, options, bytes.NewReader(file))
		c.ImageOptions(name, margin, top, width, width*aspect, false, options, 0, "")
	}})
	return nil
}
