package games_test

import (
	"fmt"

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
	var game games.Game[int] = race{}
	fmt.Println(games.Successors(game, games.Position[int]{Board: 8, Mover: games.White}, nil))
	// Output: [{9 black} {10 black}]
}

func ExampleGrid() {
	fmt.Printf("%q\n", games.Grid("x.", ".o").Cells)
	// Output: [["x" ""] ["" "o"]]
}
