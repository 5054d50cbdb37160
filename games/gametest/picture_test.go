package gametest_test

import (
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/gametest"
	"github.com/crab/crab/internal/testutil/expect"
)

// clicked has two moves from its start, with the clicks that it is given.
type clicked struct{ first, second [][]string }

func (clicked) Start() int                            { return 0 }
func (clicked) Result(int, games.Player) games.Result { return games.Ongoing }

func (clicked) Moves(n int, _ games.Player, buf []int) []int {
	if n > 0 {
		return buf
	}
	return append(buf, 1, 2)
}

func (clicked) Picture(int) games.Picture {
	return games.Picture{Cells: [][]string{{"", ""}}, Choices: []string{"pass"}}
}

func (g clicked) Clicks(_ int, _ games.Player, to int) [][]string {
	return [][][]string{1: g.first, 2: g.second}[to]
}

func TestEveryMoveMustHaveItsOwnClicks(t *testing.T) {
	expect.NoError(t, gametest.Verify(clicked{[][]string{{"a1", "b1"}, {"pass"}}, [][]string{{"a1", "a1"}}}))
	for cause, second := range map[string][][]string{
		`no click for the move "2"`:  nil,
		"gives no click":             {{}},
		`"c1" for the move "2"`:      {{"c1"}},
		"both begin with a1, b1":     {{"b1"}, {"a1", "b1"}},
		`tell the move "2" from "1"`: {{"a1"}},
		`tell the move "1" from "2"`: {{"a1", "b1", "pass"}},
	} {
		expect.Error(t, gametest.Verify(clicked{[][]string{{"a1", "b1"}}, second}), cause)
	}
}
