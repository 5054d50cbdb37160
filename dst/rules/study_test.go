package rules_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/mnk"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

func names(moves dst.Moves[dst.Board]) (list []string) {
	for _, m := range moves {
		list = append(list, m.Name())
	}
	return list
}

func sorted(moves dst.Moves[dst.Board]) string {
	return strings.Join(slices.Sorted(slices.Values(names(moves))), " ")
}

// shortestLoss plays out every game with no solution and no memory. It is -1 if none is lost.
func shortestLoss(
	game *mnk.Game, player *rules.Player[mnk.Board], side games.Player, at games.Position[mnk.Board],
) int {
	result := game.Result(at.Board, at.Mover)
	if result == side.Opponent().Wins() {
		return 0
	}
	if result != games.Ongoing {
		return -1
	}
	var next []games.Position[mnk.Board]
	if at.Mover == side {
		_, next = player.Choose(at)
	} else {
		for _, b := range game.Moves(at.Board, at.Mover, nil) {
			next = append(next, games.Position[mnk.Board]{Board: b, Mover: side})
		}
	}
	shortest := -1
	for _, to := range next {
		if plies := shortestLoss(game, player, side, to); plies >= 0 && (shortest < 0 || plies+1 < shortest) {
			shortest = plies + 1
		}
	}
	return shortest
}

func TestTheFiveRulesLose(t *testing.T) {
	game := tictactoe.New()
	study := oracle.Must(rules.Examine(t.Context(), oracle.Must(dst.Solve(t.Context(), game)), rules.Options{}))
	if study.NeverLoses() {
		t.Fatal("the check found no loss")
	}
	player := oracle.Must(rules.NewPlayer(game, study.Rules))
	for _, g := range study.Grades {
		if want := shortestLoss(game, player, g.Side, games.Position[mnk.Board]{}); len(g.Loss.Moves) != want {
			t.Errorf("%v loses by %v, but the shortest loss has %d plies", g.Side, names(g.Loss.Moves), want)
		}
	}
	blunders := study.Grades[games.Black].Blunders.First
	for _, want := range []struct {
		position     string
		rule         int
		wrong, right string
	}{
		{"x../.../...", 0, "a1 a2 b1 b3 c1 c2 c3", "b2"},
		{"x../.o./..x", 4, "a1 c3", "a2 b1 b3 c2"},
	} {
		i := slices.IndexFunc(blunders, func(f rules.Fault) bool { return f.Island.Name() == want.position })
		if i < 0 {
			t.Fatalf("no blunder at %s", want.position)
		}
		if f := blunders[i]; f.Rule != want.rule || sorted(f.Wrong) != want.wrong || sorted(f.Right) != want.right {
			t.Errorf("at %s: rule %d, wrong %s, right %s", want.position, f.Rule, sorted(f.Wrong), sorted(f.Right))
		}
	}
}

func TestTheRepairedListNeverLoses(t *testing.T) {
	game := tictactoe.New()
	for _, opts := range [][]dst.Option{nil, {dst.WithSymmetry()}} {
		solved := oracle.Must(dst.Solve(t.Context(), game, opts...))
		study := oracle.Must(rules.Examine(t.Context(), solved, rules.Options{Repair: true}))
		if !study.NeverLoses() || study.Unrepaired != nil || len(study.Rules) > 12 {
			t.Fatalf("%d rules, never loses: %v, %v", len(study.Rules), study.NeverLoses(), study.Unrepaired)
		}
		for _, r := range study.Rules {
			if len(r.Input.Lines) > 4 || len(r.Unless) > 2 {
				t.Errorf("too large: %v", r)
			}
		}
		// 5,478 positions, of which 958 are finished.
		if policy := oracle.All(study.Policy()); len(policy) != 4520 {
			t.Errorf("the policy has %d positions", len(policy))
		}
		whole := oracle.Must(rules.NewPlayer(game, study.Rules))
		isBlock := func(r rules.Rule) bool { return r.Name == "block" }
		blind := oracle.Must(rules.NewPlayer(game, slices.DeleteFunc(slices.Clone(study.Rules), isBlock)))
		for _, side := range []games.Player{games.White, games.Black} {
			if plies := shortestLoss(game, whole, side, games.Position[mnk.Board]{}); plies >= 0 {
				t.Errorf("%v loses in %d plies", side, plies)
			}
			if oracle.Must(rules.Check(t.Context(), solved, blind, side)).Loss == nil {
				t.Errorf("%v never loses without the block", side)
			}
		}
	}
}

func TestRepairKeepsToItsBudget(t *testing.T) {
	solved := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	study := oracle.Must(rules.Examine(t.Context(), solved, rules.Options{Repair: true, MaxRules: 6}))
	if len(study.Rules) != 6 || !errors.Is(study.Unrepaired, dst.ErrLimit) || study.NeverLoses() {
		t.Errorf("%d rules, %v", len(study.Rules), study.Unrepaired)
	}
}

func TestAGuardHoldsARuleBack(t *testing.T) {
	game := tictactoe.New()
	extend := rules.Rule{Input: graph("abc", "a", ""), Actions: cells("bc")}
	extend.Unless = []rules.Graph{graph("abc", "", "ab")}
	player := oracle.Must(rules.NewPlayer(game, []rules.Rule{extend}))
	for position, want := range map[string]int{"x../.../..o": 1, "xx./.../.oo": 0} {
		b, mover, _ := game.ParsePosition(position)
		if rule, _ := player.Choose(games.Position[mnk.Board]{Board: b, Mover: mover}); rule != want {
			t.Errorf("at %s: rule %d, want %d", position, rule, want)
		}
	}
}

func BenchmarkRepair(b *testing.B) {
	solved := oracle.Must(dst.Solve(b.Context(), tictactoe.New()))
	for b.Loop() {
		oracle.Must(rules.Examine(b.Context(), solved, rules.Options{Repair: true}))
	}
}
