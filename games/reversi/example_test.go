package reversi_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/reversi"
)

// On 4×4 the second player wins.
func Example() {
	game, err := reversi.New(reversi.Options{Cols: 4, Rows: 4})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := dst.Solve(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Verdict().Result)
	// Output: black
}
