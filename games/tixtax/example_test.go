package tixtax_test

import (
	"fmt"
	"log"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tixtax"
)

// The middle cell sends the opponent to the middle board, which has eight left.
func Example() {
	game := tixtax.New()
	board, err := game.ParseMove(game.Start(), games.White, "e5")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(game.Moves(board, games.Black, nil)), "of", board.OpenCells())
	// Output: 8 of 80
}
