package crosscheck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

func Example() {
	ctx := context.Background()
	solution, _ := dst.Solve(ctx, tictactoe.New())
	report, _ := Run(ctx, solution, Options{})
	fmt.Println(report)
	report, _ = Run(ctx, solution, Options{Solvers: []string{"dst-literal"}})
	fmt.Println(report)
	// Output:
	// Every solver agrees at all 5,478 positions.
	// Checked at all 5,478 positions: dst-literal disagrees at 2,998.
}

func TestRandomMapsAgree(t *testing.T) {
	for seed := range uint64(60) {
		game := oracle.Must(pirates.New(oracle.RandomMap(seed, seed%2 == 0)))
		s := oracle.Must(dst.Solve(t.Context(), game, dst.WithZ(dst.ZRule(seed%3))))
		if report := oracle.Must(Run(t.Context(), s, Options{})); report.Status() != Agree || report.Sampled() {
			t.Fatalf("seed %d: %v", seed, report)
		}
	}
}

// A row is named by its solver, which must be the name that it is listed and asked for by.
func TestEveryBuiltInSolverRunsUnderItsName(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	report := oracle.Must(Run(t.Context(), s, Options{Solvers: Names(), Sample: 20}))
	for i, name := range Names() {
		if row := report.Solvers[i]; row.Name != name || row.Answered != 20 {
			t.Errorf("the row of %s is %+v", name, row)
		}
	}
	_, err := Run(t.Context(), s, Options{Solvers: []string{"oracle"}})
	if err == nil || !strings.Contains(err.Error(), "the solvers are dst, whowillwin, zermelo,") {
		t.Errorf("an unknown solver gave %v", err)
	}
}

func TestTheNaiveCacheIsCaught(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), oracle.Must(fingers.New(fingers.Options{}))))
	report := oracle.Must(Run(t.Context(), s, Options{Solvers: []string{"zermelo", "dfs-naive"}}))
	if report.Solvers[0].Status != Agree || report.Solvers[1].Status != Disagree || len(report.Disagreements) == 0 {
		t.Fatal(report)
	}
	for _, d := range report.Disagreements {
		reached := oracle.Must(s.Play(strings.Join(d.Way, " ")))
		if reached.Untyped().Position != d.Island.Position || len(d.Way) != reached.Depth() {
			t.Errorf("%v is not a shortest way to %s", d.Way, d.Island.Name())
		}
		if d.Claims[0].Result != d.Island.Verdict.Result || d.Claims[1].Result != games.Draw {
			t.Errorf("the claims are %+v", d.Claims)
		}
	}
}

func TestOutOfBudgetIsIncomplete(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	for budget, want := range map[int64]Status{16167: Incomplete, 16168: Agree} {
		opts := Options{Solvers: []string{"zermelo"}, Budget: dst.Budget{Nodes: budget}}
		report := oracle.Must(Run(t.Context(), s, opts))
		if report.Status() != want {
			t.Errorf("with %d nodes: %v", budget, report)
		}
	}
}

// mine is a user's solver, which looks the answer up and then spoils it.
type mine struct {
	solution *dst.Solution[tictactoe.Board]
	spoil    func(*dst.Answer[tictactoe.Board], dst.Island[tictactoe.Board])
	asked    *[]games.Position[tictactoe.Board]
}

func (mine) Name() string { return "mine" }

func (m mine) Solve(
	_ context.Context, p games.Position[tictactoe.Board], _ dst.Budget,
) (dst.Answer[tictactoe.Board], error) {
	*m.asked = append(*m.asked, p)
	island, err := m.solution.At(p.Board, p.Mover)
	answer := dst.Answer[tictactoe.Board]{Result: island.Verdict.Result, Plies: &island.Verdict.Plies, Nodes: 1}
	m.spoil(&answer, island)
	return answer, err
}

func TestYourOwnSolver(t *testing.T) {
	type (
		answer = dst.Answer[tictactoe.Board]
		island = dst.Island[tictactoe.Board]
	)
	s := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	choose := func(worst bool) func(*answer, island) {
		return func(a *answer, at island) {
			if moves := oracle.Must(at.Moves()); len(moves) > 0 && worst {
				a.Move = &moves[len(moves)-1].To.Position
			} else if len(moves) > 0 {
				a.Move = &moves[0].To.Position
			}
		}
	}
	for name, c := range map[string]struct {
		spoil func(*answer, island)
		want  Status
	}{
		"right":        {choose(false), Agree},
		"bad move":     {choose(true), Disagree},
		"illegal move": {func(a *answer, at island) { a.Move = &at.Position }, Disagree},
		"distance":     {func(a *answer, _ island) { a.Plies = new(1) }, Disagree},
		"outcome":      {func(a *answer, _ island) { a.Result = games.Draw }, Disagree},
		"gives up":     {func(a *answer, _ island) { a.Result = games.Ongoing }, Incomplete},
	} {
		solver := mine{s, c.spoil, new([]games.Position[tictactoe.Board])}
		report := oracle.Must(Run(t.Context(), s, Options{Solvers: []string{}}, solver))
		if report.Status() != c.want {
			t.Errorf("%s: %v", name, report)
		}
	}

	sample := func(seed uint64) (asked []games.Position[tictactoe.Board]) {
		report := oracle.Must(Run(t.Context(), s, Options{Sample: 100, Seed: seed}, mine{s, choose(false), &asked}))
		saysSo := report.Sampled() && strings.Contains(report.String(), "sample of 100")
		if !saysSo || len(asked) != 100 || asked[0].Board != (tictactoe.Board{}) {
			t.Errorf("%d positions were asked: %v", len(asked), report)
		}
		return asked
	}
	if first := sample(1); !slices.Equal(first, sample(1)) || slices.Equal(first, sample(2)) {
		t.Error("the sample does not follow the seed")
	}
}

// changing changes its rules on request, which makes right labels wrong.
type changing struct{ longer *bool }

func (changing) Start() int { return 0 }

func (g changing) Moves(n int, _ games.Player, buf []int) []int {
	switch {
	case n == 0 && *g.longer:
		return append(buf, 1)
	case n == 0:
		return append(buf, 1, 3)
	case n < 3:
		return append(buf, n+1)
	}
	return buf
}

func (changing) Result(int, games.Player) games.Result { return games.Ongoing }

func TestTheLocalRulesCatchAWrongIndex(t *testing.T) {
	game := changing{new(false)}
	s := oracle.Must(dst.Solve(t.Context(), game))
	*game.longer = true
	report := oracle.Must(Run(t.Context(), s, Options{}))
	if report.Solvers[0].Disagreements != 1 || report.Solvers[2].Status != Agree {
		t.Fatal(report)
	}
	if fault := report.Disagreements[0].Claims[0].Fault; fault != "the label P2, where the rules give P4" {
		t.Error(fault)
	}
}

func TestVerifyCatchesAWrongIndex(t *testing.T) {
	game := changing{new(false)}
	s := oracle.Must(dst.Solve(t.Context(), game))
	if v := oracle.Must(Verify(t.Context(), s, 2)); v.Wrong != 0 || v.Islands != 4 {
		t.Errorf("right labels gave %+v", v)
	}
	*game.longer = true
	want := []string{"at 0 white: the label P2, where the rules give P4"}
	if v := oracle.Must(Verify(t.Context(), s, 2)); !slices.Equal(v.Faults, want) {
		t.Errorf("wrong labels gave %+v", v)
	}
}

func TestAReachLetsTheRecursionsFinish(t *testing.T) {
	game := &switchable{Game: oracle.Must(fingers.New(fingers.Options{}))}
	s := oracle.Must(dst.Solve(t.Context(), game))
	opts := Options{Sample: 200, Budget: dst.Budget{Nodes: 200 * 100}}
	opts.Reach = 20
	report := oracle.Must(Run(t.Context(), s, opts))
	if report.Status() != Agree || report.Cut < 100 || report.Cut == 200 || report.Solvers[1].Start != games.Ongoing {
		t.Errorf("got %v, cut at %d, and %v from the start", report, report.Cut, report.Solvers[1].Start)
	}
	if whole := oracle.Must(Run(t.Context(), s, Options{Sample: 5, Reach: 1 << 20})); whole.Cut > 0 ||
		whole.Status() != Agree || whole.Solvers[2].Start != games.Draw {
		t.Errorf("with a reach beyond the game: got %+v", whole)
	}
	// The check can still fail: the searches see the game as it is, and the DST's labels are of another.
	game.isMisere, opts.Solvers = true, []string{"whowillwin", "zermelo"}
	for _, row := range oracle.Must(Run(t.Context(), s, opts)).Solvers {
		if row.Status != Disagree {
			t.Errorf("got %+v", row)
		}
	}
}

// switchable is a game whose winner can be changed after it is solved.
type switchable struct {
	games.Game[fingers.Board]
	isMisere bool
}

func (c *switchable) Result(board fingers.Board, mover games.Player) games.Result {
	result := c.Game.Result(board, mover)
	if winner, won := result.Winner(); won && c.isMisere {
		return winner.Opponent().Wins()
	}
	return result
}
