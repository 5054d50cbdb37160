package gametest_test

import (
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/gametest"
)

// pruned takes one or two away, and whoever is left with a multiple of three loses.
type pruned struct{ flaw toy }

func (pruned) Start() int                            { return 8 }
func (pruned) Result(int, games.Player) games.Result { return games.Ongoing }

func (pruned) Moves(n int, _ games.Player, buf []int) []int {
	for left := n - 1; left >= max(n-2, 0); left-- {
		buf = append(buf, left)
	}
	return buf
}

func (g pruned) MovesToTry(n int, mover games.Player, buf []games.Position[int]) []games.Position[int] {
	if n == 0 || g.flaw.flaw == "no move" {
		return buf
	}
	take := pick(g.flaw, "always one", 1, pick(g.flaw, "illegal", 3, max(n%3, 1)))
	return append(pick(g.flaw, "drops buf", nil, buf), games.Position[int]{Board: n - take, Mover: mover.Opponent()})
}

func (g pruned) SoonestWin(n int, _, _ games.Player) (int, bool) {
	return pick(g.flaw, "too late", n, (n+1)/2), g.flaw.flaw != "never"
}

func TestPrunersAndBoundersAreHeldToTheNearWins(t *testing.T) {
	gametest.Check(t, pruned{flawed("")})
	for flaw, cause := range map[string]string{
		"no move":    "leaves out every move",
		"always one": "leaves out every best move",
		"illegal":    "which no move leads to",
		"drops buf":  "does not append to buf",
		"too late":   "denies",
		"never":      "denies",
	} {
		t.Run(flaw, func(t *testing.T) { wantFault(t, pruned{flawed(flaw)}, cause) })
	}
}
