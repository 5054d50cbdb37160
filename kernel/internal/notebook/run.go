package notebook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/kernel/internal/eval"
)

// CellError tells of a cell that failed.
type CellError struct {
	// Number counts all the cells from 1, and Count is the n of In[n].
	Number, Count int
	Source        string
	// Output is what the cell had printed, and Trace is its error.
	Output, Trace string
}

// Error shows the cell, the end of what it printed, and why it failed.
func (e *CellError) Error() string {
	const mostLines = 40
	var text strings.Builder
	fmt.Fprintf(&text, "cell %d, In[%d], failed:\n", e.Number, e.Count)
	for i, line := range strings.Split(strings.TrimRight(e.Source, "\n"), "\n") {
		fmt.Fprintf(&text, "%4d | %s\n", i+1, line)
	}
	printed := slices.Collect(strings.Lines(asShown(e.Output)))
	if len(printed) > mostLines {
		printed = append([]string{"…\n"}, printed[len(printed)-mostLines:]...)
	}
	for _, line := range printed {
		text.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return text.String() + asShown(e.Trace)
}

// Run runs the code cells in order, keeps their outputs and closes the engine.
// It stops with a *CellError at the first that fails, or with the cause of ctx.
// It tells status what is being done.
func (n *Notebook) Run(ctx context.Context, engine eval.Engine, status func(string)) (err error) {
	shared := &recording{displays: map[string][]*Output{}, status: status}
	defer func() {
		if closed := engine.Close(); err == nil {
			err = closed
		}
		shared.Lock()
		defer shared.Unlock()
		shared.ended = true
		for _, cell := range n.Cells {
			cell.Outputs = tidy(cell.Outputs)
		}
	}()
	count := 0
	for i, cell := range n.Cells {
		if cell.Kind != Code || strings.TrimSpace(cell.Source) == "" {
			continue
		}
		count++
		cell.Count = count
		out := &recorder{recording: shared, cell: cell, place: fmt.Sprintf("cell %d of %d", i+1, len(n.Cells))}
		status("running " + out.place)
		code := strings.ReplaceAll(cell.Source, "\r\n", "\n")
		failure := engine.Execute(ctx, eval.Cell{Code: code, Count: count}, out)
		if ctx.Err() != nil {
			return fmt.Errorf("stopped in cell %d, In[%d]: %w", i+1, count, context.Cause(ctx))
		}
		if failure != nil {
			trace := strings.Join(failure.Trace, "\n")
			if trace == "" {
				trace = failure.Name + ": " + failure.Message
			}
			return &CellError{Number: i + 1, Count: count, Source: code, Output: out.printed(), Trace: trace}
		}
	}
	return nil
}

// recording is what the cells of one run share. Its lock guards their outputs,
// to which a goroutine may add after its cell has ended.
type recording struct {
	sync.Mutex
	displays map[string][]*Output // by display id
	status   func(string)
	ended    bool
}

// recorder is the eval.Output of one cell.
type recorder struct {
	*recording
	cell       *Cell
	place      string
	clearsNext bool
}

// change edits the outputs, unless the run is over.
func (r *recorder) change(edit func()) {
	r.Lock()
	defer r.Unlock()
	if !r.ended {
		edit()
	}
}

func (r *recorder) add(o *Output) {
	if r.clearsNext {
		r.cell.Outputs, r.clearsNext = nil, false
	}
	r.cell.Outputs = appendOutput(r.cell.Outputs, o)
	if o.Data.ID != "" {
		r.displays[o.Data.ID] = append(r.displays[o.Data.ID], o)
	}
}

func (r *recorder) Stream(name, text string) {
	r.change(func() { r.add(&Output{Kind: Stream, Name: name, Text: []byte(text)}) })
}

func (r *recorder) Result(data eval.Data) {
	r.change(func() { r.add(&Output{Kind: Result, Data: data}) })
}

func (r *recorder) Display(data eval.Data, update bool) {
	r.change(func() {
		if isProgress(data) {
			r.status(r.place + ": " + textOf(data.Content["text/plain"]))
			return
		}
		for _, earlier := range r.displays[data.ID] {
			earlier.Data = data
		}
		if !update {
			r.add(&Output{Kind: Display, Data: data})
		}
	})
}

func (r *recorder) Clear(wait bool) {
	r.change(func() {
		if r.clearsNext = wait; !wait {
			r.cell.Outputs = nil
		}
	})
}

func (*recorder) Input(context.Context, string) (string, error) { return "", io.EOF }

func (r *recorder) printed() (text string) {
	r.Lock()
	defer r.Unlock()
	for _, o := range r.cell.Outputs {
		text += string(o.Text)
	}
	return text
}

// isProgress recognises the bar of package render.
func isProgress(data eval.Data) bool { return data.Metadata["crab/progress"] != nil }

// appendOutput joins a stream to the output before it, if that is the same stream.
func appendOutput(outputs []*Output, o *Output) []*Output {
	if last := len(outputs) - 1; last >= 0 && o.Kind == Stream && outputs[last].Name == o.Name {
		outputs[last].Text = append(outputs[last].Text, o.Text...)
		return outputs
	}
	return append(outputs, o)
}

// tidy drops the displays that show nothing.
func tidy(outputs []*Output) (kept []*Output) {
	for _, o := range outputs {
		if o.Kind != Display || !isBlank(o.Data.Content) {
			kept = appendOutput(kept, o)
		}
	}
	return kept
}

func isBlank(content map[string]json.RawMessage) bool {
	for _, form := range content {
		if string(form) != `""` {
			return false
		}
	}
	return true
}
