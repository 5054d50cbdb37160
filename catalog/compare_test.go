package catalog_test

import (
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/testutil/oracle"
)

// The tree of a heap of n has 2ⁿ nodes. That of 2+1 has 12, and those of 1+4 and 2+2 have over 20.
func TestOnlyTheLargerGamesOfARangeAreNotTried(t *testing.T) {
	opts := analysis.CompareOptions{Solvers: []string{"zermelo-plain"}, Budget: dst.Budget{Nodes: 20}}
	for specs, want := range map[string]string{
		"nim:heaps=3..6 nim:heaps=7":      "done done out skipped out",
		"nim:heaps=6,2,7":                 "out done skipped",
		"nim:heaps=5,5+1,1+1":             "out skipped done",
		"nim:heaps=1+4,2+1,2+2,2+4":       "out done out skipped",
		"mnk:cols=3..4,misere=true,false": "out out skipped skipped",
	} {
		var got []string
		for _, game := range oracle.Must(catalog.Compare(t.Context(), opts, strings.Fields(specs)...)).Games {
			switch run := game.Runs[0]; {
			case run.Stopped == nil:
				got = append(got, "done")
			case run.Tried:
				got = append(got, "out")
			default:
				got = append(got, "skipped")
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", specs, got, want)
		}
	}
}
