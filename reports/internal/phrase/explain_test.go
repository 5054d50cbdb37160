package phrase

import (
	"strings"
	"testing"
)

// A player with no move loses, and White moves first.
func TestLabelsAreExplained(t *testing.T) {
	for want, bridges := range map[string][]string{
		"P2: the player to move, White, wins in 1 ply. The number is one more":    {"s end"},
		"G3: the player to move, White, loses in 2 plies. The number is one more": {"s a", "a end"},
		"T0: a draw, with White to move. The number is no distance":               {"s s"},
	} {
		at := startOf(t, bridges...)
		if got := Explain(at.Label, at.Verdict, at.Mover); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
