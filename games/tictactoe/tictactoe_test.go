package tictactoe_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games/gametest"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/expect"
)

func TestContract(t *testing.T) { gametest.Check(t, tictactoe.New()) }

func TestPlaythrough(t *testing.T) { gametest.Golden(t, tictactoe.New(), "testdata/playthrough.txt") }

func TestPerft(t *testing.T) {
	game, err := analysis.Of("", tictactoe.New())
	expect.NoError(t, err)
	// With the start these sum to 549,946, the size of the game tree.
	for depth, want := range []uint64{1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0} {
		paths, err := game.Perft(t.Context(), analysis.Position{Board: tictactoe.Board{}}, depth)
		expect.NoError(t, err)
		expect.Equal(t, fmt.Sprint("depth ", depth), paths, want)
	}
}

func TestSymmetryClasses(t *testing.T) {
	totals := expect.Solved(t, tictactoe.New(), dst.WithSymmetry()).Totals()
	expect.Equal(t, "classes", totals.Islands, 765)
	expect.Equal(t, "positions", totals.Positions, 5478)
}

func TestExactlyTheReachableBoardsParse(t *testing.T) {
	game, parsed := tictactoe.New(), 0
	solution := expect.Solved(t, game)
	for n := range 19683 {
		text := []byte(".../.../...")
		for cell := range 9 {
			text[cell+cell/3], n = ".xo"[n%3], n/3
		}
		if board, mover, err := game.ParsePosition(string(text)); err == nil {
			_, err = solution.At(board, mover)
			expect.NoError(t, err)
			parsed++
		}
	}
	expect.Equal(t, "boards", parsed, 5478)
}

func Example() {
	solution, err := dst.Solve(context.Background(), tictactoe.New())
	if err != nil {
		panic(err)
	}
	fmt.Println(solution.Label(), solution.Totals().Islands)
	// Output: T6 5478
}
