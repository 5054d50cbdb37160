package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/internal/gobuild/gospec"
	"github.com/crab/crab/internal/storage/atomicfile"
	"github.com/crab/crab/templates"
)

// openInput opens a file, or standard input for "-", and gives its name for messages.
func (j *job) openInput(path string) (name string, _ io.ReadCloser, _ error) {
	if path == "-" {
		return "standard input", io.NopCloser(j.stdin), nil
	}
	file, err := os.Open(path)
	return path, file, err
}

// protectInputs refuses a command that would write over a file that it reads.
func (j *job) protectInputs(args []string) error {
	var outputs []string
	if j.toFile() {
		outputs = []string{j.path}
	}
	if j.table != "" {
		outputs = []string{j.table, j.table + store.PartialSuffix}
	}
	inputs := j.inputs(args)
	for _, path := range outputs {
		if err := atomicfile.RefuseInputs(path, inputs...); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) inputs(args []string) (inputs []atomicfile.Input) {
	paths := slices.Clone(j.fonts)
	for i, arg := range args {
		path, isGo := gospec.Path(arg)
		_, isName := entryOf(j.games, arg)
		switch {
		case isGo:
			paths = append(paths, path)
		case !isName || i > 0: // a later argument may be a strategy with a game's name
			paths = append(paths, arg)
		}
	}
	if batch, _ := j.flags.GetString("batch"); batch != "" {
		paths = append(paths, batch)
	}
	if folder, _ := j.flags.GetString("template"); folder != "" {
		files, _ := templates.Files.ReadDir(".") // they are built in
		for _, file := range files {
			paths = append(paths, filepath.Join(folder, file.Name()))
		}
	}
	for _, path := range paths {
		input := atomicfile.InputAt(path)
		if stdin, isFile := j.stdin.(*os.File); isFile && path == "-" {
			input.Name = "standard input"
			input.Info, _ = stdin.Stat()
		}
		inputs = append(inputs, input)
	}
	return inputs
}
