// Package expect holds the assertions that the tests of the games share.
package expect

import (
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
)

// NoError stops the test on an error.
func NoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Error wants an error whose message holds cause.
func Error(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one with %q", err, cause)
	}
}

// Equal wants got and want to be the same.
func Equal[V comparable](t *testing.T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Solved is the solution of a game.
func Solved[B comparable](t *testing.T, game games.Game[B], opts ...dst.Option) *dst.Solution[B] {
	t.Helper()
	solution, err := dst.Solve(t.Context(), game, opts...)
	NoError(t, err)
	return solution
}

// Typed is a position and moves as a user types them. They reach the position
// named Want, or are refused with a message that holds Cause.
type Typed struct{ Position, Moves, Want, Cause string }

// Reads tries each case on the game.
func Reads[B comparable](t *testing.T, game games.Game[B], cases []Typed) {
	t.Helper()
	handle, err := analysis.Of("", game)
	NoError(t, err)
	for _, c := range cases {
		t.Run(c.Position+" "+c.Moves, func(t *testing.T) {
			p, err := handle.Position(t.Context(), c.Position, c.Moves)
			if c.Cause != "" {
				Error(t, err, c.Cause)
				return
			}
			NoError(t, err)
			name, err := handle.PositionName(p)
			NoError(t, err)
			Equal(t, "position", name, c.Want)
		})
	}
}
