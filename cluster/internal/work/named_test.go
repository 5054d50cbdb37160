package work

import (
	"embed"
	"os"
	"strings"
	"testing"

	"github.com/crab/crab/catalog"
)

func TestNoNameOfAGameOpensAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const dot = "digraph { a -> b }"
	for name, want := range map[string]string{
		"map.dot":                        "is a file",
		"nim :map.dot":                   "there is no game",
		"mn\u212A:map.dot":               "there is no game", // the Kelvin sign is a capital k
		"mine.go":                        "is a file",
		"mine.go@0123456789abcdef":       "--game mine.go",
		"mine.go@0123456789abcdef:a.dot": "--game mine.go",
	} {
		_ = os.WriteFile(name, []byte(dot), 0o600) // some systems have no such names
		_, err := OpenNamed(t.Context(), catalog.Builtin(), name)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}

//go:embed version.go
var otherSource embed.FS

func TestTheVersionCoversTheClustersSource(t *testing.T) {
	if VersionOf(otherSource) == VersionOf(embed.FS{}) {
		t.Error("two sources have one version")
	}
}
