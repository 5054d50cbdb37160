package dst_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/dst/zermelo"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/nim"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

// custom is a game made of functions.
type custom[B comparable] struct {
	moves      func(B, []B) []B
	concurrent bool
}

func (custom[B]) Start() (start B)                              { return start }
func (c custom[B]) Moves(b B, _ games.Player, buf []B) []B      { return c.moves(b, buf) }
func (custom[B]) Result(B, games.Player) (ongoing games.Result) { return ongoing }
func (c custom[B]) ConcurrentSafe() bool                        { return c.concurrent }

var endless = custom[int]{moves: func(n int, buf []int) []int { return append(buf, 2*n+1, 2*n+2) }, concurrent: true}

// corridor is endless too, but random play cannot show that, so a solve goes on until it is stopped.
var corridor = custom[int]{moves: func(n int, buf []int) []int { return append(buf, n+1, n+2) }, concurrent: true}

func TestDeepGame(t *testing.T) {
	stones := slow.Choose(50_000, 5_000_000)
	game := oracle.Must(nim.New(nim.Options{Heaps: []int{stones}, Take: 2}))
	// White takes 2, and then answers each move so that the pair takes 3.
	want := dst.Verdict{Result: games.WhiteWins, Plies: 1 + 2*(stones-2)/3}
	if got := oracle.Must(dst.Solve(t.Context(), game)).Verdict(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRecursionsGoDeeperThanAMillion(t *testing.T) {
	chain := custom[int]{moves: func(n int, buf []int) []int {
		if n < 1_100_001 {
			buf = append(buf, n+1)
		}
		return buf
	}}
	for _, answer := range []dst.Answer[int]{
		oracle.Must(whowillwin.Memoised(chain).Solve(t.Context(), games.Position[int]{}, dst.Budget{})),
		oracle.Must(zermelo.Memoised(chain).Solve(t.Context(), games.Position[int]{}, dst.Budget{})),
	} {
		if answer.Result != games.WhiteWins || answer.Nodes != 1_100_002 {
			t.Errorf("got %+v", answer)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	_, err := dst.Solve(t.Context(), endless, dst.WithMaxMemory(16<<20))
	if !errors.Is(err, dst.ErrLimit) || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("got %v", err)
	}
	_, err = dst.Solve(t.Context(), corridor, dst.WithMaxMemory(16<<20))
	if !errors.Is(err, dst.ErrLimit) || !strings.Contains(err.Error(), "the memory limit of 16 MiB was reached") {
		t.Errorf("in a corridor: got %v", err)
	}
	heavy := custom[string]{moves: func(s string, buf []string) []string { return append(buf, s+"a", s+strings.Repeat("b", 500)) }}
	if _, err := dst.Solve(t.Context(), heavy, dst.WithMaxMemory(16<<20)); !errors.Is(err, dst.ErrLimit) {
		t.Errorf("with string boards: got %v", err)
	}
	if _, err := zermelo.Memoised(endless).Solve(t.Context(), games.Position[int]{}, dst.Budget{Nodes: 1000}); !errors.Is(err, dst.ErrLimit) {
		t.Errorf("zermelo: got %v", err)
	}
}

func TestProgressAndCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var last dst.Progress
	_, err := dst.Solve(ctx, corridor, dst.WithProgress(func(p dst.Progress) {
		last = p
		cancel()
	}))
	if !errors.Is(err, context.Canceled) || last.Done == 0 || last.Stage != "finding islands" {
		t.Errorf("got %v after %v", err, last)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	for _, concurrent := range []bool{false, true} {
		game := custom[int]{concurrent: concurrent, moves: func(n int, buf []int) []int {
			return append(buf, 2*n+1, 2*n+2+0/(n-30000))
		}}
		_, err := dst.Solve(t.Context(), game, dst.WithWorkers(4))
		for _, part := range []string{`"30000 white"`, "Moves panicked", "divide by zero", "limits_test.go:"} {
			if !strings.Contains(fmt.Sprint(err), part) {
				t.Errorf("%v does not mention %s", err, part)
			}
		}
	}
}

func TestCallsAreSerial(t *testing.T) {
	var inside, overlaps atomic.Int32
	game := custom[int]{moves: func(n int, buf []int) []int {
		if inside.Add(1) > 1 {
			overlaps.Add(1)
		}
		defer inside.Add(-1)
		if n < 100_000 {
			buf = append(buf, 2*n+1, 2*n+2)
		}
		return buf
	}}
	if oracle.Must(dst.Solve(t.Context(), game, dst.WithWorkers(8))); overlaps.Load() > 0 {
		t.Errorf("%d calls overlapped", overlaps.Load())
	}
}

func TestBoardsAreValues(t *testing.T) {
	type board struct{ Cells [2]struct{ Owner *int } }
	_, err := dst.Solve(t.Context(), custom[board]{})
	if !strings.Contains(fmt.Sprint(err), "board.Cells[i].Owner is a pointer") {
		t.Errorf("got %v", err)
	}
	_, err = dst.Solve(t.Context(), custom[float64]{moves: func(_ float64, buf []float64) []float64 { return append(buf, math.NaN()) }})
	if !strings.Contains(fmt.Sprint(err), "NaN") {
		t.Errorf("got %v", err)
	}
}

// A game may return a list of its own, which the solver must not write over.
func TestAListThatTheGameOwns(t *testing.T) {
	table := [][]int{{1, 2}, {2, 3}, {3}, nil}
	game := custom[int]{moves: func(n int, buf []int) []int {
		if n == 0 {
			return table[0]
		}
		return append(buf, table[n]...)
	}}
	if s := oracle.Must(dst.Solve(t.Context(), game)); s.Label().String() != "G3" || fmt.Sprint(table[0]) != "[1 2]" {
		t.Errorf("got %v, and the list is now %v", s, table[0])
	}
}

// alike is a board whose values all print the same.
type alike int

func (alike) String() string { return "same board" }

func TestIdentityIsNotThePrintedForm(t *testing.T) {
	game := custom[alike]{moves: func(n alike, buf []alike) []alike {
		return append(buf, map[alike][]alike{0: {1, 2}, 1: {2}}[n]...)
	}}
	s := oracle.Must(dst.Solve(t.Context(), game))
	if got := fmt.Sprint(s.Totals().Islands, names(oracle.Must(s.Moves()))); got != "4 [same board#2 same board]" {
		t.Errorf("got %s", got)
	}
	if to := oracle.Must(s.Play("same board same board")); to.Board != 2 {
		t.Errorf("the moves reach board %d", to.Board)
	}
	if _, err := s.Find("same board black"); !strings.Contains(fmt.Sprint(err), "2 different positions") {
		t.Errorf("got %v", err)
	}
}
