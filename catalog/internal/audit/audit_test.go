package audit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog/internal/audit"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/chess"
	"github.com/crab/crab/games/mnk"
	"github.com/crab/crab/games/quixo"
)

// heap takes one or two from 3,000. Its flaws lie near 1,000, where no sample goes.
type heap struct {
	flaw  string
	calls int
}

func (*heap) Start() int { return 3000 }

func (h *heap) Moves(n int, _ games.Player, buf []int) []int {
	next := []int{n - 1, n - 2}[:min(n, 2)]
	if n == 1000 || h.flaw == "order" || h.flaw == "shallow" {
		h.calls++
	}
	switch {
	case h.flaw == "order" && h.calls%2 == 0:
		slices.Reverse(next)
	case h.flaw == "fresh":
		return next
	case h.flaw == "varies" && n == 1000 && h.calls%2 == 0, h.flaw == "once" && n == 1000 &&
		h.calls == 1, h.flaw == "shallow" && h.calls%2 == 0:
		next = next[len(next)/2:]
	}
	return append(buf, next...)
}

func (*heap) Result(int, games.Player) games.Result { return games.Ongoing }

func (h *heap) Images(n int, buf []int) []int {
	switch {
	case h.flaw == "mirror" && (n == 1000 || n == 1003): // both are won, so the winner does not show it
		return append(buf, 1000, 1003)
	case h.flaw == "one-way" && n == 1000:
		return append(buf, 1000, 997)
	case h.flaw == "panic" && n == 1000:
		panic("oops")
	}
	return append(buf, n)
}

type indexed struct{ *heap }

func (indexed) Slots(int) uint64 { return 6002 }

func (h indexed) Index(n int, mover games.Player) uint64 {
	if h.flaw == "collision" && n == 1000 {
		n = 997
	}
	return uint64(2*n) + uint64(mover)
}

func (indexed) AtIndex(_ int, i uint64) (int, games.Player, bool) {
	return int(i / 2), games.Player(i % 2), true
}

func (h indexed) Unmoves(n int, mover games.Player, buf []games.Position[int]) []games.Position[int] {
	for from := n + 1; from <= min(n+2, 3000) && (h.flaw != "unmove" || n != 999); from++ {
		buf = append(buf, games.Position[int]{Board: from, Mover: mover.Opponent()})
	}
	return buf
}

// solve fails the test if the sample finds a fault, and returns what is found later.
func solve[B comparable](t *testing.T, game games.Game[B], opts ...dst.Option) (warnings []string, err error) {
	t.Helper()
	if warnings, err = audit.Game(game); err != nil {
		t.Fatal(err)
	}
	solution, err := dst.Solve(t.Context(), game, opts...)
	if err != nil {
		return nil, audit.Locate(t.Context(), game, err)
	}
	return warnings, audit.Solution(t.Context(), game, analysis.Solved(solution))
}

func TestDeepBreachesAreFound(t *testing.T) {
	symmetry, tuned := dst.WithSymmetry(), dst.WithEngine(dst.Tuned)
	for _, c := range []struct {
		flaw   string
		option dst.Option
		want   string
	}{
		{"varies", dst.WithWorkers(1), "Moves gave different answers"},
		{"once", dst.WithWorkers(1), "does not follow from the game's rules"},
		{"mirror", symmetry, "does not play alike"},
		{"one-way", symmetry, "whose own images"},
		{"panic", dst.WithWorkers(1), "Images panicked: oops"},
		{"collision", tuned, "and so is that of"},
		{"unmove", tuned, `Unmoves leaves out "1001 `},
	} {
		var game games.Game[int] = &heap{flaw: c.flaw}
		if c.flaw == "collision" || c.flaw == "unmove" {
			game = indexed{&heap{flaw: c.flaw}}
		}
		if _, err := solve(t, game, c.option); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.flaw, err, c.want)
		} else {
			t.Log(err)
		}
	}
}

func TestVaryingMovesAreNotTakenForAVaryingOrder(t *testing.T) {
	if _, err := audit.Game(&heap{flaw: "shallow"}); err == nil ||
		!strings.Contains(err.Error(), `at position "3000 white"`) {
		t.Errorf("got %v", err)
	}
}

func TestRightGamesPass(t *testing.T) {
	for flaw, want := range map[string]int{"": 0, "fresh": 0, "order": 1} {
		if warnings, err := solve(t, indexed{&heap{flaw: flaw}}, dst.WithEngine(dst.Tuned)); err != nil ||
			len(warnings) != want {
			t.Errorf("%q: got %q, %v", flaw, warnings, err)
		}
	}
	passes := func(_ []string, err error) {
		t.Helper()
		if err != nil {
			t.Error(err)
		}
	}
	passes(solve(t, must(mnk.New(mnk.Options{})), dst.WithSymmetry()))
	passes(solve(t, must(quixo.New(quixo.Options{Size: 3})), dst.WithEngine(dst.Tuned)))
	passes(solve(t, must(chess.New(chess.Options{Material: "KvK"})), dst.WithEngine(dst.Tuned)))
}

func must[G any](game G, err error) G {
	if err != nil {
		panic(err)
	}
	return game
}

// grid is a large game of two heaps, whose symmetries fail at about one position in a thousand.
type grid struct {
	seed uint64
	// A flaw in the rules favours one heap, or one player.
	flaw string
}

func (g grid) isOdd(flaw string, b [2]int) bool {
	hash := (uint64(b[0]<<20+b[1]) + g.seed<<40) * 0x9e3779b97f4a7c15
	return g.flaw == flaw && (hash^hash>>32)*0x9e3779b97f4a7c15>>32%1000 == 0
}

func (grid) Start() [2]int { return [2]int{700, 700} }

func (grid) Moves(b [2]int, _ games.Player, buf [][2]int) [][2]int {
	for _, to := range [][2]int{{b[0] - 1, b[1]}, {b[0], b[1] - 1}} {
		if min(to[0], to[1]) >= 0 {
			buf = append(buf, to)
		}
	}
	return buf
}

func (g grid) Result(b [2]int, _ games.Player) games.Result {
	if g.isOdd("heap", b) || g.isOdd("player", b) {
		return games.WhiteWins
	}
	return games.Ongoing
}

func (g grid) Images(b [2]int, buf [][2]int) [][2]int {
	if g.isOdd("image", b) {
		return append(buf, b, [2]int{b[0] / 2, b[1] / 2})
	}
	return append(buf, b, [2]int{b[1], b[0]})
}

func (g grid) SwapColours(b [2]int) [2]int {
	if g.isOdd("twin", b) {
		return [2]int{b[0] / 2, b[1] / 2}
	}
	return b
}

func TestASampleFindsARareFlawInALargeGame(t *testing.T) {
	check := func(game grid, fold dst.Option) (checked int64, err error) {
		solution, err := dst.Solve(t.Context(), game, fold, dst.WithEngine(dst.Layered))
		if err != nil {
			t.Fatal(err)
		}
		solved := analysis.Solved(solution)
		err = audit.Solution(t.Context(), game, solved)
		return solved.Checked, err
	}
	if checked, err := check(grid{}, dst.WithSymmetry()); err != nil || checked/100 != 100 {
		t.Errorf("with no flaw: %d were checked (%v)", checked, err)
	}
	for seed := range uint64(3) {
		for _, c := range []struct {
			flaw, method string
			fold         dst.Option
		}{
			{"heap", "Images", dst.WithSymmetry()}, {"image", "Images", dst.WithSymmetry()},
			{"player", "SwapColours", dst.WithColoursFolded()}, {"twin", "SwapColours", dst.WithColoursFolded()},
		} {
			if _, err := check(grid{seed, c.flaw}, c.fold); err == nil || !strings.Contains(err.Error(), c.method) {
				t.Errorf("seed %d, a wrong %s: got %v", seed, c.flaw, err)
			}
		}
	}
}
