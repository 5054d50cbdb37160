package notation_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/notation"
)

func TestCutMover(t *testing.T) {
	for _, c := range []struct {
		text, rest string
		mover      games.Player
		found      bool
	}{
		{" 1,1 2,2  Black ", "1,1 2,2", games.Black, true},
		{"reef\u00a0w", "reef", games.White, true},
		{"x./.o O", "x./.o", games.Black, true},
		{"old reef", "old reef", games.White, false},
		{"black", "black", games.White, false},
	} {
		rest, mover, found := notation.CutMover(c.text, "x", "o")
		if rest != c.rest || mover != c.mover || found != c.found {
			t.Errorf("%q: got %q, %v, %v", c.text, rest, mover, found)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"3+4 ,05": "[3 4 5] <nil>",
		"3+4":     "[] want 3 numbers, but got 2",
		"3+-4+5":  `[] "-4" is not a whole number`,
		"3/4+5":   `[] "3/4" is not a whole number`,
	} {
		if got := fmt.Sprint(notation.Numbers(text, "+,", 3)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestJoinWritesBytesAsNumbers(t *testing.T) {
	if got := notation.Join([]uint8{0, 65, 255}, ","); got != "0,65,255" {
		t.Errorf("got %q", got)
	}
}

func TestDigitsAreSplitOnlyWhereEachIsAMove(t *testing.T) {
	for highest, want := range map[int][]string{9: {"1", "2", "1", "3"}, 10: {"12", "1", "3"}} {
		if got := notation.Digits("12, 1 3", highest); !slices.Equal(got, want) {
			t.Errorf("up to %d: got %q, want %q", highest, got, want)
		}
	}
}

func TestAllStarts(t *testing.T) {
	for option, want := range map[string]string{
		"": "false <nil>", "ALL": "true <nil>", "some": `false starts can only be "all", not "some"`,
	} {
		if got := fmt.Sprint(notation.AllStarts(option)); got != want {
			t.Errorf("%q: got %s, want %s", option, got, want)
		}
	}
}
