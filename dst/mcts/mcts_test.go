package mcts_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/mcts"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
	"github.com/crab/crab/internal/testutil/solvertest"
)

func Example() {
	game, _ := connect4.New(connect4.Options{})
	board, mover, _ := game.ParsePosition("......./......./......./......./oo...../xxx....")
	p := games.Position[connect4.Board]{Board: board, Mover: mover}
	solver := mcts.New(game, mcts.Options{Seed: 1, Playouts: 100})
	answer, _ := solver.Solve(context.Background(), p, dst.Budget{})
	fmt.Println("proved:", answer.Result != games.Ongoing)
	fmt.Println("move:", game.MoveName(board, mover, answer.Move.Board))
	// Output:
	// proved: false
	// move: 4
}

// searchOf fails the test unless there is a move at just the unfinished positions.
func searchOf[B comparable](t *testing.T, game games.Game[B], playouts int, nodes int64) solvertest.Search[B] {
	solver := mcts.New(game, mcts.Options{Seed: 1, Playouts: playouts})
	return func(p games.Position[B]) (dst.Answer[B], error) {
		answer, err := solver.Solve(t.Context(), p, dst.Budget{Nodes: nodes, Bytes: 1 << 30})
		goesOn := game.Result(p.Board, p.Mover) == games.Ongoing && len(games.Successors(game, p, nil)) > 0
		if (answer.Move != nil) != goesOn || answer.Nodes > nodes {
			t.Fatalf("%v: got %v with the move %v, %v", p, answer, answer.Move, err)
		}
		return answer, err
	}
}

func graphSearch(t *testing.T, playouts int, nodes int64) func(*solvertest.Graph) solvertest.Search[int] {
	return func(g *solvertest.Graph) solvertest.Search[int] { return searchOf(t, g, playouts, nodes) }
}

func TestAFiniteGameIsProved(t *testing.T) {
	const enough = 20_000_000
	hands := oracle.Must(fingers.New(fingers.Options{}))
	for name, tally := range map[string]solvertest.Tally{
		"small graphs":   solvertest.SmallGraphs(t, graphSearch(t, 0, enough)),
		"acyclic graphs": solvertest.RandomGraphs(t, false, graphSearch(t, 0, enough)),
		"cyclic graphs":  solvertest.RandomGraphs(t, true, graphSearch(t, 0, enough)),
		"fingers":        solvertest.WholeGame(t, hands, searchOf(t, hands, 0, enough)),
		"tic-tac-toe":    solvertest.WholeGame(t, tictactoe.New(), searchOf(t, tictactoe.New(), 0, enough)),
	} {
		if tally.UnknownWins+tally.UnknownDraws > 0 {
			t.Errorf("%s: %+v", name, tally)
		}
	}
}

func TestASearchThatIsCutShortIsNeverWrong(t *testing.T) {
	for _, limits := range []struct {
		playouts int
		nodes    int64
	}{{1, 1e6}, {5, 1e6}, {0, 1}, {0, 3}, {0, 20}} {
		tally := solvertest.RandomGraphs(t, true, graphSearch(t, limits.playouts, limits.nodes))
		if (tally.Answered == 0 && limits.nodes > 1) || tally.UnknownWins == 0 || tally.UnknownDraws == 0 {
			t.Errorf("%+v: %+v", limits, tally)
		}
	}
}

// Only the moves that are not proved count, since the others say nothing of the scores.
func TestUnprovedMovesAreFarBetterThanRandomOnes(t *testing.T) {
	game := oracle.Must(connect4.New(connect4.Options{Cols: 4, Rows: 4, K: 3}))
	want := oracle.Solve(game, false, games.Position[connect4.Board]{})
	var mistakes, randomMistakes float64
	for i, p := range want.Islands[:slow.Choose(300, 1000)] {
		solver := mcts.New(game, mcts.Options{Seed: uint64(i), Playouts: 100})
		answer := oracle.Must(solver.Solve(t.Context(), p, dst.Budget{Bytes: 1 << 30}))
		for _, to := range want.Next[p] {
			if answer.Result != games.Ongoing || want.Labels[to].Result(to.Mover) == want.Labels[p].Result(p.Mover) {
				continue
			}
			randomMistakes += 1 / float64(len(want.Next[p]))
			if to == *answer.Move {
				mistakes++
			}
		}
	}
	if mistakes >= randomMistakes/2 {
		t.Errorf("it made %v mistakes, where random play makes %.1f", mistakes, randomMistakes)
	}
}

func TestTheSeedFixesTheAnswer(t *testing.T) {
	game := oracle.Must(connect4.New(connect4.Options{}))
	solve := func(seed uint64) dst.Answer[connect4.Board] {
		solver := mcts.New(game, mcts.Options{Seed: seed, Playouts: 500})
		return oracle.Must(solver.Solve(t.Context(), games.Position[connect4.Board]{}, dst.Budget{}))
	}
	first, again, other := solve(1), solve(1), solve(2)
	if !reflect.DeepEqual(first, again) || first.Nodes == other.Nodes {
		t.Errorf("one seed gave %v and %v, and another %v", first, again, other)
	}
	// No game of Connect Four is proved so soon, so each playout ends once, after at least seven plies.
	if first.Result != games.Ongoing || first.Endings < 500 || first.Nodes < 500*7 || first.Bytes == 0 {
		t.Errorf("got %v, with %d endings and %d bytes", first, first.Endings, first.Bytes)
	}
}

func TestALimitStillGivesAMove(t *testing.T) {
	game := oracle.Must(connect4.New(connect4.Options{}))
	late, cancel := context.WithCancelCause(t.Context())
	cancel(fmt.Errorf("no time: %w", dst.ErrLimit))
	for cause, run := range map[string]struct {
		ctx    context.Context
		limits dst.Budget
	}{
		"budget": {t.Context(), dst.Budget{Nodes: 5000}},
		"memory": {t.Context(), dst.Budget{Bytes: 1 << 20}},
		"time":   {late, dst.Budget{}},
	} {
		got, err := mcts.New(game, mcts.Options{}).Solve(run.ctx, games.Position[connect4.Board]{}, run.limits)
		isStopped := errors.Is(err, dst.ErrLimit) && strings.Contains(err.Error(), cause)
		if !isStopped || got.Result != games.Ongoing || got.Move == nil {
			t.Errorf("%s: got %v, %v", cause, got, err)
		}
	}
}

func TestRandomGamesEndOnAnEndlessLine(t *testing.T) {
	solver := mcts.New(solvertest.Line{}, mcts.Options{Playouts: 10})
	got, err := solver.Solve(t.Context(), games.Position[int]{}, dst.Budget{Nodes: 100_000})
	if err != nil || got.Result != games.Ongoing || got.Endings > 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestErrors(t *testing.T) {
	game := solvertest.Line{Fault: 7}
	_, err := mcts.New(game, mcts.Options{}).Solve(t.Context(), games.Position[int]{}, dst.Budget{})
	if _, ok := errors.AsType[*adapter.Fault](err); !ok {
		t.Errorf("a panic gave %v", err)
	}
	_, err = mcts.New(game, mcts.Options{Playouts: -1}).Solve(t.Context(), games.Position[int]{}, dst.Budget{})
	if err == nil || err.Error() != "there cannot be -1 playouts" {
		t.Errorf("negative playouts gave %v", err)
	}
}

func BenchmarkFirstMoveOfConnect4(b *testing.B) {
	game := oracle.Must(connect4.New(connect4.Options{}))
	for _, playouts := range []int{1, 1000} {
		b.Run(fmt.Sprint(playouts), func(b *testing.B) {
			for b.Loop() {
				solver := mcts.New(game, mcts.Options{Playouts: playouts})
				oracle.Must(solver.Solve(b.Context(), games.Position[connect4.Board]{}, dst.Budget{}))
			}
		})
	}
}
