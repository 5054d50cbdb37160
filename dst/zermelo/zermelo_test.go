package zermelo_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/zermelo"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

// The plain search walks the whole game tree, whose size is well known.
func Example() {
	game := tictactoe.New()
	start := games.Position[tictactoe.Board]{Board: game.Start()}
	plain, _ := zermelo.Plain(game).Solve(context.Background(), start, dst.Budget{})
	memoised, _ := zermelo.Memoised(game).Solve(context.Background(), start, dst.Budget{})
	fmt.Println(plain.Result, plain.Nodes, plain.Endings, memoised.Nodes)
	// Output: draw 549946 255168 16168
}

// Each start is first given too small a budget, which must leave no wrong result behind.
func TestFingerStarts(t *testing.T) {
	game := oracle.Must(fingers.New(fingers.Options{Starts: "all"}))
	solver := zermelo.Memoised(game)
	var counts [4]int
	for board, mover := range game.Starts() {
		start := games.Position[fingers.Board]{Board: board, Mover: mover}
		cut, err := solver.Solve(t.Context(), start, dst.Budget{Nodes: 20_000})
		if isFirst := counts == [4]int{}; isFirst && (!errors.Is(err, dst.ErrLimit) || cut.Nodes != 20_000) {
			t.Fatalf("got %+v, %v", cut, err)
		}
		counts[oracle.Must(solver.Solve(t.Context(), start, dst.Budget{})).Result]++
	}
	if counts != [4]int{games.WhiteWins: 393, games.Draw: 6168} {
		t.Errorf("got %v", counts)
	}
}
