package explorer_test

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports"
)

// reportPage is a report open in Chromium. Any error in the console, and any
// request but for the file itself, fails the test.
type reportPage struct {
	t       *testing.T
	ctx     context.Context
	address string
}

func openReport(
	browser context.Context, t *testing.T, a *analysis.Analysis, opts reports.Options, hash string,
) *reportPage {
	t.Helper()
	if opts.Sections == nil {
		opts.Sections = []string{"verdict", "moves", "line", "explorer", "diagram", "table"}
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := reports.Save(t.Context(), path, a, opts); err != nil {
		t.Fatal(err)
	}
	tab, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(tab, time.Minute)
	p := &reportPage{t, ctx, (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()}
	p.do(chromedp.Navigate("about:blank"))
	var listeners sync.WaitGroup
	t.Cleanup(func() { cancel(); closeTab(); listeners.Wait() })
	console := chromedp.Console(ctx)
	requests := chromedp.Events(ctx, network.RequestWillBeSent)
	listeners.Go(func() {
		for message, err := range console {
			if err == nil {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	})
	listeners.Go(func() {
		sawFile := false
		for sent, err := range requests {
			switch {
			case err != nil, strings.HasPrefix(sent.Request.URL, "data:"):
			case sent.Request.URL == p.address:
				sawFile = true
			default:
				t.Errorf("the page asks for %s", sent.Request.URL)
			}
		}
		if !sawFile {
			t.Error("requests went unwatched: not even the file's was seen")
		}
	})
	p.do(chromedp.Navigate(p.address+hash), chromedp.WaitVisible(chromedp.CSS("#table .controls")))
	return p
}

func (p *reportPage) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func (p *reportPage) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *reportPage) clickCells(cells ...string) {
	p.t.Helper()
	for _, cell := range cells {
		p.click(`.position button[data-cell="` + cell + `"]`)
	}
}

func evaluate[T any](p *reportPage, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *reportPage) texts(selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p, "[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent)")
}

func (p *reportPage) wantTexts(selector string, want ...string) {
	p.t.Helper()
	if got := p.texts(selector); strings.Join(got, "\n") != strings.Join(want, "\n") {
		p.t.Fatalf("%s reads %q, want %q", selector, got, want)
	}
}

// travel moves through the browser's history.
func (p *reportPage) travel(method string) {
	p.t.Helper()
	evaluate[bool](p, `new Promise(done => { addEventListener("popstate", () => done(true)); history.`+method+`(); })`)
}

// wantAt compares the explorer with an island of the solution.
func (p *reportPage) wantAt(at dst.Island[dst.Board]) {
	p.t.Helper()
	p.wantTexts(".position p:first-of-type", "Island "+at.ID()+": "+at.Name())
	p.wantTexts(".standing .badge", at.Label.String())
	var names, labels []string
	for _, m := range oracle.Must(at.Moves()) {
		names = append(names, m.Name())
		labels = append(labels, m.To.Label.String())
	}
	p.wantTexts(".choices td:first-child", names...)
	p.wantTexts(".choices .badge", labels...)
}
