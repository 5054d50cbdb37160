package display

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
)

func TestOutsideANotebookNothingIsShown(t *testing.T) {
	Clear(true)
	for _, err := range []error{Display(1), Update("id", 1)} {
		if !errors.Is(err, errNoNotebook) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAMissingFileFailsTheCell(t *testing.T) {
	defer func() {
		if err, _ := recover().(error); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v", err)
		}
	}()
	File("", filepath.Join(t.TempDir(), "missing.png"))
}
