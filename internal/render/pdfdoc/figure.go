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

const (
	// smallestText is the size below which no figure's text is shrunk.
	smallestText = 5.5
	// smallestShare is how far a picture is shrunk to fill a page.
	smallestShare = 0.7
)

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
	largest := (longestSide - border) / max(d.Width, d.Height)
	if largest < leastScale(d) {
		w.Warn("a diagram is too large for the largest PDF page, so its text is very small; " +
			"draw fewer islands, or write it as SVG")
	}
	return min(scale, largest)
}

// figure stays on an ordinary page if it can be read there, and else gets a page of its size.
func (w *Writer) figure(f doc.Figure) {
	d := f.Drawing
	if d == nil {
		w.Table(f.Twin)
		return
	}
	least := leastScale(d)
	scale := w.choosePaper(f, least)
	caption := w.note(f.Caption)
	room := w.paper.textWidth()
	atHeight := func(height float64) painter {
		shown := (height - heightOf(caption)) / d.Height
		left := margin
		if f.Large {
			left += (room - d.Width*shown) / 2
		}
		return func(c *canvas, top float64) {
			d.Paint(c, drawing.Point{X: left, Y: top}, shown)
			c.strips(caption, top+d.Height*shown)
		}
	}
	smallest := min(scale, max(least, smallestShare*scale))
	w.add(elastic(d.Height*scale+heightOf(caption), d.Height*(scale-smallest), atHeight))
	w.paper = portrait
}

// choosePaper sets the paper for a figure, and gives its scale there.
func (w *Writer) choosePaper(f doc.Figure, least float64) float64 {
	d := f.Drawing
	besides := func() float64 { return heightOf(w.held) + heightOf(w.note(f.Caption)) }
	for _, paper := range []paper{portrait, landscape} {
		w.paper = paper
		if scale := min(1, paper.textWidth()/d.Width, (paper.textHeight()-besides())/d.Height); scale >= least {
			return scale
		}
	}
	w.paper = portrait
	border := besides() + 2*margin
	scale := w.withinLimit(d, max(least, min(1, portrait.textWidth()/d.Width)), border)
	w.paper = paper{max(portrait.width, math.Ceil(d.Width*scale+2*margin)), math.Ceil(d.Height*scale + border)}
	return scale
}

// WriteDrawing writes one page of the drawing's size.
func WriteDrawing(
	ctx context.Context, out io.Writer, d *drawing.Drawing, title string, set *fonts.Set,
) (warnings []string, err error) {
	w := New(ctx, set)
	w.Title, w.bare = title, true
	scale := w.withinLimit(d, 1, 0)
	whole := strip{paint: func(c *canvas, _ float64) { d.Paint(c, drawing.Point{}, scale) }}
	w.pages = []*page{{paper: paper{d.Width * scale, d.Height * scale}, strips: []strip{whole}}}
	return w.print(out)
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
	const pixel = 0.75 // points
	width := min(pixel*pixels, portrait.textWidth(), (portrait.textHeight()-heightOf(w.held))/aspect)
	height := width * aspect
	w.add(elastic(height, (1-smallestShare)*height, func(height float64) painter {
		return func(c *canvas, top float64) {
			name := fmt.Sprintf("%x", sha256.Sum256(file))
			options := fpdf.ImageOptions{ImageType: kind}
			c.RegisterImageOptionsReader(name, options, bytes.NewReader(file))
			c.ImageOptions(name, margin, top, height/aspect, height, false, options, 0, "")
		}
	}))
	return nil
}
