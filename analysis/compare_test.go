package analysis_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/testutil/oracle"
)

// scripted is a solver of maps that does as a test says.
type scripted func(context.Context) (dst.Answer[string], error)

func (scripted) Name() string { return "Mine" }

func (s scripted) Solve(ctx context.Context, _ games.Position[string], _ dst.Budget) (dst.Answer[string], error) {
	return s(ctx)
}

// oneMove is a game that White wins, with a solver that is made anew whenever the game is opened.
func oneMove(newSolver func() scripted) analysis.Subject {
	return analysis.Subject{Name: "one move", Open: func(context.Context) (*analysis.Game, error) {
		return analysis.WithSolvers("", oracle.Edges("a b"), crosscheck.Solver[string](newSolver()))
	}}
}

func always(s scripted) func() scripted { return func() scripted { return s } }

func answering(answer dst.Answer[string], err error) analysis.Subject {
	return oneMove(always(func(context.Context) (dst.Answer[string], error) { return answer, err }))
}

var mineFirst = []string{"Mine", "zermelo"}

// Tic-tac-toe has 5,478 positions, and its tree has 549,946 nodes.
func TestTheBudgetIsExact(t *testing.T) {
	game := oracle.Must(analysis.Of("", tictactoe.New()))
	for solver, nodes := range map[string]int64{"dst": 5478, "zermelo-plain": 549_946} {
		opts := analysis.CompareOptions{Solvers: []string{solver}, Time: time.Hour}
		results := map[int64]games.Result{nodes: games.Draw, nodes - 1: games.Ongoing, 9: games.Ongoing}
		for budget, want := range results {
			opts.Budget.Nodes = budget
			run := oracle.Must(game.Compare(t.Context(), opts)).Games[0].Runs[0]
			ranOut := errors.Is(run.Stopped, dst.ErrLimit)
			if run.Result != want || run.Nodes != budget || ranOut != (want == games.Ongoing) || run.Bytes == 0 {
				t.Errorf("with %d nodes: %+v", budget, run)
			}
		}
	}
}

func TestASolverThatGivesNoResultIsMarkedAndTheNextStillRuns(t *testing.T) {
	waiting := func(ctx context.Context) (dst.Answer[string], error) {
		<-ctx.Done()
		return dst.Answer[string]{}, ctx.Err()
	}
	for want, subject := range map[string]analysis.Subject{
		"it gave up":                     answering(dst.Answer[string]{}, nil),
		"the budget of 10 nodes ran out": answering(dst.Answer[string]{Result: games.BlackWins, Nodes: 11}, nil),
		"its time of 500ms ran out":      oneMove(always(waiting)),
	} {
		opts := analysis.CompareOptions{Solvers: mineFirst, Budget: dst.Budget{Nodes: 10}, Time: time.Second / 2}
		c := oracle.Must(analysis.Compare(t.Context(), opts, subject))
		mine, next := c.Games[0].Runs[0], c.Games[0].Runs[1]
		if mine.Stopped == nil || mine.Stopped.Error() != want || mine.Result != games.Ongoing ||
			next.Result != games.WhiteWins || c.Stopped != nil || !c.Games[0].Agree() {
			t.Errorf("want %q, but got %+v", want, c)
		}
	}
}

func TestYourSolverJoinsByDefaultAndMayDisagree(t *testing.T) {
	for result, want := range map[games.Result]bool{games.WhiteWins: true, games.Draw: false} {
		subject := answering(dst.Answer[string]{Result: result}, nil)
		game := oracle.Must(analysis.Compare(t.Context(), analysis.CompareOptions{}, subject)).Games[0]
		if last := game.Runs[len(game.Runs)-1]; last.Solver != "Mine" || game.Agree() != want {
			t.Errorf("with %v: %+v", result, game)
		}
	}
}

// The solver neither tells nor watches its memory, and keeps what it takes.
func TestMemoryIsMeasuredLimitedAndFreed(t *testing.T) {
	const allowed, taken = 4 << 20, 64 << 20
	hoarder := func() scripted {
		var hoard []byte
		return func(ctx context.Context) (dst.Answer[string], error) {
			hoard = make([]byte, taken)
			<-ctx.Done()
			return dst.Answer[string]{Nodes: int64(hoard[0])}, ctx.Err()
		}
	}
	opts := analysis.CompareOptions{Solvers: []string{"Mine", "dst"}, Time: time.Minute}
	ctx := limit.WithBudget(t.Context(), allowed)
	runs := oracle.Must(analysis.Compare(ctx, opts, oneMove(hoarder))).Games[0].Runs
	if mine := runs[0]; mine.Bytes < taken/2 || !strings.Contains(mine.Stopped.Error(), "memory limit of 4 MiB") {
		t.Errorf("got %+v", mine)
	}
	if runs[1].Result != games.WhiteWins {
		t.Errorf("the next solver got %+v", runs[1])
	}
}

// The solver is deaf to its context. The context ends once the solver's progress is shown.
func TestTheDeadlineKeepsWhatWasMeasuredAndAnInterruptDoesNot(t *testing.T) {
	deaf := oneMove(always(func(context.Context) (dst.Answer[string], error) {
		<-t.Context().Done()
		return dst.Answer[string]{}, nil
	}))
	compareUntil := func(cause error) (*analysis.Comparison, error) {
		ctx, end := context.WithCancelCause(t.Context())
		defer end(nil)
		ctx = progress.With(ctx, func(r progress.Report) {
			if r.Stage == "Mine on one move" {
				end(cause)
			}
		})
		return analysis.Compare(ctx, analysis.CompareOptions{Solvers: []string{"dst", "Mine", "zermelo"}}, deaf)
	}
	c := oracle.Must(compareUntil(context.DeadlineExceeded))
	runs := c.Games[0].Runs
	if c.Stopped == nil || runs[0].Result != games.WhiteWins || !runs[1].Tried ||
		runs[2].Tried || runs[2].Stopped == nil {
		t.Errorf("got %+v", c)
	}
	if _, err := compareUntil(context.Canceled); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gives %v", err)
	}
}

func TestASolversFailureNamesItAndTheGame(t *testing.T) {
	for want, subject := range map[string]analysis.Subject{
		"Mine on one move: broken": answering(dst.Answer[string]{}, errors.New("broken")),
		"Mine on one move: the solver panicked: oh": oneMove(always(
			func(context.Context) (dst.Answer[string], error) { panic("oh") })),
	} {
		_, err := analysis.Compare(t.Context(), analysis.CompareOptions{Solvers: mineFirst}, subject)
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
