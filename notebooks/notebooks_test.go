package notebooks_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/crab/crab/kernel"
)

func TestNotebooksGiveTheirCommittedOutputs(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and runs every cell, which takes too long for -short")
	}
	paths, err := filepath.Glob("*.ipynb")
	if err != nil || len(paths) == 0 {
		t.Fatal("found no notebook:", err)
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			fresh := filepath.Join(t.TempDir(), path)
			t.Setenv("TMPDIR", filepath.Dir(fresh)) // for what the notebook writes
			if err := kernel.RunNotebook(t.Context(), path, fresh, kernel.RunOptions{}); err != nil {
				t.Fatal(err)
			}
			if changes := diff.Diff("committed", transcript(t, path), "now", transcript(t, fresh)); changes != nil {
				t.Errorf("%s\nIf that is right, run: crab notebook run %s -o %[2]s", changes, path)
			}
		})
	}
}

var (
	measurement = regexp.MustCompile(`(< ?)?\b\d[\d.,]* ?(ns|µs|ms|s|min|B|[KMG]iB)\b`)
	// The widths of a table's columns depend on the measurements in them.
	padding = regexp.MustCompile(`( ) +|([-─])[-─]+`)
)

// transcript is the text that each cell shows, without times and memory.
func transcript(t *testing.T, path string) []byte {
	t.Helper()
	var notebook struct {
		Cells []struct {
			Outputs []struct {
				Text []string
				Data struct {
					Text []string `json:"text/plain"`
				}
			}
		}
	}
	file, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(file, &notebook)
	}
	if err != nil {
		t.Fatal(err)
	}
	var text []byte
	for i, cell := range notebook.Cells {
		for _, output := range cell.Outputs {
			text = fmt.Appendf(text, "Cell %d:\n%s\n", i+1, strings.Join(append(output.Text, output.Data.Text...), ""))
		}
	}
	return padding.ReplaceAll(measurement.ReplaceAll(text, []byte("(measured)")), []byte("$1$2"))
}
