// Package texdoc writes a document as LaTeX, and a drawing as TikZ.
//
// Each file compiles alone with pdflatex, and can also be input into a paper.
// It needs no font but Computer Modern.
package texdoc

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

// Write writes a whole document.
func Write(ctx context.Context, out io.Writer, d *doc.Document, set *fonts.Set) (warnings []string, err error) {
	w := newWriter(ctx, set)
	w.document(d)
	return w.finish(out, w.documentFrame())
}

// WriteDrawing writes one picture. Compiled alone, it is one page of its own size.
func WriteDrawing(
	ctx context.Context, out io.Writer, d *drawing.Drawing, set *fonts.Set,
) (warnings []string, err error) {
	w := newWriter(ctx, set)
	w.printf("%s%%\n", w.fittedPicture(d))
	return w.finish(out, pictureFrame(d))
}

// writer keeps the body until the end, because the colours and glyphs that it uses are defined before it.
type writer struct {
	body         bytes.Buffer
	meter        *progress.Meter
	fonts        *fonts.Set
	colors       map[drawing.Color]bool
	glyphs       map[rune]bool
	hasLongTable bool
	memory       texMemory
	warnings     []string
	err          error
}

func newWriter(ctx context.Context, set *fonts.Set) *writer {
	return &writer{
		meter:  progress.Start(ctx, "writing LaTeX", 0),
		fonts:  set,
		colors: map[drawing.Color]bool{},
		glyphs: map[rune]bool{},
	}
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.body, format, args...) }

// goesOn reports progress, and is false once the work must stop.
func (w *writer) goesOn(done int) bool {
	if w.err == nil {
		w.err = w.meter.Tick(int64(done))
	}
	return w.err == nil
}

func (w *writer) warn(warning string) {
	if !slices.Contains(w.warnings, warning) {
		w.warnings = append(w.warnings, warning)
	}
}

func (w *writer) finish(out io.Writer, f frame) (warnings []string, err error) {
	glyphs := w.glyphDefinitions()
	if err := cmp.Or(w.err, w.meter.Err()); err != nil {
		return nil, err
	}
	if w.memory.isExceeded() {
		w.warn("this is probably too much for pdflatex's memory; draw fewer islands, or write it as PDF")
	}
	file := bufio.NewWriter(out)
	file.WriteString(f.opening())
	file.WriteString(w.colorDefinitions())
	file.WriteString(glyphs)
	file.WriteString("%\n% The content begins here.\n")
	file.Write(w.body.Bytes())
	file.WriteString("\\crabfinish\n")
	return append(w.fonts.Warnings(), w.warnings...), file.Flush()
}
