package gametest_test

import (
	"fmt"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/gametest"
)

// countdown takes one stone a move. Its Moves forgets to append to buf.
type countdown struct{}

func (countdown) Start() int { return 3 }

func (countdown) Moves(stones int, _ games.Player, buf []int) []int {
	if stones == 0 {
		return buf
	}
	return []int{stones - 1}
}

func (countdown) Result(int, games.Player) games.Result { return games.Ongoing }

// In a test, gametest.Check(t, countdown{}) fails with the same message.
func ExampleVerify() {
	fmt.Println(gametest.Verify(countdown{}))
	// Output: at position "3 white", the game's Moves does not append to buf
}
