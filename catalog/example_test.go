package catalog_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/catalog"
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
