package query

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

// solveChain solves s → a → b → c with the shortcut s → t. By hand: c and t are G1, b and s are P2, and a is G3.
func solveChain(t *testing.T) *solution {
	return oracle.Must(dst.Solve(t.Context(), oracle.Edges("s a", "s t", "a b", "b c"))).Untyped()
}

func TestSelections(t *testing.T) {
	s := solveChain(t)
	for _, c := range []struct {
		opts  Options
		want  string
		total int64
	}{
		{Options{}, "satbc", 5},
		{Options{Limit: 2}, "sa", 5},
		{Options{Sort: "-id"}, "cbtas", 5},
		{Options{Sort: "plies"}, "tcsba", 5},
		{Options{Sort: "-moves", Limit: 3}, "sab", 5},
		{Options{Sort: "-score"}, "satbc", 5}, // none has one
		{Options{Labels: []string{" g1", "P"}}, "stbc", 4},
		{Options{Turn: new(games.Black), Depth: new(1)}, "at", 2},
		{Options{Result: games.BlackWins}, "", 0},
	} {
		sel := oracle.Must(Select(s, c.opts))
		got := ""
		for _, at := range oracle.All(sel.Islands(t.Context(), c.opts.Limit)) {
			got += at.Name()[:1]
		}
		if total := oracle.Must(sel.Count(t.Context())); got != c.want || total != c.total {
			t.Errorf("%+v: got %q of %d, want %q of %d", c.opts, got, total, c.want, c.total)
		}
	}
}

func TestALimitOnMovesCountsMoves(t *testing.T) {
	sel := oracle.Must(Select(solveChain(t), Options{}))
	for n, want := range map[int]string{0: "tabc", 3: "tab"} {
		got := ""
		for _, m := range oracle.All(sel.Moves(t.Context(), n)) {
			got += m.Name()
		}
		if got != want {
			t.Errorf("the first %d are %q, want %q", n, got, want)
		}
	}
}

func TestACutSortAgreesWithAWholeOne(t *testing.T) {
	sel := oracle.Must(Select(oracle.Must(dst.Solve(t.Context(), tictactoe.New())).Untyped(), Options{Sort: "-plies"}))
	whole := oracle.All(sel.Islands(t.Context(), 0))
	cut := oracle.All(sel.Islands(t.Context(), 130))
	if !slices.EqualFunc(cut, whole[:130], func(a, b island) bool { return a.Position == b.Position }) {
		t.Error("the first 130 islands differ")
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, opts := range map[string]Options{
		`"P06" is not a label`: {Labels: []string{"P06"}}, `sort by "age"`: {Sort: "age"}, "-2 rows": {Limit: -2},
	} {
		if _, err := opts.Parse(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOpening(t *testing.T) {
	o := oracle.Must(OpeningOf(solveChain(t)))
	// Both moves win, and the shortcut at once.
	if o.Start.Label.String() != "P2" || GoodMoves(o.Moves) != 2 || len(o.Line.Moves) != 1 {
		t.Errorf("got %v, with the moves %v and the line %v", o.Start, o.Moves, o.Line)
	}
}
