//go:build linux || darwin

package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/crab/crab/internal/testutil/slow"
	"github.com/crab/crab/kernel/internal/cells"
	"github.com/crab/crab/kernel/internal/eval"
)

// transcript is all that a cell shows, as text.
type transcript struct {
	mu     sync.Mutex
	text   strings.Builder
	inputs []string
	// onText, if set, is called with each piece of a stream.
	onText func(string)
}

func (t *transcript) Stream(_, text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.text.WriteString(text); t.onText != nil {
		t.onText(text)
	}
}

func (t *transcript) show(prefix string, data eval.Data) {
	var text string
	_ = json.Unmarshal(data.Content["text/plain"], &text)
	if data.ID == "" { // and not a progress bar
		t.Stream("", prefix+text+"\n")
	}
}

func (t *transcript) Display(data eval.Data, _ bool) { t.show("display: ", data) }
func (t *transcript) Result(data eval.Data)          { t.show("", data) }
func (t *transcript) Clear(bool)                     { t.Stream("", "clear\n") }

func (t *transcript) Input(context.Context, string) (line string, err error) {
	if len(t.inputs) == 0 {
		return "", io.EOF
	}
	line, t.inputs = t.inputs[0], t.inputs[1:]
	return line, nil
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(t.text.String())
}

type notebook struct {
	eval.Engine
	count int
}

func open(t testing.TB, dir string) *notebook {
	if testing.Short() {
		t.Skip("compiles cells")
	}
	n := &notebook{Engine: New(Options{Dir: dir})}
	t.Cleanup(func() {
		if err := n.Close(); err != nil {
			t.Error(err)
		}
	})
	return n
}

// run interrupts the cell once it has printed "waiting".
func (n *notebook) run(code string, inputs ...string) string {
	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	out := &transcript{inputs: inputs, onText: func(text string) {
		if strings.Contains(text, "waiting") {
			interrupt()
		}
	}}
	n.count++
	if failure := n.Execute(ctx, eval.Cell{Code: code, Count: n.count}, out); failure != nil {
		out.Stream("", failure.Name+": "+strings.Join(failure.Trace, "\n"))
	}
	return out.String()
}

// Each file of testdata is a notebook. Its parts are cells, each with what it
// must show after a line "=>", where … stands for any text; or files beside it.
func TestNotebooks(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			if filepath.Base(file) == "modules.txtar" {
				slow.Skip(t)
			}
			t.Parallel()
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			n := open(t, dir)
			for _, part := range archive.Files {
				if path := filepath.Join(dir, part.Name); part.Name != "cell" {
					if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, part.Data, 0o644) != nil {
						t.Fatal("cannot write", path)
					}
					continue
				}
				code, want, _ := strings.Cut(string(part.Data), "\n=>")
				pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", ".*") + "$"
				if got := n.run(code, "Ada", "7"); !regexp.MustCompile(pattern).MatchString(got) || strings.Contains(got, "ʽ") {
					t.Errorf("In[%d]:\n%s\ngot:\n%.2000s\nwant:%s", n.count, code, got, want)
				}
			}
		})
	}
}

func TestCompletionAndInspection(t *testing.T) {
	t.Parallel()
	n := open(t, t.TempDir())
	n.run("// heap is a pile.\ntype heap struct{ stones, steps int }\nfunc (h heap) stack() {}\nhoard := heap{}")
	for code, want := range map[string]string{
		"hoa|":                                    "hoard",
		"hoard.st|":                               "stack steps stones",
		"fmt.Println(strings.ToU|":                "ToUpper ToUpperSpecial",
		"func f(mine heap) {\n\tmine.sto|":        "stones",
		"for lap := range 3 { print(la|p) }":      "lap",
		"s, _ := dst.Solve[int](ctx, nil)\ns.Be|": "BestLine",
		`import "encoding/cs|`:                    "encoding/csv",
		"%wh|":                                    "%who",
	} {
		cursor := strings.Index(code, "|")
		if got := n.Complete(t.Context(), strings.Replace(code, "|", "", 1), cursor); !slices.Equal(got.Matches, strings.Fields(want)) {
			t.Errorf("%s: got %v", code, got)
		}
	}
	for code, want := range map[string]string{
		"hea|p":                     "heap is a pile.",
		"hoard|":                    "var hoard heap",
		"dst.Solve(ctx, |":          "Solve labels every island",
		"dst.Verdict{}.Endle|ss":    "no tie can be reached",
		"new(strings.Builder).Le|n": "number of accumulated bytes",
		"le|n":                      "returns the length",
		"dst|":                      "retrograde analysis",
	} {
		if got := n.Inspect(t.Context(), strings.Replace(code, "|", "", 1), strings.Index(code, "|")); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", code, got)
		}
	}
	for code, want := range map[string]eval.Readiness{
		"x := 1": eval.Complete, "": eval.Complete, "%who": eval.Complete, "func f() {": eval.Incomplete, "x := 1 +": eval.Incomplete,
		"s := `a": eval.Incomplete, "x := := 1": eval.Invalid, "}": eval.Invalid,
	} {
		if got := n.Readiness(code); got != want {
			t.Errorf("%q is %s", code, got)
		}
	}
}

func TestMissingToolsNameTheFix(t *testing.T) {
	t.Setenv("CC", "no-such-compiler")
	if got := open(t, t.TempDir()).run("1"); !strings.Contains(got, "install gcc or clang") {
		t.Error(got)
	}
	t.Setenv("PATH", "")
	t.Setenv("GOROOT", "")
	t.Setenv("CRAB_GO", "")
	if got := open(t, t.TempDir()).run("1"); !strings.Contains(got, "install Go") {
		t.Error(got)
	}
}

func TestKernelsTakeTurnsToCompile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "launcher")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	done := takeTurn(t.Context(), file)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if takeTurn(ctx, file)(); ctx.Err() == nil {
		t.Error("a second kernel did not wait")
	}
	done()
	ctx, cancel = context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if takeTurn(ctx, file)(); ctx.Err() != nil {
		t.Error("the turn was not handed on")
	}
}

func FuzzReadiness(f *testing.F) {
	for _, seed := range []string{"func (", "func (r T) m(", "type", "import (\n\"a", "!", "%time", "package", "const ()", "}{", "func init", "/*"} {
		f.Add(seed)
	}
	e := &engine{state: &state{session: cells.NewSession(nil)}}
	f.Fuzz(func(t *testing.T, code string) {
		if e.Readiness(code) == "" {
			t.Error("no answer")
		}
	})
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

func (n *notebook) timed(b *testing.B, runs int, code string) float64 {
	times := make([]time.Duration, runs)
	for i := range times {
		began := time.Now()
		if got := n.run(strings.ReplaceAll(code, "#", fmt.Sprint(n.count))); strings.Contains(got, "Error") {
			b.Fatal(got)
		}
		times[i] = time.Since(began)
	}
	return median(times)
}

const raceGame = `
type board struct{ a, b, c int16 }
type race struct{ size int16 }
func (r race) Start() board { return board{r.size, r.size, r.size} }
func (race) Result(board, games.Player) games.Result { return games.Ongoing }
func (race) Moves(at board, _ games.Player, buf []board) []board {
	for take := int16(1); take <= 2; take++ {
		for _, next := range [...]board{{at.a - take, at.b, at.c}, {at.a, at.b - take, at.c}, {at.a, at.b, at.c - take}} {
			if min(next.a, next.b, next.c) >= 0 {
				buf = append(buf, next)
			}
		}
	}
	return buf
}`

// BenchmarkCells reports the median seconds of warm cells, early and late in a notebook.
func BenchmarkCells(b *testing.B) {
	n := open(b, b.TempDir())
	n.run(raceGame)
	b.ReportMetric(n.timed(b, 15, "x# := # + 1\nx#"), "s/trivial")
	b.ReportMetric(n.timed(b, 9, "s#, _ := dst.Solve(ctx, race{3})\ns#.Label()"), "s/dst")
	n.timed(b, 192-n.count, "x# := # + 1\nx#")
	b.ReportMetric(n.timed(b, 15, "x# := # + 1\nx#"), "s/cell-200")
}

// BenchmarkSolveInACell compares the best of several solves with the same in a program.
func BenchmarkSolveInACell(b *testing.B) {
	const solve = `s, _ := dst.Solve(context.Background(), race{100}); fmt.Print(s.Effort().Time.Seconds())`
	n := open(b, b.TempDir())
	n.run(raceGame)
	workspace := n.Engine.(*engine).current().workspace
	program := fmt.Sprintf("package main\nimport (\"context\"; \"fmt\"; %q; %q)\n%s\nfunc main() { %s }",
		"github.com/crab/crab/dst", "github.com/crab/crab/games", raceGame, solve)
	if err := os.WriteFile(filepath.Join(workspace.Dir, "main.go"), []byte(program), 0o600); err != nil {
		b.Fatal(err)
	}
	best := [2]float64{1e9, 1e9}
	for range 5 {
		out, err := workspace.Go(b.Context(), "run", "main.go")
		for i, text := range []string{string(out), n.run(solve)} {
			var seconds float64
			if _, bad := fmt.Sscan(text, &seconds); bad != nil || err != nil {
				b.Fatal(text, err)
			}
			best[i] = min(best[i], seconds)
		}
	}
	b.ReportMetric(best[1]/best[0], "cell/program")
}

// BenchmarkInterrupt reports the slowest of the ways to be interrupted, in seconds.
func BenchmarkInterrupt(b *testing.B) {
	n, slowest := open(b, b.TempDir()), time.Duration(0)
	for _, code := range []string{"for {}", "time.Sleep(time.Hour)", "g, _ := connect4.New(connect4.Options{}); dst.Solve(ctx, g)"} {
		ctx, interrupt := context.WithCancel(b.Context())
		began := make(chan time.Time, 1)
		out := &transcript{onText: func(string) {
			time.AfterFunc(2*time.Second, func() { began <- time.Now(); interrupt() })
		}}
		n.Execute(ctx, eval.Cell{Code: "fmt.Print(1); " + code}, out)
		slowest = max(slowest, time.Since(<-began))
		interrupt()
	}
	b.ReportMetric(slowest.Seconds(), "s/interrupt")
}
