package reports_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/gamekit/textgrid"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
	"github.com/crab/crab/reports"
)

func squeezed(d *reports.Document) string { return strings.Join(strings.Fields(d.String()), " ") }

func TestBalance(t *testing.T) {
	// Random tic-tac-toe is known to go 737, 363 and 160 in 1,260.
	for _, opts := range [][]dst.Option{nil, {dst.WithSymmetry()}} {
		mustHold(t, squeezed(oracle.Must(reports.Balance(t.Context(), solve(t, "tictactoe", opts...)))),
			"Both at random 58.5% 28.8% 12.7% 7.6", "9 of 9 keep the outcome", "The figures are exact")
	}
	// At s the mover wins or hands the same choice over: 1/2 + 1/8 + … = 2/3, in 2 plies on average.
	loop := analysis.Solved(oracle.Must(dst.Solve(t.Context(), oracle.Edges("s s", "s t"))))
	mustHold(t, squeezed(oracle.Must(reports.Balance(t.Context(), loop))), "Both at random 66.7% 33.3% 0.0% 2.0", "1 of 2 keep")
	endless := analysis.Solved(oracle.Must(dst.Solve(t.Context(), oracle.Edges("a b", "b a"))))
	mustHold(t, squeezed(oracle.Must(reports.Balance(t.Context(), endless))), "Both at random 0.0% 0.0% 0.0% 100.0% –")
}

// To reach an end 500 steps away within 1,000 plies has a chance below 1e-50.
func TestNoMeanLengthWhereNoGameEndsInSight(t *testing.T) {
	m := pirates.Map{Start: "500"}
	for n := 1; n < 2000; n++ {
		from := strconv.Itoa(n)
		for _, to := range []int{n - 1, n + 1} {
			m.Bridges = append(m.Bridges, pirates.Bridge{From: from, To: strconv.Itoa(to)})
		}
	}
	figures := oracle.Must(reports.Balance(t.Context(), solveMap(t, m)))
	mustHold(t, squeezed(figures), "Both at random 0.0% <0.1% 0.0% 100.0% –")
}

// Every game lasts 900 plies, and costs more to look up than an estimate may spend.
func TestALongWideGameIsPlayedToItsEnd(t *testing.T) {
	slow.Skip(t)
	a := analysis.Solved(oracle.Must(dst.Solve(t.Context(), ladder{})))
	mustHold(t, squeezed(oracle.Must(reports.Balance(t.Context(), a))), "Both at random 0.0% 100.0% 0.0% 900.0")
}

// ladder is 900 rungs. They have one island and 1,500 in turn, and each island leads to all of the next rung.
type ladder struct{}

func (ladder) Start() [2]int                            { return [2]int{} }
func (ladder) Result([2]int, games.Player) games.Result { return games.Ongoing }

func (ladder) Moves(at [2]int, _ games.Player, buf [][2]int) [][2]int {
	width := 1
	if at[0]%2 == 0 {
		width = 1500
	}
	for i := 0; i < width && at[0] < 900; i++ {
		buf = append(buf, [2]int{at[0] + 1, i})
	}
	return buf
}

func TestFindings(t *testing.T) {
	// By distance these are the counts of G1, P2, G3, P4, G5 and P6.
	text := written(t, oracle.Must(reports.Findings(t.Context(), solve(t, "tictactoe"))), reports.Text)
	_, byDistance, _ := strings.Cut(text, "Plies to the end")
	for plies, want := range []int{942, 2358, 508, 356, 124, 122} {
		var at, white, black int
		line := strings.ReplaceAll(strings.Split(byDistance, "\n")[2+plies], ",", "")
		if _, err := fmt.Sscan(line, &at, &white, &black); err != nil || at != plies || white+black != want {
			t.Errorf("got %q, want %d islands", line, want)
		}
	}
	s := oracle.Solve(oracle.Must(pirates.New(oracle.RandomMap(11, true))), false, oracle.RandomMap(11, true).Starts...)
	choices, narrow := 0, 0
	for _, p := range s.Islands {
		if label := s.Labels[p]; label.Kind != 'G' && len(s.Next[p]) > 1 {
			if choices++; len(s.Indexes(p, map[byte]byte{'P': 'G', 'T': 'T'}[label.Kind])) == 1 {
				narrow++
			}
		}
	}
	mustHold(t, squeezed(oracle.Must(reports.Findings(t.Context(), solveMap(t, oracle.RandomMap(11, true))))),
		fmt.Sprintf("Of the %d islands where the player to move has a choice and is not lost, %d (", choices, narrow))
}

func TestCompare(t *testing.T) {
	specs := oracle.Must(catalog.Expand("nim:heaps=1..2+1,misere=false,true"))
	if want := "nim:heaps=1+1,misere=false nim:heaps=1+1,misere=true nim:heaps=2+1,misere=false nim:heaps=2+1,misere=true"; strings.Join(specs, " ") != want {
		t.Fatalf("got %v", specs)
	}
	var solved []*analysis.Analysis
	for _, spec := range append(specs, "tictactoe") {
		solved = append(solved, solve(t, spec))
	}
	d := oracle.Must(reports.Compare(t.Context(), solved, reports.Options{}))
	var results []string
	for _, row := range oracle.Must(csv.NewReader(strings.NewReader(written(t, d, reports.CSV))).ReadAll())[1:] {
		results = append(results, row[2])
	}
	if !slices.Equal(results, []string{"black", "white", "white", "white", "draw"}) {
		t.Errorf("got %v", results)
	}
	mustHold(t, written(t, d, reports.HTML), "<svg", "5,478", "agree", "all lose", "9 of 9")
	for _, bad := range []string{"fingers:base=9..2", "fingers:base=2..", "mnk:cols=1..99,rows=1..99"} {
		if _, err := catalog.Expand(bad); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func TestDiagramControls(t *testing.T) {
	a := solve(t, "tictactoe")
	for _, c := range []struct {
		opts  reports.DiagramOptions
		nodes int
	}{
		{reports.DiagramOptions{Depth: 1}, 10},
		{reports.DiagramOptions{Depth: 2, Fold: true}, 1 + 3 + 12},
		{reports.DiagramOptions{MaxIslands: 7, Direction: "right"}, 7},
		{reports.DiagramOptions{Root: "xx./oo./xo.", BestOnly: true}, 2},
	} {
		if got := strings.Count(written(t, oracle.Must(reports.Diagram(t.Context(), a, c.opts)), reports.SVG), `class="node"`); got != c.nodes {
			t.Errorf("%+v: %d islands, want %d", c.opts, got, c.nodes)
		}
	}
}

func TestOptionsAndStableBytes(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "blocks.html"), []byte(`{{define "verdict"}}<aside>{{.Headline}}</aside>{{end}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	page := written(t, oracle.Must(reports.Report(t.Context(), solve(t, "cruzados"),
		reports.Options{Title: "Mine & yours", Sections: []string{"totals", "verdict"}, Templates: dir})), reports.HTML)
	if mustHold(t, page, "<h1>Mine &amp; yours", "<aside>A draw", "Totals"); strings.Contains(page, "Cross-check") {
		t.Error("a section that was not asked for is there")
	}
	var pages []string
	for workers := range 2 {
		report := oracle.Must(reports.Report(t.Context(), solve(t, slow.Choose("kalah:seeds=2", "kalah"), dst.WithWorkers(1+3*workers)), reports.Options{NoTimings: true}))
		pages = append(pages, written(t, report, reports.HTML)+written(t, report, reports.Markdown))
	}
	if pages[0] != pages[1] {
		t.Error("two runs differ")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	names := []string{"先手", "ход", "♔", "🦀", `a<b&"c"`, "</script>", "a|b", "=1+1", "bxc3", "Bxc3", "\x1b[31mred"}
	var m pirates.Map
	for _, name := range names {
		m.Bridges = append(m.Bridges, pirates.Bridge{From: "start", To: name})
	}
	a := solveMap(t, m)
	names[len(names)-1] = `\x1b[31mred`
	report := oracle.Must(reports.Report(t.Context(), a, reports.Options{}))
	mustHold(t, written(t, report, reports.Text), names...)
	mustHold(t, written(t, report, reports.Markdown), "先手", `a&lt;b&amp;"c"`, "&lt;/script&gt;", `| a\|b`, "=1+1")
	page := written(t, report, reports.HTML)
	if mustHold(t, page, "先手", "a&lt;b&amp;&#34;c&#34;", "&lt;/script&gt;"); strings.Count(page, "</script>") != strings.Count(page, "<script") {
		t.Error("a name closes a script")
	}
	texts := svgTexts(t, written(t, oracle.Must(reports.Diagram(t.Context(), a, reports.DiagramOptions{})), reports.SVG))
	table := written(t, oracle.Must(reports.Table(t.Context(), a, reports.TableOptions{Bridges: true})), reports.CSV)
	for i, row := range oracle.Must(csv.NewReader(strings.NewReader(table)).ReadAll())[1:] {
		if want := strings.Replace(names[i], "=", "'=", 1); row[2] != want || !slices.Contains(texts, names[i]) {
			t.Errorf("%s is %q in CSV, or is not in the SVG", names[i], row[2])
		}
		if to, err := a.Play(row[2]); i < len(names)-1 && (err != nil || to.Board != names[i]) {
			t.Errorf("%s cannot be typed back: %v", row[2], err)
		}
	}
	if got := textgrid.Picture(games.Grid("先.", "x🦀")); got != "先  .\n x 🦀" {
		t.Errorf("the board does not line up:\n%s", got)
	}
}
