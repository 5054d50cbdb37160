package rules_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games/tictactoe"
)

func Example() {
	ctx := context.Background()
	solution, err := dst.Solve(ctx, tictactoe.New())
	if err != nil {
		log.Fatal(err)
	}
	study, err := rules.Examine(ctx, solution, rules.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, rule := range study.Rules {
		fmt.Println(rule.Name)
	}
	fmt.Println("never loses:", study.NeverLoses())
	// Output:
	// win
	// block
	// fork
	// block the fork
	// force a fork
	// never loses: false
}
