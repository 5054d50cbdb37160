package growth

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/internal/render/chart"
)

func TestNamesKeepOnlyWhatDiffers(t *testing.T) {
	for names, want := range map[string]string{
		"mnk:cols=3,k=3; mnk:cols=4,k=3":             "mnk:k=3; cols=3; cols=4",
		"nim:heaps=1 --misere; nim:heaps=2 --misere": "nim --misere; heaps=1; heaps=2",
		"nim:heaps=1; fingers":                       "; nim:heaps=1; fingers",
		"nim:heaps=1":                                "; nim:heaps=1",
	} {
		shared, own := splitNames(strings.Split(names, "; "))
		if got := shared + "; " + strings.Join(own, "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachChartHasItsMeasureAndShowsHowRunsEnded(t *testing.T) {
	done := analysis.Run{Solver: "a", Tried: true, Nodes: 1, Time: 2 * time.Second, Bytes: 3}
	out := done
	out.Stopped = errors.New("out")
	c := &analysis.Comparison{Options: analysis.CompareOptions{Solvers: []string{"a"}}, Games: []analysis.Compared{
		{Runs: []analysis.Run{done}},
		{Runs: []analysis.Run{out}, Grown: true},
		{Runs: []analysis.Run{{Solver: "a", Stopped: out.Stopped}}, Grown: true},
		{},
	}}
	for i, title := range []string{"Nodes", "Time", "Memory"} {
		lines, value := Charts(c)[i], float64(i+1)
		want := []chart.Point{{Kind: chart.Measured, Value: value}, {Kind: chart.RanOut, Value: value}, {}, {}}
		if !strings.HasPrefix(lines.Title, title) || !slices.Equal(lines.Series[0].Points, want) ||
			!slices.Equal(lines.Breaks, []int{0, 3}) {
			t.Errorf("got %+v", lines)
		}
	}
}
