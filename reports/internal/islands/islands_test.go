package islands

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

func TestOptionsChooseTheNodes(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), tictactoe.New())).Untyped()
	for _, c := range []struct {
		opts    Options
		nodes   int
		caption string
	}{
		{Options{}, 30, "30 islands around the best line from 1W; 5,448 of the game's 5,478 islands are left out."},
		{Options{Depth: 1}, 10, "10 islands within 1 ply"},
		{Options{Depth: 2, Fold: true}, 1 + 3 + 12, "5,396 of the game's"}, // all but 1 + 9 + 72
		{Options{MaxIslands: 7, Direction: "right"}, 7, "7 islands"},
		{Options{Root: "xx./oo./xo.", BestOnly: true}, 2, "by best moves only"},
	} {
		g := oracle.Must(Choose(s, c.opts))
		if len(g.Nodes) != c.nodes || !strings.Contains(g.Caption, c.caption) {
			t.Errorf("%+v: %d nodes and %q, want %d and %q", c.opts, len(g.Nodes), g.Caption, c.nodes, c.caption)
		}
		for _, node := range g.Nodes[1:] {
			if !slices.ContainsFunc(node.parent.edges, func(e *edge) bool { return e.to == node }) {
				t.Errorf("%+v: no arrow leads to %s", c.opts, node.ID)
			}
		}
		if got := strings.Count(oracle.Must(g.Draw(t.Context())).SVG(), `class="node"`); got != c.nodes {
			t.Errorf("%+v: %d islands are drawn", c.opts, got)
		}
	}
}

func TestASmallGameIsWhole(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), oracle.Edges("s a", "s t", "a b"))).Untyped()
	g := oracle.Must(Choose(s, Options{}))
	if g.Caption != "The whole game: 4 islands and 3 bridges." || g.Nodes[0].Exits() != "t → 3B*; a → 2B" {
		t.Errorf("got %q, and the exits %q", g.Caption, g.Nodes[0].Exits())
	}
	part := oracle.Must(Choose(s, Options{Depth: 1}))
	if !strings.HasSuffix(part.Caption, "1 of the game's 4 islands is left out.") {
		t.Error(part.Caption)
	}
}

func TestCycles(t *testing.T) {
	for bridges, want := range map[string]bool{"a b,b a": true, "a b,a c,b d,c d": false} {
		s := oracle.Must(dst.Solve(t.Context(), oracle.Edges(strings.Split(bridges, ",")...))).Untyped()
		if got := oracle.Must(Choose(s, Options{})).cyclic(); got != want {
			t.Errorf("%s: got %v", bridges, got)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, opts := range map[string]Options{
		"-1 plies": {Depth: -1}, "not 2001": {MaxIslands: 2001}, `"north"`: {Direction: "north"},
	} {
		if err := opts.Validate(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
