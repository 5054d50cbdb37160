package catalog_test

import (
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/testutil/oracle"
)

// Version 0.1.0 wrote these tables. It misread the first two maps, and took a diagram for one.
func TestATableOfAMisreadMapOpens(t *testing.T) {
	for _, c := range []struct {
		file, verdict string
		islands       int64
		z             dst.ZRule
		warnings      int
	}{
		{"v1-keyed.crab", "Black has won", 1, dst.ZMin, 2},       // a -> b [key=1] twice, the second for Black
		{"v1-doors.crab", "White wins in 1 ply", 3, dst.ZMax, 1}, // hall leads to "Door # 1" and "Door # 2"
		{"v1-diagram.crab", "Black wins in 2 plies", 3, dst.ZMax, 0},
	} {
		game := oracle.Must(catalog.Open(t.Context(), "testdata/"+c.file))
		solved := oracle.Must(game.Solve(t.Context()))
		verdict := solved.Verdict().String()
		if verdict != c.verdict || solved.Totals().Islands != c.islands || solved.Settings().Z != c.z {
			t.Errorf("%s: got %v with z %v", c.file, solved, solved.Settings().Z)
		}
		if len(game.Warnings) != c.warnings || oracle.Must(solved.Verify(t.Context(), 0)).Wrong > 0 {
			t.Errorf("%s: it warns %q, or does not verify", c.file, game.Warnings)
		}
	}
}
