package horizon_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/chess"
)

// A mate in two moves is three plies away, so a depth of two does not show it.
func ExampleSolveFrom() {
	game, _ := chess.New(chess.Options{})
	board, mover, _ := game.ParsePosition("k7/8/2K5/8/8/8/8/1R6 w")
	start := games.Position[chess.Board]{Board: board, Mover: mover}
	for depth := 2; depth <= 3; depth++ {
		seen, err := horizon.SolveFrom(context.Background(), game, start, horizon.Options{Depth: depth})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(depth, seen.Label())
	}
	// Output:
	// 2 T?
	// 3 P4
}
