package match_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/analysis/match"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/expect"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports"
)

type turn = match.Turn[dst.Board]

type agentFunc func(context.Context, turn) (analysis.Position, error)

func (agentFunc) Name() string { return "mine" }

func (f agentFunc) Move(ctx context.Context, at turn) (analysis.Position, error) { return f(ctx, at) }

// wantForfeits checks that the first agent forfeited so many games, all for one cause.
func wantForfeits(t *testing.T, result *match.Result, times int, cause string) match.Forfeit {
	t.Helper()
	score := result.Agents[0]
	if score.Forfeits != times || len(score.Causes) != 1 || !strings.Contains(score.Causes[0].Cause, cause) {
		t.Fatalf("got %d forfeits, for %+v; want %d, for %q", score.Forfeits, score.Causes, times, cause)
	}
	expect.Equal(t, "times", score.Causes[0].Times, times)
	expect.Equal(t, "the other's forfeits", result.Agents[1].Forfeits, 0)
	return score.Causes[0]
}

func TestAGoAgentForfeits(t *testing.T) {
	for cause, agent := range map[string]agentFunc{
		"panicked: oops (agent_test.go:": func(context.Context, turn) (analysis.Position, error) { panic("oops") },
		"ended its goroutine": func(_ context.Context, at turn) (analysis.Position, error) {
			runtime.Goexit()
			return at.Next[0], nil
		},
		"failed: no idea": func(_ context.Context, at turn) (analysis.Position, error) {
			return at.Next[0], errors.New("no idea")
		},
		"an illegal move": func(_ context.Context, at turn) (analysis.Position, error) {
			at.Next[0] = at.Position
			return at.Position, nil
		},
		"illegal": func(context.Context, turn) (analysis.Position, error) {
			return analysis.Position{Board: []int{1}}, nil
		},
	} {
		result := play(t, open(t, "tictactoe"), agent, random, match.Options{Games: 4, MoveTime: time.Minute})
		wantForfeits(t, result, 4, cause)
		expect.Equal(t, "losses", result.Agents[0].Losses, 4)
	}
}

func TestAGoAgentThatHangsIsLateAndIsNotCalledAgain(t *testing.T) {
	var calls atomic.Int32
	hangs := agentFunc(func(_ context.Context, at turn) (analysis.Position, error) {
		calls.Add(1)
		<-t.Context().Done()
		return at.Next[0], nil
	})
	result := play(t, open(t, "tictactoe"), hangs, random, match.Options{Games: 3, MoveTime: 20 * time.Millisecond})
	wantForfeits(t, result, 3, "was late: no move within 20ms")
	if calls.Load() > 1 {
		t.Errorf("it got %d calls at once", calls.Load())
	}
}

func TestAGoAgentCanAskANamedOne(t *testing.T) {
	result := play(t, open(t, "tictactoe"), agentFunc(perfect.Move), random, match.Options{MoveTime: time.Minute})
	expect.Equal(t, "losses", result.Agents[0].Losses, 0)
}

func TestFuncHasTheGamesBoardType(t *testing.T) {
	type position = games.Position[tictactoe.Board]
	mine := match.Func("mine", func(at match.Turn[tictactoe.Board]) position { return at.Next[0] })
	result := play(t, open(t, "tictactoe"), mine, mine, match.Options{Games: 1, MoveTime: time.Minute})
	// Cells that are taken in their order give White a diagonal with its fourth.
	expect.Equal(t, "moves", result.Agents[0].Moves, 4)
	_, err := match.Play(t.Context(), open(t, "nim"), mine, random, match.Options{})
	expect.Error(t, err, "the agent mine: it takes boards of type mnk.Board")
}

// rotating keeps a state from game to game.
func rotating() match.Agent {
	calls := 0
	return match.Func("rotating", func(at turn) analysis.Position {
		calls++
		return at.Next[(calls+at.Random.IntN(2))%len(at.Next)]
	})
}

func TestTheSeedAloneDecidesTheMatch(t *testing.T) {
	for _, spec := range []string{"tictactoe", "kalah:pits=2,seeds=3", "fingers"} {
		written := func(seed uint64, workers int) string {
			firsts := []match.Agent{match.Named("mcts:playouts=5"), match.Named("horizon:depth=1"), rotating()}
			o := match.Options{Games: 30, Seed: seed, Workers: workers, MoveTime: time.Minute}
			seconds := []match.Agent{match.Named("fallible")}
			results := oracle.Must(match.Curve(t.Context(), open(t, spec), firsts, seconds, o))
			for _, result := range results {
				result.Options.Seed = 0
			}
			var text strings.Builder
			expect.NoError(t, oracle.Must(reports.Curve(results)).Write(&text, reports.JSON))
			return text.String()
		}
		alone := written(1, 1)
		expect.Equal(t, spec, written(1, 7), alone)
		if written(2, 1) == alone {
			t.Errorf("%s: another seed gives the same match", spec)
		}
	}
}

func TestExpand(t *testing.T) {
	for spec, want := range map[string]string{
		" MCTS ":                     "MCTS",
		"fallible:p=.10":             "fallible:p=.10",
		"fallible:p=0,0.5|1":         "fallible:p=0 fallible:p=0.5 fallible:p=1",
		"horizon: depth = 1..2, 9":   "horizon:depth=1 horizon:depth=2 horizon:depth=9",
		"mcts:playouts=1e3,2":        "mcts:playouts=1000 mcts:playouts=2",
		"exec:go a=1..3,4 'b: c',..": "exec:go a=1..3,4 'b: c',..",
	} {
		var names []string
		for _, agent := range oracle.Must(match.Expand(spec)) {
			names = append(names, agent.Name())
		}
		expect.Equal(t, spec, strings.Join(names, " "), want)
	}
}

func TestAWrongNameIsRefusedBeforeTheGameIsCalled(t *testing.T) {
	for spec, cause := range map[string]string{
		"perfct":                  `no agent "perfct"; the agents are perfect, random, fallible:p=0.1`,
		"random:p=1":              "it has none",
		"mcts:depth=3":            "write it as mcts:playouts=1000",
		"mcts:playouts":           "a whole number",
		"mcts:playouts=0":         "from 1 to",
		"horizon:depth=1.5":       "a whole number",
		"horizon:depth=4..1":      "from low to high",
		"horizon:depth=1..9999":   "more than 1,000 matches",
		"horizon:depth=1..2":      "names several agents",
		"fallible:p=1.1":          "from 0 to 1",
		"fallible:p=NaN":          "from 0 to 1",
		"exec: ":                  "needs a command",
		"exec:go 'open":           "cannot split",
		"exec:./no-such-program1": "cannot start",
	} {
		_, err := match.Play(t.Context(), counting(&counter{fails: 1}), random, match.Named(spec), match.Options{})
		expect.Error(t, err, cause)
	}
}
