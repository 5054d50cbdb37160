package quixo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/quixo"
)

func Example() {
	game, err := quixo.New(quixo.Options{Size: 3})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := dst.Solve(context.Background(), game, dst.WithSymmetry())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Verdict())
	// Output: White wins in 7 plies
}
