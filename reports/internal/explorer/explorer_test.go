package explorer_test

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports/internal/explorer"
	"github.com/crab/crab/reports/internal/query"
)

func solve(t *testing.T, spec string, opts ...dst.Option) *analysis.Analysis {
	return oracle.Must(oracle.Must(catalog.Open(t.Context(), spec)).Solve(t.Context(), opts...))
}

func solveMap(t *testing.T, m pirates.Map) *analysis.Analysis {
	return analysis.Solved(oracle.Must(dst.Solve(t.Context(), oracle.Must(pirates.New(m)))))
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}

func fill(t *testing.T, a *analysis.Analysis, opts explorer.Options) doc.ExplorerData {
	opts.Opening = oracle.Must(query.OpeningOf(a.Solution))
	return oracle.Must(explorer.Data(t.Context(), a.Solution, opts))
}

// unpacked is a part of what the page's scripts read.
type unpacked struct {
	Game, Flags           string
	Names                 []string
	MoveCounts, MoveSteps []int
}

func unpack(t *testing.T, data doc.ExplorerData) (u unpacked) {
	zipped := base64.NewDecoder(base64.URLEncoding, strings.NewReader(data.Packed))
	if err := json.NewDecoder(oracle.Must(gzip.NewReader(zipped))).Decode(&u); err != nil {
		t.Fatal(err)
	}
	return u
}

func TestExplorerStatesItsExtent(t *testing.T) {
	a := solve(t, "tictactoe")
	for room, want := range map[int]string{
		0: "the whole game: 5,478 islands", 5478: "the whole game",
		5477: "a part of the game", 1: "10 islands of 5,478",
	} {
		data := fill(t, a, explorer.Options{Islands: room})
		mustHold(t, data.Extent, want)
		if data != fill(t, a, explorer.Options{Islands: room}) {
			t.Errorf("two explorers with room for %d islands differ", room)
		}
	}
}

func TestAnIslandIsPackedWithAllItsMovesOrNone(t *testing.T) {
	a := analysis.Solved(oracle.Must(dst.Solve(t.Context(), oracle.Edges("a b", "b c", "c d", "c e"))))
	for room, want := range map[int]string{
		5: "a>b b>c c>d c>e",
		4: "a>b b>c c?", // there is room for only one of c's two
	} {
		u := unpack(t, fill(t, a, explorer.Options{Islands: room}))
		board := func(number int) string { return u.Names[number][:1] }
		var got []string
		steps, to := u.MoveSteps, 0
		for from, count := range u.MoveCounts {
			if count < 0 {
				got = append(got, board(from)+"?")
				continue
			}
			for _, step := range steps[:count] {
				to += step
				got = append(got, board(from)+">"+board(to))
			}
			steps = steps[count:]
		}
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("room for %d: got %v, want %s", room, got, want)
		}
	}
}

func TestTheCommandAtTheEdgeRepeatsTheSettings(t *testing.T) {
	a := solve(t, "cruzados", dst.WithZ(dst.ZMin), dst.WithIDs(dst.SpanishIDs))
	if u := unpack(t, fill(t, a, explorer.Options{Game: "cruzados"})); u.Flags != " --z min --ids es" {
		t.Errorf("the flags are %q", u.Flags)
	}
	if u := unpack(t, fill(t, a, explorer.Options{})); u.Game+u.Flags != "" {
		t.Errorf("a report from Go has the command %q", u.Game+u.Flags)
	}
}
