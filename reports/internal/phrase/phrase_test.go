package phrase

import (
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/oracle"
)

func startOf(t *testing.T, bridges ...string) dst.Island[dst.Board] {
	return oracle.Must(oracle.Must(dst.Solve(t.Context(), oracle.Edges(bridges...))).Untyped().Start())
}

// A player with no move loses. The mover at w wins, the mover at l loses in 2 plies, and d and e are endless.
func TestRatings(t *testing.T) {
	rest := []string{"w end", "l w", "far l", "d d", "e e"}
	for _, c := range []struct{ moves, want string }{
		{"end l d w", "best|wins 2 plies later|mistake: draws a won game|mistake: loses a won game"},
		{"d w", "best|mistake: loses a drawn game"},
		{"far w", "best|loses 2 plies sooner"},
	} {
		var bridges, got []string
		for to := range strings.FieldsSeq(c.moves) {
			bridges = append(bridges, "s "+to)
		}
		moves := oracle.Must(startOf(t, append(bridges, rest...)...).Moves())
		for _, m := range moves {
			got = append(got, Rating(m))
		}
		if names := strings.Join(Names(moves), " "); names != c.moves || strings.Join(got, "|") != c.want {
			t.Errorf("%s are rated %q; want %s rated %s", names, got, c.moves, c.want)
		}
	}
}

func TestDrawsAreToldApart(t *testing.T) {
	for want, v := range map[string]dst.Verdict{
		"tie, game over": {Over: true}, "draw": {Rough: true}, "draw, endless": {Endless: true}, "draw, can tie": {},
	} {
		v.Result = games.Draw
		if got := Brief(v); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStartsAreCountedByWinner(t *testing.T) {
	var totals dst.Totals
	totals.Starts[games.White] = dst.Counts{P: 1, G: 2, T: 1}
	totals.Starts[games.Black] = dst.Counts{P: 10, G: 20}
	if got := Starts(totals); got != "White wins from 21 starts, Black from 12, and 1 is drawn" {
		t.Error(got)
	}
}
