//go:build linux || darwin

package evaluator

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crab/crab/kernel/internal/eval"
)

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
		a, b, c := at.a, at.b, at.c
		for _, next := range [...]board{{a - take, b, c}, {a, b - take, c}, {a, b, c - take}} {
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
	workspace := n.Evaluator.(*evaluator).builder.Load().workspace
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
	n := open(b, b.TempDir())
	var slowest time.Duration
	const solve = "g, _ := connect4.New(connect4.Options{}); dst.Solve(ctx, g)"
	for _, code := range []string{"for {}", "time.Sleep(time.Hour)", solve} {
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
