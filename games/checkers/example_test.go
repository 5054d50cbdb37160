package checkers_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/checkers"
)

func Example() {
	game, err := checkers.New(checkers.Options{Pieces: 2})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := dst.Solve(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	island, err := solution.Find("B:W18:B14")
	if err != nil {
		log.Fatal(err)
	}
	line, _ := island.BestLine(0)
	fmt.Println(island.Verdict, "by", line)
	// Output: Black wins in 1 ply by 14x23
}
