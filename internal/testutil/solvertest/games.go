package solvertest

import (
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/oracle"
)

// WholeGame asks one search about every position that the start of a game reaches, the start first.
func WholeGame[B comparable](t *testing.T, game games.Game[B], search Search[B]) (tally Tally) {
	t.Helper()
	want := oracle.Solve(game, false, games.Position[B]{Board: game.Start()})
	Check(t, &tally, want, search, want.Islands...)
	return tally
}

// Line is a game with one move from each board to the next. Whoever is to move
// at Plies loses, and a line of no plies has no end. The game panics at Fault, unless that is 0.
type Line struct{ Plies, Fault int }

// Start implements [games.Game].
func (Line) Start() int { return 0 }

// Result implements [games.Game].
func (Line) Result(int, games.Player) games.Result { return games.Ongoing }

// Moves implements [games.Game].
func (l Line) Moves(n int, _ games.Player, buf []int) []int {
	switch {
	case n > 0 && n == l.Fault:
		panic("the line is broken")
	case n > 0 && n == l.Plies:
		return buf
	}
	return append(buf, n+1)
}

// Corridor goes on for ever by its first move. From 0, the second wins after so many plies.
type Corridor int

// Start implements [games.Game].
func (Corridor) Start() int { return 0 }

// Result implements [games.Game].
func (Corridor) Result(int, games.Player) games.Result { return games.Ongoing }

// Moves implements [games.Game].
func (c Corridor) Moves(n int, _ games.Player, buf []int) []int {
	switch {
	case n == 0:
		return append(buf, 1, -1)
	case n > 0:
		return append(buf, n+1)
	case n > -int(c):
		return append(buf, n-1)
	}
	return buf
}
