package dst_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
)

// race is a game: add 1, 2 or 3 to a total, and whoever reaches 10 wins.
type race struct{}

func (race) Start() int { return 0 }

func (race) Moves(total int, _ games.Player, buf []int) []int {
	for next := total + 1; next <= min(total+3, 10); next++ {
		buf = append(buf, next)
	}
	return buf
}

// Result can leave it to the rule that a player with no move loses.
func (race) Result(int, games.Player) games.Result { return games.Ongoing }

func Example() {
	solution, err := dst.Solve(context.Background(), race{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Label(), solution.Verdict())
	moves, _ := solution.Moves()
	fmt.Println(moves[0])
	// Output:
	// P6 White wins in 5 plies
	// 2 (G5: Black, to move, loses in 4 plies)
}
