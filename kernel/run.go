package kernel

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/crab/crab/internal/atomicfile"
	"github.com/crab/crab/internal/doc/pdfdoc"
	"github.com/crab/crab/internal/fonts"
	"github.com/crab/crab/kernel/internal/engine"
	"github.com/crab/crab/kernel/internal/notebook"
)

// CellError is the error of [RunNotebook] when a cell fails. It has the cell's
// Number, Count and Source, the Output that it printed, and the Trace of its error.
type CellError = notebook.CellError

var notebookWriters = map[string]func(io.Writer, *notebook.Notebook) error{
	".ipynb": notebook.WriteIPYNB,
	".html":  notebook.WriteHTML,
	".htm":   notebook.WriteHTML,
}

// NotebookOption is a setting of [RunNotebook].
type NotebookOption func(*printing)

// printing is how a notebook is written as PDF.
type printing struct {
	fonts []string
	warn  func(string)
}

// WithFonts names font files for the characters that the built-in font of a PDF lacks.
func WithFonts(paths ...string) NotebookOption { return func(p *printing) { p.fonts = paths } }

// WithWarnings has warn told of each thing that a PDF could not show.
func WithWarnings(warn func(string)) NotebookOption { return func(p *printing) { p.warn = warn } }

// pdfWriter also asks the workers that start from now on for the models of their
// documents. The other writers ignore those, so the request is never taken back.
func pdfWriter(opts []NotebookOption) (func(io.Writer, *notebook.Notebook) error, error) {
	p := printing{warn: func(string) {}}
	for _, opt := range opts {
		opt(&p)
	}
	set, err := fonts.NewSet(p.fonts...)
	if err != nil {
		return nil, err
	}
	return func(w io.Writer, n *notebook.Notebook) error {
		warnings, err := notebook.WritePDF(w, n, set)
		for _, warning := range warnings {
			p.warn(warning)
		}
		return err
	}, os.Setenv(pdfdoc.PackVariable, "1")
}

// RunNotebook runs the notebook at path, in its own folder and with no Jupyter,
// and writes it with its outputs to an .ipynb, .html or .pdf file. If a cell fails or
// ctx ends, it writes nothing. Status, unless it is nil, is told in a line what is being done.
func RunNotebook(ctx context.Context, path, output string, status func(string), opts ...NotebookOption) (err error) {
	extension := strings.ToLower(filepath.Ext(output))
	write := notebookWriters[extension]
	if extension == ".pdf" {
		if write, err = pdfWriter(opts); err != nil {
			return err
		}
	}
	if write == nil {
		return fmt.Errorf("cannot write %s: its extension must be .ipynb, .html or .pdf", output)
	}
	n, err := notebook.Read(path)
	if err != nil {
		return err
	}
	if err := atomicfile.Check(output); err != nil {
		return err
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	if status == nil {
		status = func(string) {}
	}
	if err := n.Run(ctx, engine.NewIn(dir), status); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(output, func(w io.Writer) error { return write(w, n) })
}
