package compat

import (
	"path/filepath"
	"strings"
	"testing"
)

// The first crab that had each kind of table wrote it, and printed its golden files. Never write either anew.
func TestReleasedTablesOpenWhole(t *testing.T) {
	tables, err := filepath.Glob("testdata/tables/*.crab")
	if err != nil || len(tables) == 0 {
		t.Fatalf("no tables: %v", err)
	}
	for _, table := range tables {
		name := strings.TrimSuffix(filepath.Base(table), ".crab")
		path := "tables/" + name + ".crab"
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compareWithGolden(t, name+".json", crab(t, "solve", path, "--format", "json"))
			compareWithGolden(t, name+".csv", crab(t, "table", path, "--format", "csv"))
			if verified := crab(t, "verify", path); !strings.Contains(verified, "follow from the rules") {
				t.Errorf("it does not verify: %s", verified)
			}
		})
	}
}
