package reports_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports"
)

func TestDiagramOfEachRound(t *testing.T) {
	// A chain that is labelled from its far end, a tie, and a cycle that never is.
	solved := solveMap(t, oracle.Must(pirates.ReadDOT(strings.NewReader(
		"digraph { s -> a -> b -> c; s -> u -> s; u -> tie; tie [result=draw] }"))))
	label := regexp.MustCompile(`^([GPT]\d+|\?)$`)
	place := regexp.MustCompile(`<g[^>]*class="node"[^>]*>`)
	var layout []string
	for round, want := range []struct {
		labels, caption string
		bestMoves       int
	}{
		0: {"G1 G3 P2 P4 T0 T4", "", 4},
		1: {"? ? ? ? G1 T0", "Round 1 labels 2 islands here, and leaves 4 without", 0},
		2: {"? ? ? G1 P2 T0", "Round 2 labels 1 island here, and leaves 3 without", 1},
		3: {"? ? G1 G3 P2 T0", "Round 3 labels 1 island here, and leaves 2 without", 2},
		4: {"? G1 G3 P2 P4 T0", "Round 4 labels 1 island here, and leaves 1 without", 3},
		5: {"? G1 G3 P2 P4 T0", "Round 5 labels 0 islands here, and leaves 1 without", 3},
	} {
		d := oracle.Must(reports.Diagram(t.Context(), solved, reports.DiagramOptions{Round: round}))
		svg := written(t, d, reports.SVG)
		labels := slices.DeleteFunc(svgTexts(t, svg), func(text string) bool { return !label.MatchString(text) })
		slices.Sort(labels)
		if strings.Join(labels, " ") != want.labels {
			t.Errorf("round %d shows %v, not %s", round, labels, want.labels)
		}
		text, waiting := d.String(), strings.Count(want.labels, "?")
		mustHold(t, strings.Join(strings.Fields(text), " "), want.caption)
		if got := strings.Count(text, "*") - 1; got != want.bestMoves { // one is in the header
			t.Errorf("round %d marks %d best moves, not %d", round, got, want.bestMoves)
		}
		if got := strings.Count(written(t, d, reports.DOT), "<B>?</B>"); got != waiting {
			t.Errorf("the DOT of round %d has %d islands without a label, not %d", round, got, waiting)
		}
		places := place.FindAllString(svg, -1)
		if round == 0 {
			layout = places
		}
		if len(places) != 6 || !slices.Equal(places, layout) {
			t.Errorf("round %d has its islands at %v, and the solution at %v", round, places, layout)
		}
	}
}

func TestDiagramRefusesRoundsThatDoNotExist(t *testing.T) {
	ahead := oracle.Must(horizon.Solve(t.Context(), tictactoe.New(), horizon.Options{Depth: 2}))
	for round, want := range map[int]string{-1: "no round -1", 1: "needs a whole solution"} {
		_, err := reports.Diagram(t.Context(), ahead, reports.DiagramOptions{Round: round})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("round %d: got %v, want %q", round, err, want)
		}
	}
}
