package catalog_test

import (
	"strings"
	"testing"

	"github.com/crab/crab/catalog"
)

func TestAGoFileMustBeImported(t *testing.T) {
	for _, spec := range []string{"kalah.go", "games/kalah.go:seeds=4"} {
		if _, err := catalog.Open(t.Context(), spec); err == nil || !strings.Contains(err.Error(), "import the game") {
			t.Errorf("%s: got %v", spec, err)
		}
	}
}
