package cli_test

import (
	"fmt"
	"os"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cli"
	"github.com/crab/crab/games"
)

// Players add 1, 2 or 3 to a total, and whoever reaches the goal wins.
type race struct {
	Goal int `default:"10" help:"the total that wins"`
}

func newRace(options race) (race, error) { return options, nil }

func (race) Start() int { return 0 }

func (r race) Moves(total int, _ games.Player, buf []int) []int {
	for next := total + 1; next <= min(total+3, r.Goal); next++ {
		buf = append(buf, next)
	}
	return buf
}

func (race) Result(int, games.Player) games.Result { return games.Ongoing }

// A program's main would be just os.Exit(cli.Main(catalog.Define("race", newRace))).
func ExampleMain() {
	defer func(args []string) { os.Args = args }(os.Args)
	os.Args = []string{"crab", "perft", "race:goal=4", "--depth", "2"}

	status := cli.Main(catalog.Define("race", newRace))
	fmt.Println("exit status", status)
	// Output:
	// 6
	// exit status 0
}
