package rules_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/testutil/oracle"
)

type (
	place  = games.Position[string]
	listed map[place][]place
)

func (l listed) Choose(at place) (int, []place) { return 0, l[at] }

// mustWin finds the positions from which every game by the strategy is won.
func mustWin(all, own listed, results map[place]games.Result, side games.Player) map[place]bool {
	wins := map[place]bool{}
	for range len(all) + 1 {
		for at, next := range all {
			if at.Mover == side {
				next = own[at]
			}
			won := len(next) > 0 || results[at] == side.Wins()
			for _, to := range next {
				won = won && wins[to]
			}
			wins[at] = won
		}
	}
	return wins
}

// The maps have cycles and extra turns. Each strategy takes only moves that keep
// the value, so its one possible flaw is never to finish a won game.
func TestCheckAgreesWithAFixpointOnRandomMaps(t *testing.T) {
	loops := 0
	for seed := range uint64(400) {
		solved := oracle.Must(dst.Solve(t.Context(), oracle.Must(pirates.New(oracle.RandomMap(seed, true)))))
		random, side := rand.New(rand.NewPCG(seed, 1)), games.Player(seed/4%2)
		all, own, results := listed{}, listed{}, map[place]games.Result{}
		islands := oracle.All(solved.Islands())
		for _, at := range islands {
			all[at.Position] = nil
			if at.Verdict.Over {
				results[at.Position] = at.Verdict.Result
			}
			for _, m := range oracle.Must(at.Moves()) {
				all[at.Position] = append(all[at.Position], m.To.Position)
				if m.To.Verdict.Result == at.Verdict.Result && (m.Best || random.IntN(2) == 0) {
					own[at.Position] = append(own[at.Position], m.To.Position)
				}
			}
		}
		wins, want := mustWin(all, own, results, side), true
		for _, at := range islands {
			want = want && wins[at.Position] == (at.Verdict.Result == side.Wins())
		}
		grade := oracle.Must(rules.Check(t.Context(), solved, own, side))
		if grade.Perfect() != want || grade.Blunders.Count+grade.Gaps.Count > 0 {
			t.Errorf("seed %d: perfect is %v, with %d blunders", seed, grade.Perfect(), grade.Blunders.Count)
		}
		if !want {
			loops++
		}
	}
	if loops < 10 {
		t.Errorf("only %d strategies loop", loops)
	}
}

func TestRefutations(t *testing.T) {
	// White wins at s by t. By u the turn comes back, by v play is endless, and by w White loses.
	solved := oracle.Must(dst.Solve(t.Context(), oracle.Edges("s t", "s u", "u s", "s v", "v v", "s w", "w x")))
	s, v := place{Board: "s"}, place{Board: "v"}
	to := func(board string) place { return place{Board: board, Mover: games.Black} }
	for _, c := range []struct {
		strategy listed
		flaw     rules.Flaw
		moves    string
	}{
		{listed{s: {to("t"), to("u")}}, rules.Loop, "u s"},
		{listed{s: {to("v")}, v: {to("v")}}, rules.Blunder, "v"},
		{listed{s: {to("v"), to("w")}}, rules.Loss, "w x"},
		{listed{}, rules.Gap, ""},
	} {
		got := oracle.Must(rules.Check(t.Context(), solved, c.strategy, games.White)).Refutation()
		if got == nil || got.Flaw != c.flaw || strings.Join(names(got.Moves), " ") != c.moves {
			t.Errorf("got %+v, want a %s by %q", got, c.flaw, c.moves)
		}
	}
	if !oracle.Must(rules.Check(t.Context(), solved, listed{s: {to("t")}}, games.White)).Perfect() {
		t.Error("the winning move is refuted")
	}
	if _, err := rules.Check(t.Context(), solved, listed{s: {to("x")}}, games.White); err == nil {
		t.Error("an illegal move passes")
	}
}
