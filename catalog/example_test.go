package catalog_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/nim"
)

// The player to move loses just if the exclusive or of the heaps is 0.
func Example() {
	ctx := context.Background()
	specs, err := catalog.Expand("nim:heaps=1+2+3|1+2+4")
	if err != nil {
		log.Fatal(err)
	}
	for _, spec := range specs {
		game, err := catalog.Open(ctx, spec)
		if err != nil {
			log.Fatal(err)
		}
		solved, err := game.Solve(ctx)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(game.Name, solved.Verdict().Result)
	}
	// Output:
	// nim:heaps=1+2+3 black
	// nim:heaps=1+2+4 white
}

func ExampleSolve() {
	solved, err := catalog.Solve(context.Background(), "nim:heaps=1+2+3")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solved.Verdict().Result)
	// Output: black
}

// pessimist is a solver that expects every mover to lose.
type pessimist struct{}

func (pessimist) Name() string { return "pessimist" }

func (pessimist) Solve(_ context.Context, p games.Position[nim.Board], _ dst.Budget) (dst.Answer[nim.Board], error) {
	return dst.Answer[nim.Board]{Result: p.Mover.Opponent().Wins()}, nil
}

// The entry can also be given to cli.Main, whose check and report then run the solver.
func ExampleWithSolvers() {
	ctx := context.Background()
	entry := catalog.WithSolvers(catalog.Define("nim", nim.New), func(*nim.Game) []crosscheck.Solver[nim.Board] {
		return []crosscheck.Solver[nim.Board]{pessimist{}}
	})
	game, err := catalog.Catalog{entry}.Open(ctx, "nim:heaps=1+2")
	if err != nil {
		log.Fatal(err)
	}
	solved, err := game.Solve(ctx)
	if err != nil {
		log.Fatal(err)
	}
	report, err := solved.Check(ctx, crosscheck.Options{Solvers: []string{"zermelo"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, solver := range report.Solvers {
		fmt.Println(solver.Name, solver.Status)
	}
	// Output:
	// zermelo agree
	// pessimist disagree
}
