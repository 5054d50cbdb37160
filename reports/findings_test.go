package reports_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
	"github.com/crab/crab/reports"
)

// oneLine is the document's text with single spaces.
func oneLine(d *reports.Document) string { return strings.Join(strings.Fields(d.String()), " ") }

func TestBalance(t *testing.T) {
	// Random tic-tac-toe is known to go 737, 363 and 160 in 1,260.
	mustHold(t, oneLine(oracle.Must(reports.Balance(t.Context(), solve(t, "tictactoe")))),
		"Both at random 58.5% 28.8% 12.7% 7.6", "9 of 9 keep the outcome", "The figures are exact")
	loop := oracle.Must(dst.Solve(t.Context(), oracle.Edges("s s", "s t")))
	mustHold(t, oneLine(oracle.Must(reports.Balance(t.Context(), loop))), "1 of 2 keep")
	endless := oracle.Must(dst.Solve(t.Context(), oracle.Edges("a b", "b a")))
	mustHold(t, oneLine(oracle.Must(reports.Balance(t.Context(), endless))), "Both at random 0.0% 0.0% 0.0% 100.0% –")
}

func TestFindings(t *testing.T) {
	// Both moves from s end the game, and only one of them as a win.
	m := oracle.Must(pirates.ReadDOT(strings.NewReader("digraph { s -> won; s -> tie; tie [result=draw] }")))
	mustHold(t, oneLine(oracle.Must(reports.Findings(t.Context(), solveMap(t, m)))),
		"Plies to the end, with best play",
		"Of the 1 island where the player to move has a choice and is not lost, 1 (",
		"of White's 2 moves, only won wins")
}

func TestCompare(t *testing.T) {
	specs := oracle.Must(catalog.Expand("nim:heaps=1..2+1,misere=false,true"))
	want := []string{
		"nim:heaps=1+1,misere=false", "nim:heaps=1+1,misere=true",
		"nim:heaps=2+1,misere=false", "nim:heaps=2+1,misere=true",
	}
	if !slices.Equal(specs, want) {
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

func TestOptionsAndStableBytes(t *testing.T) {
	dir := t.TempDir()
	const blocks = `{{define "verdict"}}<aside>{{.Headline}}</aside>{{end}}`
	if err := os.WriteFile(filepath.Join(dir, "blocks.html"), []byte(blocks), 0o600); err != nil {
		t.Fatal(err)
	}
	page := written(t, oracle.Must(reports.Report(t.Context(), solve(t, "cruzados"),
		reports.Options{Title: "Mine & yours", Sections: []string{"totals", "verdict"}, Templates: dir})), reports.HTML)
	mustHold(t, page, "<h1>Mine &amp; yours", "<aside>A draw", "Totals")
	if strings.Contains(page, "Cross-check") {
		t.Error("a section that was not asked for is there")
	}
	var pages []string
	for _, workers := range []int{1, 4} {
		solved := solve(t, slow.Choose("kalah:seeds=2", "kalah"), dst.WithWorkers(workers))
		report := oracle.Must(reports.Report(t.Context(), solved, reports.Options{NoTimings: true}))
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
	mustHold(t, page, "先手", "a&lt;b&amp;&#34;c&#34;", "&lt;/script&gt;")
	if strings.Count(page, "</script>") != strings.Count(page, "<script") {
		t.Error("a name closes a script")
	}
	diagram := oracle.Must(reports.Diagram(t.Context(), a, reports.DiagramOptions{}))
	texts := svgTexts(t, written(t, diagram, reports.SVG))
	table := written(t, oracle.Must(reports.Table(t.Context(), a, reports.TableOptions{Bridges: true})), reports.CSV)
	for i, row := range oracle.Must(csv.NewReader(strings.NewReader(table)).ReadAll())[1:] {
		if want := strings.Replace(names[i], "=", "'=", 1); row[2] != want || !slices.Contains(texts, names[i]) {
			t.Errorf("%s is %q in CSV, or is not in the SVG", names[i], row[2])
		}
		if to, err := a.Play(row[2]); i < len(names)-1 && (err != nil || to.Board != names[i]) {
			t.Errorf("%s cannot be typed back: %v", row[2], err)
		}
	}
}
