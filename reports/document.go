// Package reports turns solutions into documents, and writes those as text,
// Markdown, HTML, PDF, pictures or data.
//
// [Report] makes the whole report. [Summary], [Table], [Diagram], [CrossCheck]
// and the others make one part of it, and show themselves in a notebook.
package reports

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/htmldoc"
	"github.com/crab/crab/internal/render/pdfdoc"
	"github.com/crab/crab/internal/render/textdoc"
	"github.com/crab/crab/internal/storage/atomicfile"
)

// Solved is a *dst.Solution of any board type, or an *analysis.Analysis.
type Solved interface {
	Untyped() *dst.Solution[dst.Board]
}

type (
	solution = dst.Solution[dst.Board]
	island   = dst.Island[dst.Board]
	move     = dst.Move[dst.Board]
)

func nameOf(solved Solved) string {
	if a, ok := solved.(*analysis.Analysis); ok {
		return a.Name
	}
	return solved.Untyped().Description().Title
}

// Format is a kind of file.
type Format string

// Every document can be written as Text, Markdown, HTML or PDF. The function that
// makes a document says which other formats it has.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	HTML     Format = "html"
	PDF      Format = "pdf"
	PNG      Format = "png"
	JSON     Format = "json"
	CSV      Format = "csv"
	SVG      Format = "svg"
	DOT      Format = "dot"
)

var extensions = map[string]Format{
	".txt": Text, ".md": Markdown, ".markdown": Markdown, ".html": HTML, ".htm": HTML, ".pdf": PDF, ".png": PNG,
	".json": JSON, ".csv": CSV, ".svg": SVG, ".dot": DOT, ".gv": DOT,
}

// FormatOf tells a file's format from its extension. It is "" for an unknown one.
func FormatOf(path string) Format { return extensions[strings.ToLower(filepath.Ext(path))] }

// Document is a report or a part of one.
type Document struct {
	model *doc.Document
	theme *htmldoc.Theme // nil is the default
	check *crosscheck.Report
	// own holds the writers of the formats that do not come from the model.
	own map[Format]writeFunc
	// fill, unless it is nil, completes the model when that is first needed.
	fill func(context.Context) error
	// ctx is what the document was made under, if anything.
	ctx     context.Context
	stopped error

	fonts, warnings []string
}

type writeFunc func(context.Context, io.Writer) error

func newDocument(title string, sections ...doc.Section) *Document {
	return &Document{model: &doc.Document{Title: title, Sections: sections}, own: map[Format]writeFunc{}}
}

func untitled(blocks ...doc.Block) doc.Section { return doc.Section{Blocks: blocks} }

// Write writes the document in a format. If the context that made the document
// ends meanwhile, it stops. One that has ended already does not matter.
func (d *Document) Write(w io.Writer, format Format) (err error) {
	defer adapter.Catch(&err)
	ctx := d.writingContext()
	w = progress.Writer(ctx, w)
	if write := d.own[format]; write != nil {
		return write(ctx, w)
	}
	if err := d.complete(ctx); err != nil {
		return err
	}
	switch {
	case d.model == nil:
	case format == Text:
		return textdoc.Text(ctx, w, d.model)
	case format == Markdown:
		return textdoc.Markdown(ctx, w, d.model)
	case format == HTML:
		return d.htmlTheme().Page(ctx, w, d.model)
	case format == PDF:
		return d.writePDF(ctx, w)
	case format == pdfdoc.PackedType:
		return pdfdoc.Pack(w, *d.model)
	}
	return fmt.Errorf("this can be written as %s, but not as %q", strings.Join(d.formats(), ", "), format)
}

func (d *Document) writingContext() context.Context {
	return limit.WithBudget(progress.Outliving(cmp.Or(d.ctx, context.Background())), 0)
}

func (d *Document) complete(ctx context.Context) error {
	if d.fill == nil {
		return nil
	}
	return d.fill(ctx)
}

// untilDone is work that is not done again once it has succeeded.
func untilDone(work func(context.Context) error) func(context.Context) error {
	var mu sync.Mutex
	done := false
	return func(ctx context.Context) (err error) {
		mu.Lock()
		defer mu.Unlock()
		if !done {
			err = work(ctx)
			done = err == nil
		}
		return err
	}
}

func (d *Document) formats() (names []string) {
	if d.model != nil {
		names = []string{string(Text), string(Markdown), string(HTML), string(PDF)}
	}
	for format := range d.own {
		names = append(names, string(format))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (d *Document) htmlTheme() *htmldoc.Theme {
	if d.theme != nil {
		return d.theme
	}
	return htmldoc.Default()
}

// WriteFile writes the document in the format that the file's extension names.
// If that fails, a file that was there stays as it was.
func (d *Document) WriteFile(path string) error {
	format := FormatOf(path)
	if format == "" {
		return fmt.Errorf("cannot tell a format from the name %s; this can be written as %s", path, strings.Join(d.formats(), ", "))
	}
	return atomicfile.Write(path, func(w io.Writer) error { return d.Write(w, format) })
}

// String is the document as plain text.
func (d *Document) String() string {
	var text strings.Builder
	if err := d.Write(&text, Text); err != nil {
		return err.Error()
	}
	return strings.TrimRight(text.String(), "\n")
}

// HTML is the document as a piece of a page, which is how a notebook shows it.
func (d *Document) HTML() string {
	var page strings.Builder
	if d.model == nil {
		return ""
	}
	if err := d.writeFragment(&page); err != nil {
		return "<p>" + html.EscapeString(words.Visible(err.Error())) + "</p>"
	}
	return page.String()
}

func (d *Document) writeFragment(w io.Writer) (err error) {
	defer adapter.Catch(&err)
	ctx := d.writingContext()
	if err := d.complete(ctx); err != nil {
		return err
	}
	return d.htmlTheme().Fragment(ctx, w, d.model)
}
