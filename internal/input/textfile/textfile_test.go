package textfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/input/textfile"
)

func TestReadHoweverSaved(t *testing.T) {
	const text = "Bahía\nreef -> peñón\n"
	var latin, little, big []byte
	for _, r := range text { // every rune is below 256
		latin = append(latin, byte(r))
		little = append(little, byte(r), 0)
		big = append(big, 0, byte(r))
	}
	for form, saved := range map[string]string{
		"UTF-8": text, "BOM": "\ufeff" + text, "Windows-1252": string(latin), "Ctrl-Z": text + "\x1a",
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16LE": "\xff\xfe" + string(little), "UTF-16BE": "\xfe\xff" + string(big),
		"UTF-16LE, no mark": string(little), "UTF-16BE, no mark": string(big),
	} {
		if got, err := textfile.Read(t.Context(), strings.NewReader(saved)); err != nil || got != text {
			t.Errorf("%s: got %q, %v", form, got, err)
		}
	}
}

func TestWhatIsNotTextIsRefused(t *testing.T) {
	for data, cause := range map[string]string{"PK\x03\x04": "zip archive", "digraph { a -> b \x00 }": "NUL byte"} {
		_, err := textfile.Read(t.Context(), strings.NewReader(data))
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one with %q", err, cause)
		}
	}
}

func TestLargeFileIsRefused(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(textfile.MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	_, err = textfile.Read(t.Context(), file)
	if !errors.Is(err, limit.ErrReached) || !strings.Contains(err.Error(), "larger than the limit of 256 MiB") {
		t.Errorf("got error %v", err)
	}
}

func TestErrorAtCountsCharactersAndWraps(t *testing.T) {
	const text = "a\nñañ b"
	err := textfile.ErrorAt(text, strings.Index(text, "b"), "%w", io.EOF)
	if err.Error() != "line 2, column 5: EOF" || !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
