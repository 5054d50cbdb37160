package gametest_test

import (
	"fmt"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/gametest"
	"github.com/crab/crab/internal/testutil/expect"
)

type single struct{}

func (single) Start() int                                   { return 0 }
func (single) Moves(_ int, _ games.Player, buf []int) []int { return buf }
func (single) Result(int, games.Player) games.Result        { return games.Ongoing }

type forgotCapital struct{ single }

func (forgotCapital) Start() int { return 1 }

//nolint:unused // that is the slip
func (forgotCapital) keepsTurn(int, games.Player, int) bool { return true }

type hasHelper struct{ single }

func (h hasHelper) Start() int  { return h.starts()[0] }
func (hasHelper) starts() []int { return []int{1} }

type wrongHint struct{ single }

func (wrongHint) Hint(int) int { return 0 }

type logger struct {
	*testing.T
	logged string
}

func (l *logger) Log(args ...any) { l.logged += fmt.Sprintln(args...) }

func TestNearMisses(t *testing.T) {
	expect.Error(t, gametest.Verify(forgotCapital{}), "keepsTurn, which must be named KeepsTurn(from int,")
	expect.Error(t, gametest.Verify(&forgotCapital{}), "keepsTurn, which must be named KeepsTurn(from int,")
	expect.NoError(t, gametest.Verify(hasHelper{}))
	log := &logger{T: t}
	gametest.Check(log, wrongHint{})
	expect.Error(t, fmt.Errorf("%s", log.logged), "warning: the game's Hint is not used: it has Hint(int) int")
}
