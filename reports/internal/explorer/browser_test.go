package explorer_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/testutil/browser"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
	"github.com/crab/crab/reports"
)

func TestExplorerInChromium(t *testing.T) {
	slow.Skip(t)
	browser := browser.Start(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"play": explorerPlays, "table": explorerTable, "diagram": explorerDiagram, "symmetry": explorerSymmetry,
		"drops and edge": explorerDropsAndEdge, "from and to": explorerFromAndTo, "extra turn": explorerExtraTurn,
		"names": explorerNames, "many moves": explorerManyMoves, "many starts": explorerManyStarts,
		"clicks": explorerClicks, "choices": explorerChoices, "released templates": explorerReleasedTemplates,
	} {
		t.Run(name, func(t *testing.T) { test(browser, t) })
	}
}

func explorerPlays(browser context.Context, t *testing.T) {
	a := solve(t, "tictactoe")
	after := func(moves string) dst.Island[dst.Board] { return oracle.Must(a.Play(moves)) }
	p := openReport(browser, t, a, reports.Options{}, "")
	p.wantAt(oracle.Must(a.Start()))
	p.wantTexts(".choices td:last-child", p.texts("#moves td:last-child")...)
	p.clickCells("b2")
	p.wantAt(after("b2"))
	// Against the centre, the corners draw and the sides lose.
	corners := slices.Repeat([]string{"best"}, 4)
	sides := slices.Repeat([]string{"mistake: loses a drawn game"}, 4)
	p.wantTexts(".choices td:last-child", slices.Concat(corners, sides)...)
	p.clickCells("b3")
	p.do(chromedp.KeyEvent(kb.ArrowLeft))
	p.wantAt(after("b2"))
	p.click("[data-action=forward]")
	p.wantAt(after("b2 b3"))
	link := evaluate[string](p, `document.querySelector(".permalink").hash`)
	for i, m := range oracle.Must(after("b2 b3").BestLine(0)).Moves {
		// Once in the list, the focus stays on the best move.
		p.do(chromedp.KeyEvent([]string{"b", kb.ArrowDown + kb.Enter, kb.Enter, "b"}[min(i, 3)]))
		p.wantAt(m.To)
	}
	mustHold(t, p.texts(".standing")[0], "White has won")
	p.do(chromedp.KeyEvent(kb.Home))
	p.wantAt(oracle.Must(a.Start()))
	p.travel("back")
	mustHold(t, p.texts(".standing")[0], "White has won")

	p = openReport(browser, t, a, reports.Options{}, link)
	p.wantAt(after("b2 b3"))
	p.click("#line .board:nth-child(3)")
	p.wantAt(oracle.Must(a.BestLine(0)).Moves[1].To)
	p.travel("back")
	p.wantAt(after("b2 b3"))
}

func explorerTable(browser context.Context, t *testing.T) {
	a := solve(t, "tictactoe")
	p := openReport(browser, t, a, reports.Options{}, "")
	mustHold(t, p.texts("#table .note")[0], "Rows 1 to 50 of 5,478.")
	p.click("#table th:nth-child(9) button")
	p.click("#table th:nth-child(9) button")
	// One position has 9 moves, and the 9 after it have 8.
	p.wantTexts("#table tr:nth-child(-n+11) td:nth-child(9)", strings.Split("98888888887", "")...)
	p.click("#table .controls button:last-child")
	mustHold(t, p.texts("#table .note")[0], "Rows 51 to 100")
	matching := 0
	for at, err := range a.Islands() {
		if oracle.Must(at, err).Label.String() == "P6" {
			matching++
		}
	}
	p.do(chromedp.SendKeys(chromedp.CSS("#table input"), "p6"))
	mustHold(t, p.texts("#table .note")[0], fmt.Sprintf("of %d that match", matching))
	p.wantTexts("#table .badge", slices.Repeat([]string{"P6"}, min(matching, 50))...)
	p.click("#table td a")
	p.wantAt(oracle.Must(a.Find(p.texts("#table td:nth-child(3)")[0])))

	p = openReport(browser, t, a, reports.Options{Sections: []string{"table"}}, "")
	p.click("#table th:nth-child(9) button")
	p.wantTexts("#table tr:first-child td:nth-child(9)", "6")
}

func explorerDiagram(browser context.Context, t *testing.T) {
	a := solve(t, "cruzados")
	p := openReport(browser, t, a, reports.Options{}, "")
	box := func() []float64 {
		return evaluate[[]float64](p, `{
			const r = document.querySelector(".sheet").getBoundingClientRect();
			[r.x, r.width] }`)
	}
	fitted := box()
	p.click("#diagram .controls button")
	zoomed := box()
	y := evaluate[float64](p, `{
		const f = document.querySelector(".zoomable");
		f.scrollIntoView();
		f.getBoundingClientRect().y + 100 }`)
	p.do(chromedp.DragAndDropXY(600, y, 500, y))
	if dragged := box(); zoomed[1] < 1.4*fitted[1] || dragged[0] > zoomed[0]-50 {
		t.Errorf("x and width are %v at first, %v when zoomed and %v when dragged", fitted, zoomed, dragged)
	}
	const wheel = `document.querySelector(".sheet").dispatchEvent(
		new WheelEvent("wheel", {deltaY: 9, bubbles: true, cancelable: true, ctrlKey: %v}))`
	if !evaluate[bool](p, fmt.Sprintf(wheel, false)) || evaluate[bool](p, fmt.Sprintf(wheel, true)) {
		t.Error("the diagram must take the wheel with Ctrl, and only then")
	}
	p.click("#diagram .controls button:nth-child(3)")
	next := oracle.Must(a.Moves())[0].To
	p.click(`.node[data-key="` + next.ID() + `"]`)
	p.wantAt(next)
}

func explorerSymmetry(browser context.Context, t *testing.T) {
	a := solve(t, "tictactoe", dst.WithSymmetry())
	p := openReport(browser, t, a, reports.Options{}, "")
	mustHold(t, p.texts("#table .note")[0], "of 765.")
	p.clickCells("c1", "c2")
	p.wantAt(oracle.Must(a.Play("c1 c2")))
	link := evaluate[string](p, "location.hash")
	openReport(browser, t, a, reports.Options{}, link).wantAt(oracle.Must(a.Play("c1 c2")))
}

func explorerDropsAndEdge(browser context.Context, t *testing.T) {
	a := solve(t, "connect4:cols=4,rows=3,k=3",
		dst.WithZ(dst.ZMin), dst.WithWeights(dst.Weights{A: 0.5, B: 2, C: 9}), dst.WithIDs(dst.SpanishIDs))
	p := openReport(browser, t, a, reports.Options{ExplorerIslands: 300, Command: "crab report"}, "")
	p.clickCells("b3", "b3")
	p.wantAt(oracle.Must(a.Play("2 2")))
	p.click("[data-action=start]")
	for _, m := range oracle.Must(a.BestLine(0)).Moves {
		p.click("[data-action=best]")
		p.wantAt(m.To)
	}
	edge := evaluate[string](p, `{
		const turn = () => document.querySelector("#table .controls button:last-child").click();
		const find = () => [...document.querySelectorAll("#table tbody tr")]
			.find(row => row.cells[8].textContent === "");
		for (let i = 0; i < 6 && !find(); i++) turn();
		find().querySelector("a").click();
		find().cells[2].textContent }`)
	mustHold(t, p.texts(".choices")[0], "edge",
		"crab report "+a.Name+" --position "+edge+" --z min --weights 0.5,2,9 --ids es -o")
}

func explorerFromAndTo(browser context.Context, t *testing.T) {
	a := solve(t, "cruzados")
	p := openReport(browser, t, a, reports.Options{}, "")
	p.clickCells("a1")
	p.wantAt(oracle.Must(a.Start()))
	p.clickCells("b2")
	p.wantAt(oracle.Must(a.Find(".x/.o black")))
}

// Every move of a position is played by each of its ways of clicks.
func explorerClicks(browser context.Context, t *testing.T) {
	for spec, moves := range map[string]string{
		"hex": "", "achi": "b2 a1 b1 b3 a2 c2 a3 c1 b2-c3", "dots": "a1-a2", "domineering:cols=3,rows=3": "",
		"octal:heap=5": "", "nim:heaps=2+3": "", "kalah:pits=2,seeds=2": "", "quixo:size=3": "a1-a3 c1-a1",
		"fingers:base=4": "1+1",
	} {
		a := oracle.Must(oracle.Must(catalog.Open(t.Context(), spec)).SolveAt(t.Context(), "", moves))
		p := openReport(browser, t, a, reports.Options{Sections: []string{"explorer", "table"}}, "")
		for _, m := range oracle.Must(a.Moves()) {
			for _, way := range m.Clicks() {
				p.clickCells(way...)
				p.wantTexts(".position p:first-of-type", "Island "+m.To.ID()+": "+m.To.Name())
				p.click("[data-action=start]")
			}
		}
	}
}

func explorerChoices(browser context.Context, t *testing.T) {
	a := solve(t, "nim:heaps=40")
	p := openReport(browser, t, a, reports.Options{}, "")
	p.wantTexts(".keypad button")
	p.clickCells("a")
	p.wantTexts(".keypad button", "1 ", "2 ", "3 ", "4 ", "5 P2", "6 P2", "7 P2", "8 P2", "9 P2")
	p.click(".keypad button:nth-child(3)")
	p.click(".keypad button:last-child")
	p.wantAt(oracle.Must(a.Play("a3")))
}

// A user may have kept all the templates of a release, or only its style sheet and its HTML.
func explorerReleasedTemplates(browser context.Context, t *testing.T) {
	const released = "../../../compat/testdata/templates/0.1.0"
	a := solve(t, "tictactoe")
	p := openReport(browser, t, a, reports.Options{Templates: released}, "")
	p.clickCells("1,1")
	p.wantAt(oracle.Must(a.Play("b2")))
	hex := solve(t, "hex")
	openReport(browser, t, hex, reports.Options{Templates: released}, "").wantAt(oracle.Must(hex.Start()))

	withoutScripts := t.TempDir()
	if err := os.CopyFS(withoutScripts, os.DirFS(released)); err != nil {
		t.Fatal(err)
	}
	for _, script := range oracle.Must(filepath.Glob(filepath.Join(withoutScripts, "*.js"))) {
		if err := os.Remove(script); err != nil {
			t.Fatal(err)
		}
	}
	p = openReport(browser, t, a, reports.Options{Templates: withoutScripts}, "")
	p.clickCells("b2")
	p.wantAt(oracle.Must(a.Play("b2")))
}

func explorerExtraTurn(browser context.Context, t *testing.T) {
	a := solve(t, "kalah:pits=2,seeds=2")
	p := openReport(browser, t, a, reports.Options{}, "")
	p.wantTexts(".choices td:nth-child(3)", p.texts("#moves td:nth-child(4)")...)
	moves := oracle.Must(a.Moves())
	again := slices.IndexFunc(moves, func(m dst.Move[dst.Board]) bool { return m.Again })
	p.click(fmt.Sprintf(".choices tbody tr:nth-child(%d)", again+1))
	p.wantAt(moves[again].To)
	mustHold(t, p.texts(".standing")[0], "White moves again")
}

func explorerNames(browser context.Context, t *testing.T) {
	names := []string{"先手", "🦀", `a<b&"c"`, "</script>", "<!--", "<img src=x>"}
	var m pirates.Map
	for i := range names[1:] {
		m.Bridges = append(m.Bridges, pirates.Bridge{From: names[i], To: names[i+1]})
	}
	a := solveMap(t, m)
	p := openReport(browser, t, a, reports.Options{}, "")
	for i, step := range oracle.Must(a.BestLine(0)).Moves {
		p.click(".choices button")
		p.wantAt(step.To)
		mustHold(t, p.texts(".position code")[0], names[i+1])
	}
	p.wantTexts("img")
}

func explorerManyMoves(browser context.Context, t *testing.T) {
	var m pirates.Map
	for i := range 3000 {
		m.Bridges = append(m.Bridges, pirates.Bridge{From: "hub", To: strconv.Itoa(i)})
	}
	p := openReport(browser, t, solveMap(t, m), reports.Options{}, "")
	p.click(".choices .more")
	p.wantTexts(".choices .more", "These are the best 400 of 3,000 moves. Show more")
}

func explorerManyStarts(browser context.Context, t *testing.T) {
	a := solveMap(t, pirates.Map{
		Bridges: []pirates.Bridge{{From: "a", To: "c"}, {From: "b", To: "d"}},
		Starts:  []games.Position[string]{{Board: "a"}, {Board: "b"}},
	})
	p := openReport(browser, t, a, reports.Options{}, "")
	mustHold(t, p.texts(".explorer")[0], "many starts", "the whole game: 4 islands")
	p.click("#table tr:nth-child(2) a")
	p.wantAt(oracle.Must(a.Find(p.texts("#table td:nth-child(2)")[1])))
}
