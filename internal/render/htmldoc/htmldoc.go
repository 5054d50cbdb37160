// Package htmldoc writes a document as HTML, through the files of package templates.
package htmldoc

import (
	"cmp"
	"context"
	"html/template"
	"io"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

// writing is one use of a theme.
type writing struct {
	templates *template.Template
	meter     *progress.Meter
}

func (t *Theme) begin(ctx context.Context) (*writing, error) {
	templates, err := t.templates.Clone()
	if err != nil {
		return nil, err
	}
	use := &writing{templates, progress.Start(ctx, "writing the page", 0)}
	templates.Funcs(template.FuncMap{"show": use.show})
	return use, nil
}

func (t *Theme) write(ctx context.Context, w io.Writer, name string, data any) error {
	use, err := t.begin(ctx)
	if err != nil {
		return err
	}
	if err := use.templates.ExecuteTemplate(w, name, data); err != nil {
		return use.cause(err)
	}
	return nil
}

// cause leaves out which template was being run when a limit was reached, for that is of no interest.
func (w *writing) cause(err error) error { return cmp.Or(w.meter.Err(), limit.Cause(err)) }

func (w *writing) show(block doc.Block) (template.HTML, error) { return w.text(block.Kind(), block) }

// text is what a template makes of the data.
func (w *writing) text(name string, data any) (template.HTML, error) {
	out := &blockText{meter: w.meter}
	if err := w.templates.ExecuteTemplate(out, name, data); err != nil {
		return "", err
	}
	// The template that asked for the text copies it once more.
	if err := w.meter.Reserve(2 * int64(len(out.text))); err != nil {
		return "", err
	}
	return template.HTML(out.text), nil
}

// blockText collects a block within the limits.
type blockText struct {
	text  []byte
	meter *progress.Meter
}

func (b *blockText) Write(p []byte) (_ int, err error) {
	if b.text, err = progress.Grow(b.meter, b.text, len(p)); err != nil {
		return 0, err
	}
	b.text = append(b.text, p...)
	return len(p), b.meter.Update(int64(len(b.text)))
}

func svg(d *drawing.Drawing) template.HTML {
	if d == nil {
		return ""
	}
	return template.HTML(d.SVG())
}
