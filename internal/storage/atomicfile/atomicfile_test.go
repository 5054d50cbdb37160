package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/internal/storage/atomicfile"
)

// oldFile is alone in a new folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// linkTo makes a symbolic link in another folder.
func linkTo(t *testing.T, path string) string {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	return link
}

func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(entries) != 1 {
		t.Errorf("the file holds %q, want %q; its folder holds %v", got, want, entries)
	}
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func TestWritingThroughALinkKeepsItAndTheMode(t *testing.T) {
	path := oldFile(t)
	if err := atomicfile.Write(linkTo(t, path), writeNew); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestTheOldFileStaysUnlessTheNewOneIsWhole(t *testing.T) {
	path := oldFile(t)
	if err := atomicfile.Check(path); err != nil {
		t.Error(err)
	}
	wantAlone(t, path, "old")

	err := atomicfile.Write(path, func(w io.Writer) error { return errors.Join(writeNew(w), io.ErrUnexpectedEOF) })
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a failed write gave %v", err)
	}
	wantAlone(t, path, "old")

	err = atomicfile.Write(path, func(w io.Writer) error {
		atomicfile.Abandon()
		return writeNew(w)
	})
	if err == nil || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("an abandoned write gave %v", err)
	}
	wantAlone(t, path, "old")
}

func TestCheckAndWriteSayWhatIsWrong(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{
		"":                                "is empty",
		dir:                               "it is a folder",
		filepath.Join(dir, "absent", "f"): "absent does not exist",
	} {
		for _, err := range []error{atomicfile.Check(path), atomicfile.Write(path, writeNew)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", path, err, want)
			}
		}
	}
}

func TestAnInputIsKnownByAnyName(t *testing.T) {
	path := oldFile(t)
	inputs := []atomicfile.Input{atomicfile.InputAt(path + ".absent"), atomicfile.InputAt(path)}
	if err := atomicfile.RefuseInputs(linkTo(t, path), inputs...); err == nil ||
		!strings.Contains(err.Error(), path+";") {
		t.Errorf("a link to the input: %v", err)
	}
	for _, other := range []string{oldFile(t), path + ".absent"} {
		if err := atomicfile.RefuseInputs(other, inputs...); err != nil {
			t.Error(err)
		}
	}
}
