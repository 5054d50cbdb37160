package fonts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

func TestNamedFontFillsGaps(t *testing.T) {
	path := filepath.Join(t.TempDir(), "go.ttf")
	if err := os.WriteFile(path, goregular.TTF, 0o600); err != nil {
		t.Fatal(err)
	}
	const gopher = '\uF800' // a private character of the Go fonts
	if _, ok := Regular.Advance(gopher); ok {
		t.Fatal("the built-in font has the character")
	}
	set, err := NewSet(path)
	if err != nil {
		t.Fatal(err)
	}
	if set.Width(Regular, string(gopher), 10) == 0 || set.Warnings() != nil {
		t.Errorf("the named font was not used: %q", set.Warnings())
	}
}

func TestBadFontIsNamed(t *testing.T) {
	for _, path := range []string{"absent.ttf", "set_test.go", "."} {
		if _, err := NewSet(path); err == nil || !strings.Contains(err.Error(), "cannot read the font "+path) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestWideCharactersTakeTwoColumns(t *testing.T) {
	set, _ := NewSet()
	if wide, narrow := set.Width(Mono, "先🦀", 8), set.Width(Mono, "abcd", 8); wide != narrow {
		t.Errorf("two wide characters take %v, and four narrow ones %v", wide, narrow)
	}
}
