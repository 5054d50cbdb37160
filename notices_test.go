package crab_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/internal/testutil/notices"
)

// The cluster's module checks its own part, since that needs its libraries.
func TestEveryLinkedModuleHasItsNotice(t *testing.T) {
	notices.Check(t, "NOTICES", "PART 2. GO MODULES", notices.Linked(t, "cmd/crab"))
}

// What Graphviz bundles was read from its build files, so a new version needs a new reading.
func TestTheNoticeOfGraphvizIsOfItsVersion(t *testing.T) {
	dir := notices.GoList(t, "linux", "-m", "-f", "{{.Dir}}", "github.com/goccy/go-graphviz")
	version := strings.TrimSpace(notices.ReadText(t, filepath.Join(strings.TrimSpace(dir), "graphviz.version")))
	if !strings.Contains(notices.ReadText(t, "NOTICES"), "Graphviz "+version+" ") {
		t.Errorf("NOTICES does not cover Graphviz %s", version)
	}
}
