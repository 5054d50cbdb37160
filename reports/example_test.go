package reports_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/reports"
)

func Example() {
	solution, _ := dst.Solve(context.Background(), tictactoe.New())
	island, _ := solution.Find("xx./oo./xo.")
	moves, _ := island.Moves()
	table, _ := reports.Moves(moves)
	fmt.Println(strings.Join(strings.Fields(strings.Split(table.String(), "\n")[2]), " "))
	// Output: c3 G1 White has won best
}

func ExampleSave() {
	ctx := context.Background()
	game, _ := catalog.Open(ctx, "nim:heaps=1+2")
	solved, _ := game.Solve(ctx)

	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "report.md") // or .html, .pdf or .txt
	if err := reports.Save(ctx, path, solved, reports.Options{Title: "Two heaps"}); err != nil {
		fmt.Println(err)
	}

	text, _ := os.ReadFile(path)
	heading, _, _ := strings.Cut(string(text), "\n")
	fmt.Println(heading)
	// Output: # Two heaps
}
