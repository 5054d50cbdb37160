package explore_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/reports/explore"
)

func ExampleSolution() {
	solution, err := dst.Solve(context.Background(), tictactoe.New())
	if err != nil {
		log.Fatal(err)
	}
	server, err := explore.Solution(solution, explore.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	// A program would print the address, and then call server.Wait.
	fmt.Println(strings.HasPrefix(server.URL(), "http://127.0.0.1:"))
	// Output: true
}
