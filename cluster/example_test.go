package cluster_test

import (
	"os"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cluster"
	"github.com/crab/crab/games"
)

// In race, players add 1, 2 or 3 to a total, and whoever reaches the goal wins.
type race struct{ Goal int }

func (race) Start() int                            { return 0 }
func (race) Result(int, games.Player) games.Result { return games.Ongoing }

func (r race) Moves(total int, _ games.Player, buf []int) []int {
	for next := total + 1; next <= min(total+3, r.Goal); next++ {
		buf = append(buf, next)
	}
	return buf
}

// A cluster needs an index. Here each total is a tier, with a slot for each player to move.
func (race) Tier(total int, _ games.Player) int     { return total }
func (race) Slots(int) uint64                       { return 2 }
func (race) Index(_ int, mover games.Player) uint64 { return uint64(mover) }

func (race) AtIndex(tier int, index uint64) (int, games.Player, bool) {
	return tier, games.Player(index), true
}

// This is the main of a program that is both worker and client for a game of its own.
func ExampleMain() {
	os.Exit(cluster.Main(catalog.DefineFields("race", func() (*race, error) { return &race{Goal: 21}, nil })))
}
