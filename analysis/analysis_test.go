package analysis_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/games/tictactoe"
)

func TestForeignPositionsAndNegativeDepthsAreRefused(t *testing.T) {
	game, err := analysis.Of("", tictactoe.New())
	if err != nil {
		t.Fatal(err)
	}
	foreign := analysis.Position{Board: "reef"}
	_, named := game.PositionName(foreign)
	_, solved := game.SolveFrom(t.Context(), foreign)
	_, counted := game.Perft(t.Context(), foreign, 1)
	for _, err := range []error{named, solved, counted} {
		if err == nil || !strings.Contains(err.Error(), "of type string") {
			t.Errorf("got %v, want the board's type", err)
		}
	}
	if _, err := game.Perft(t.Context(), analysis.Position{Board: tictactoe.Board{}}, -1); err == nil {
		t.Error("depth -1 was taken")
	}
}

func ExampleGame_SolveFrom() {
	ctx := context.Background()
	game, err := analysis.Of("noughts", tictactoe.New())
	if err != nil {
		panic(err)
	}
	start, err := game.Position(ctx, "", "a1 b1 a2 b2")
	if err != nil {
		panic(err)
	}
	solved, err := game.SolveFrom(ctx, start)
	if err != nil {
		panic(err)
	}
	fmt.Println(solved.Name, solved.Label())
	// Output: noughts P2
}
