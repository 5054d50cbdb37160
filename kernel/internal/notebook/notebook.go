// Package notebook reads a Jupyter notebook, runs its cells with no Jupyter, and
// writes it with their outputs. The model here knows nothing of the writers.
package notebook

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/crab/crab/kernel/internal/eval"
)

// Notebook is a list of cells. It keeps the metadata that it does not know.
type Notebook struct {
	Cells    []*Cell
	Metadata map[string]json.RawMessage
	// Path is the file that it was read from, beside which its pictures lie.
	Path string
	// minor is the version of the format after "4.".
	minor int
}

// The kinds of cell.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// Cell is code with its outputs, or text.
type Cell struct {
	ID, Kind, Source string
	Metadata         map[string]json.RawMessage
	// Attachments holds the pictures of a text cell, by name and then by MIME type.
	Attachments map[string]map[string]json.RawMessage
	// Count is the n of In[n], or 0 if the cell has not run.
	Count   int
	Outputs []*Output
}

// The kinds of output.
const (
	Stream  = "stream"
	Display = "display_data"
	Result  = "execute_result"
)

// Output is one thing that a cell showed.
type Output struct {
	Kind string
	// Name, "stdout" or "stderr", and Text are those of a Stream.
	Name string
	Text []byte
	// Data is that of a Display or a Result.
	Data eval.Data
}

// multiline is text that a notebook stores as a string or as a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(m)) == nil {
		return nil
	}
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return errors.New("its source is neither text nor a list of lines")
	}
	*m = multiline(strings.Join(lines, ""))
	return nil
}

// textOf is the text in a JSON value, or "" if it holds none.
func textOf(value json.RawMessage) string {
	var text multiline
	_ = text.UnmarshalJSON(value) // a failure leaves it empty
	return string(text)
}
