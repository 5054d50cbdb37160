package games_test

import (
	"fmt"
	"testing"

	"github.com/crab/crab/games"
)

func TestPlayersAndResults(t *testing.T) {
	for _, c := range []struct {
		player, opponent games.Player
		wins             games.Result
		name             string
	}{
		{games.White, games.Black, games.WhiteWins, "white"},
		{games.Black, games.White, games.BlackWins, "black"},
	} {
		winner, ok := c.wins.Winner()
		if c.player.Opponent() != c.opponent || c.player.Wins() != c.wins || !ok || winner != c.player {
			t.Errorf("%s has the wrong opponent or result", c.name)
		}
		if c.player.String() != c.name || c.wins.String() != c.name {
			t.Errorf("%s prints as %v, and its win as %v", c.name, c.player, c.wins)
		}
	}
	for _, result := range []games.Result{games.Ongoing, games.Draw} {
		if _, ok := result.Winner(); ok {
			t.Errorf("%v has a winner", result)
		}
	}
}

// counting adds 1 or 2.
type counting struct{}

func (counting) Start() int                                   { return 0 }
func (counting) Result(int, games.Player) games.Result        { return games.Ongoing }
func (counting) Moves(n int, _ games.Player, buf []int) []int { return append(buf, n+1, n+2) }

type keeper struct{ counting }

func (keeper) KeepsTurn(from int, _ games.Player, to int) bool { return to == from+2 }

type router struct{ keeper }

func (router) Routes(n int, mover games.Player, buf []position) []position {
	return append(buf, position{Board: n + 1, Mover: mover}, position{Board: n + 2, Mover: mover})
}

type position = games.Position[int]

func TestSuccessorsKnowWhoMovesNext(t *testing.T) {
	for game, want := range map[games.Game[int]]string{
		counting{}: "[{1 black} {2 black}]",
		keeper{}:   "[{1 black} {2 white}]",
		router{}:   "[{1 white} {2 white}]",
	} {
		if got := fmt.Sprint(games.Successors(game, position{}, nil)); got != want {
			t.Errorf("%T: got %s, want %s", game, got, want)
		}
	}
}
