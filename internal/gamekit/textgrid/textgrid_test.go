package textgrid_test

import (
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/textgrid"
)

func TestPicture(t *testing.T) {
	captioned := games.Grid("x.", ".o")
	captioned.Rows = []string{"10", "9"}
	captioned.Columns = []string{"a", "b"}
	blocks := games.Grid("abcd", "efgh", "ijkl")
	blocks.Block = 2
	for want, picture := range map[string]games.Picture{
		"x .\n. o":                       games.Grid("x.", ".o"),
		"先  .\n x 🦀":                     games.Grid("先.", "x🦀"),
		"10 x .\n 9 . o\n   a b":         captioned,
		"a b  c d\ne f  g h\n\ni j  k l": blocks,
		"":                               {},
	} {
		if got := textgrid.Picture(picture); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
