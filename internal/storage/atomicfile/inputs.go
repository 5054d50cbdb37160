package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
)

// Input is a file that a command reads.
type Input struct {
	Name string
	// Info is nil if there is no such file.
	Info fs.FileInfo
}

// InputAt is the file at a path.
func InputAt(path string) Input {
	info, _ := os.Stat(path) // whoever reads it will say what is wrong
	return Input{path, info}
}

// RefuseInputs refuses to write path if it is one of the inputs, by any name or link.
func RefuseInputs(path string, inputs ...Input) error {
	output := InputAt(path).Info
	if output == nil || !output.Mode().IsRegular() {
		return nil
	}
	for _, input := range inputs {
		if input.Info != nil && os.SameFile(output, input.Info) {
			return fmt.Errorf("cannot write %s: it would overwrite this command's input, %s; name another file",
				path, input.Name)
		}
	}
	return nil
}
