package kernel

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/crab/crab/internal/atomicfile"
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

// RunNotebook runs the notebook at path, in its own folder and with no Jupyter,
// and writes it with its outputs to an .ipynb or .html file. If a cell fails or
// ctx ends, it writes nothing. Status, unless it is nil, is told in a line what is being done.
func RunNotebook(ctx context.Context, path, output string, status func(string)) error {
	write := notebookWriters[strings.ToLower(filepath.Ext(output))]
	if write == nil {
		return fmt.Errorf("cannot write %s: its extension must be .ipynb or .html", output)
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
