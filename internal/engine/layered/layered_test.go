package layered_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/kalah"
	"github.com/crab/crab/games/nim"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/gamekit/samples/four"
	"github.com/crab/crab/internal/gamekit/samples/plainfour"
	"github.com/crab/crab/internal/testutil/enginetest"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

var (
	layered  = dst.WithEngine(dst.Layered)
	compact  = dst.WithEngine(dst.Compact)
	symmetry = dst.WithSymmetry()
	colours  = dst.WithColoursFolded()
)

// skipIfShort spares the race detector the large games.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("the game is large")
	}
}

// describe is all that must be the same on every engine.
func describe[B comparable](at dst.Island[B]) string {
	text := fmt.Sprint(at.Label, at.Verdict, at.Depth())
	for _, m := range oracle.Must(at.Moves()) {
		text += fmt.Sprint(m.To.Position, m.Value, m.Best)
	}
	return text
}

func compare[B comparable](t *testing.T, got, want *dst.Solution[B]) error {
	if got.Totals() != want.Totals() {
		return fmt.Errorf("got %+v, want %+v", got.Totals(), want.Totals())
	}
	ids, depth := map[string]bool{}, 0
	for _, at := range oracle.All(got.Islands()) {
		if ids[at.ID()] || at.Depth() < depth {
			return fmt.Errorf("%s is listed twice, or too late", at.ID())
		}
		ids[at.ID()], depth = true, at.Depth()
		if theirs, err := want.At(at.Board, at.Mover); err != nil || theirs.Verdict != at.Verdict {
			return fmt.Errorf("%s is listed as %v, want %v (%w)", at.Name(), at, theirs, err)
		}
	}
	if int64(len(ids)) != want.Totals().Islands {
		return fmt.Errorf("%d islands are listed", len(ids))
	}
	for _, theirs := range oracle.All(want.Sample(3000, 1)) {
		if at, err := got.At(theirs.Board, theirs.Mover); err != nil || describe(at) != describe(theirs) {
			return fmt.Errorf("at %s: got %v, want %v (%w)", theirs.Name(), at, theirs, err)
		}
	}
	if v, err := crosscheck.Verify(t.Context(), got, 0); err != nil || v.Wrong > 0 || v.Islands != int64(len(ids)) {
		return fmt.Errorf("verifying gives %+v (%w)", v, err)
	}
	return nil
}

func compareEngines[B comparable](t *testing.T, game games.Game[B], opts ...dst.Option) error {
	got, err := dst.Solve(t.Context(), game, append(opts, layered)...)
	if err != nil {
		return err
	}
	return compare(t, got, oracle.Must(dst.Solve(t.Context(), game, append(opts, compact, dst.WithMaxMemory(0))...)))
}

func TestGraphsAgainstTheOracle(t *testing.T) {
	t.Parallel()
	for graph := 0; graph < 1<<16; graph += slow.Choose(401, 23) {
		game, z := enginetest.FourNodes(graph), dst.ZRule(graph%2)
		s := oracle.Must(dst.Solve(t.Context(), game, layered, dst.WithZ(z)))
		want := oracle.Solve(game, z == dst.ZMin, slices.Collect(s.Starts())...)
		for _, p := range want.Islands {
			if err := enginetest.CompareIsland(oracle.Must(s.At(p.Board, p.Mover)), want); err != nil {
				t.Fatalf("graph %#04x at %v: %v", graph, p, err)
			}
		}
	}
}

func TestRandomMaps(t *testing.T) {
	t.Parallel()
	for seed := range slow.Choose[uint64](200, 1500) {
		game := oracle.Must(pirates.New(oracle.RandomMap(seed, seed%3 == 0)))
		if err := compareEngines(t, game, dst.WithZ(dst.ZRule(seed%5%3))); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

type piece struct {
	Kind  byte
	alive bool
	_     int16
	at    [2]int8
}

type nested struct {
	pieces [2]piece
	name   string
	score  float64
}

func testWebs[B comparable](t *testing.T, name string, board func(int) B) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		folds := [][]dst.Option{nil, {symmetry}, {colours}, {symmetry, colours}}
		for seed := range slow.Choose[uint64](8, 48) {
			// Random play sees only a part of the larger ones, so their layouts must widen.
			shape := enginetest.Shape{Seed: seed, Nodes: []int{30, 300, 3000}[seed%3]}
			if seed/4%2 == 0 {
				shape.Width = shape.Nodes / 10
			}
			opts := append(slices.Clone(folds[seed%4]), dst.WithZ(dst.ZRule(seed/8%2)), dst.WithWorkers(1+int(seed%5)))
			if err := compareEngines(t, enginetest.NewWeb(shape, board), opts...); err != nil {
				t.Fatalf("%+v: %v", shape, err)
			}
		}
	})
}

// outlier is 0 but for a few numbers, which random play is not likely to meet.
func outlier(n int) int {
	if n%997 != 996 {
		return 0
	}
	return n * n * (n%2*2 - 1)
}

func TestRandomGamesOfEveryBoardType(t *testing.T) {
	testWebs(t, "negative", func(n int) int { return -n })
	testWebs(t, "widening", func(n int) [3]int { return [3]int{outlier(n), n, outlier(n + 5)} })
	testWebs(t, "whole words", func(n int) [2]uint64 { return [2]uint64{uint64(n/9) * 0x9e3779b97f4a7c15, -uint64(n)} })
	testWebs(t, "extremes", func(n int) int64 { return math.MinInt64 + int64(n/2) ^ -int64(n%2) })
	testWebs(t, "strings", func(n int) string {
		return strconv.FormatInt(int64(n), 3) + strings.Repeat("\x00先", min(max(outlier(n), 0), n%7))
	})
	testWebs(t, "nested", func(n int) nested {
		one := piece{Kind: ".ox"[n%3], alive: n%2 == 0, at: [2]int8{int8(n), int8(outlier(n))}}
		return nested{[2]piece{one, {Kind: byte(n >> 8)}}, strings.Repeat("a", n%4), float64(outlier(n+1)) / 3}
	})
}

func TestBuiltInGames(t *testing.T) {
	t.Parallel()
	for _, err := range []error{
		compareEngines(t, tictactoe.New(), symmetry),
		compareEngines(t, oracle.Must(kalah.New(kalah.Options{Pits: 3, Seeds: 3}))),
		compareEngines(t, oracle.Must(nim.New(nim.Options{Heaps: []int{9, 20, 30}}))),
		compareEngines(t, plainfour.PlainFour{Rows: 2}),
	} {
		if err != nil {
			t.Error(err)
		}
	}
}

// The counts are from John Tromp's Connect Four Playground.
func TestALargeGameMovesOnFromTheCompactEngine(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for _, c := range []struct {
		game      four.Four
		engine    dst.Engine
		positions int64
	}{{four.Four{Cols: 4, Rows: 4}, dst.Compact, 161_029}, {four.Four{Cols: 5, Rows: 4}, dst.Layered, 3_945_711}} {
		game := &counting{Four: c.game}
		s := oracle.Must(dst.Solve(t.Context(), game, symmetry))
		if s.Effort().Engine != c.engine.String() || s.Totals().Positions != c.positions {
			t.Errorf("%+v: got %+v on the %s engine", c.game, s.Totals(), s.Effort().Engine)
		}
		// To start again would ask about half a million twice.
		if repeats := game.results.Load() - s.Totals().Islands; repeats > 400_000 {
			t.Errorf("%+v: the game was asked %d times too often", c.game, repeats)
		}
	}
}

// counting counts the calls of Result, and those that overlap.
type counting struct {
	four.Four
	isSerial                  bool
	results, inside, overlaps atomic.Int64
}

func (c *counting) ConcurrentSafe() bool { return !c.isSerial }

func (c *counting) enter() {
	if c.isSerial && c.inside.Add(1) > 1 {
		c.overlaps.Add(1)
	}
}

func (c *counting) leave() {
	if c.isSerial {
		c.inside.Add(-1)
	}
}

func (c *counting) Result(b four.Discs, mover games.Player) games.Result {
	c.enter()
	defer c.leave()
	c.results.Add(1)
	return c.Four.Result(b, mover)
}

func (c *counting) Images(b four.Discs, buf []four.Discs) []four.Discs {
	c.enter()
	defer c.leave()
	return c.Four.Images(b, buf)
}

func TestAGameThatIsNotConcurrentGetsOneCallAtATime(t *testing.T) {
	game := &counting{Four: four.Four{Cols: 4, Rows: 4}, isSerial: true}
	s := oracle.Must(dst.Solve(t.Context(), game, symmetry, layered, dst.WithWorkers(4)))
	oracle.Must(crosscheck.Verify(t.Context(), s, 4))
	if game.overlaps.Load() > 0 || s.Totals().Positions != 161_029 {
		t.Errorf("%d calls overlapped, for %+v", game.overlaps.Load(), s.Totals())
	}
}

// tree has two moves from each number below its own.
func tree(size int) enginetest.Func[int] {
	return func(n int, buf []int) []int {
		if n >= size {
			return buf
		}
		return append(buf, 2*n+1, 2*n+2)
	}
}

func TestALongSolveTellsOfTheLineForAllCores(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	warnings := func(game games.Game[int], workers int) string {
		return strings.Join(oracle.Must(dst.Solve(t.Context(), game, layered, dst.WithWorkers(workers))).Warnings(), "")
	}
	if got := warnings(tree(1<<20), 2); !strings.Contains(got, "func (Func) ConcurrentSafe() bool { return true }") {
		t.Errorf("got %q", got)
	}
	if got := warnings(tree(1<<20), 1); got != "" {
		t.Errorf("with one worker: got %q", got)
	}
}

func TestADeepGame(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	stones := slow.Choose(2000, 50_000)
	game := oracle.Must(nim.New(nim.Options{Heaps: []int{stones}, Take: 2}))
	// White takes 2, and then answers each move so that the pair takes 3.
	want := dst.Verdict{Result: games.WhiteWins, Plies: 1 + 2*(stones-2)/3}
	if got := oracle.Must(dst.Solve(t.Context(), game, layered)).Verdict(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnIslandWithMoreMovesThanABatch(t *testing.T) {
	t.Parallel()
	wide := enginetest.Func[int](func(n int, buf []int) []int {
		for to := 1; n <= 1 && to <= 100_000; to++ {
			buf = append(buf, n+to%70_000+1)
		}
		return buf
	})
	if err := compareEngines(t, wide); err != nil {
		t.Error(err)
	}
}

func TestFaultsNameTheMethod(t *testing.T) {
	nan := enginetest.Func[float64](func(x float64, buf []float64) []float64 { return append(buf, math.Sqrt(-x-1)) })
	if _, err := dst.Solve(t.Context(), nan, layered); !strings.Contains(fmt.Sprint(err), "NaN") {
		t.Errorf("got %v", err)
	}
	panics := enginetest.Func[int](func(n int, buf []int) []int { return tree(100_000)(n+0/(n-70_001), buf) })
	_, err := dst.Solve(t.Context(), panics, layered)
	for _, part := range []string{`"70001 white"`, "Moves panicked", "divide by zero", "layered_test.go:"} {
		if !strings.Contains(fmt.Sprint(err), part) {
			t.Errorf("%v does not mention %s", err, part)
		}
	}
	if _, err := dst.Solve(t.Context(), tree(9), colours); !strings.Contains(fmt.Sprint(err), "SwapColours") {
		t.Errorf("got %v", err)
	}
}

func TestAPositionThatIsNotThere(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), tree(5000), layered))
	for _, p := range []games.Position[int]{{Board: 1}, {Board: 10_001}, {Board: -1}, {Board: 1 << 40}} {
		if _, err := s.At(p.Board, p.Mover); !errors.Is(err, dst.ErrNotReached) {
			t.Errorf("%v: got %v", p, err)
		}
	}
}
