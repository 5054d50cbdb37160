package whowillwin_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

func Example() {
	game := tictactoe.New()
	board, mover, _ := game.ParsePosition(".../oo./xx.")
	p := games.Position[tictactoe.Board]{Board: board, Mover: mover}
	answer, _ := whowillwin.Memoised(game).Solve(context.Background(), p, dst.Budget{})
	fmt.Println(answer.Result, game.MoveName(board, mover, answer.Move.Board))
	// Output: white c1
}

// asWritten is the recursion word for word.
func asWritten[B comparable](game games.Game[B], board B, mover games.Player, nodes *int64) games.Result {
	*nodes++
	if result := game.Result(board, mover); result != games.Ongoing {
		return result
	}
	best := mover.Opponent().Wins()
	for _, next := range game.Moves(board, mover, nil) {
		switch result := asWritten(game, next, mover.Opponent(), nodes); result {
		case mover.Wins():
			return result
		case games.Draw:
			best = result
		}
	}
	return best
}

func TestPlainVisitsWhatTheRecursionDoes(t *testing.T) {
	game := tictactoe.New()
	var nodes int64
	want := asWritten(game, game.Start(), games.White, &nodes)
	got := oracle.Must(whowillwin.Plain(game).Solve(t.Context(), games.Position[tictactoe.Board]{}, dst.Budget{}))
	if got.Result != want || got.Nodes != nodes {
		t.Errorf("got %+v, want %v in %d nodes", got, want, nodes)
	}
}

func TestFingerStartsAfterRunningOut(t *testing.T) {
	game := oracle.Must(fingers.New(fingers.Options{Starts: "all"}))
	solver := whowillwin.Memoised(game)
	cut, err := solver.Solve(t.Context(), games.Position[fingers.Board]{Board: game.Start()}, dst.Budget{Nodes: 5000})
	if !errors.Is(err, dst.ErrLimit) || cut.Result != games.Ongoing {
		t.Fatalf("got %+v, %v", cut, err)
	}
	counts := map[games.Result]int{}
	for _, start := range startsOf(game) {
		counts[oracle.Must(solver.Solve(t.Context(), start, dst.Budget{})).Result]++
	}
	if counts[games.WhiteWins] != 393 || counts[games.BlackWins] != 0 || counts[games.Draw] != 6168 {
		t.Errorf("got %v", counts)
	}
}
