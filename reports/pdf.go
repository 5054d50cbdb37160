package reports

import (
	"context"
	"io"

	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/render/pdfdoc"
	"github.com/crab/crab/internal/render/raster"
)

// SetFonts names .ttf, .otf or .ttc files for the characters that the built-in
// font of PDF and PNG lacks. They are tried in order, before the system's fonts.
func (d *Document) SetFonts(paths ...string) { d.fonts = paths }

// Warnings tells what the PDF or PNG that was last written could not show, and what to do about it.
func (d *Document) Warnings() []string { return d.warnings }

// typeset runs a writer that needs fonts, and keeps its warnings.
func (d *Document) typeset(write func(*fonts.Set) ([]string, error)) error {
	set, err := fonts.NewSet(d.fonts...)
	if err == nil {
		d.warnings, err = write(set)
	}
	return err
}

func (d *Document) writePDF(ctx context.Context, w io.Writer) error {
	return d.typeset(func(set *fonts.Set) ([]string, error) { return pdfdoc.Write(ctx, w, d.model, set) })
}

// showAs makes a drawing, and nothing else, the document's SVG, PDF and PNG.
func (d *Document) showAs(picture *drawing.Drawing, title string) {
	d.own[SVG] = func(_ context.Context, w io.Writer) error {
		_, err := io.WriteString(w, picture.SVG()+"\n")
		return err
	}
	d.own[PDF] = func(ctx context.Context, w io.Writer) error {
		return d.typeset(func(set *fonts.Set) ([]string, error) {
			return pdfdoc.WriteDrawing(ctx, w, picture, title, set)
		})
	}
	d.own[PNG] = func(ctx context.Context, w io.Writer) error {
		return d.typeset(func(set *fonts.Set) ([]string, error) { return raster.PNG(ctx, w, picture, set) })
	}
}
