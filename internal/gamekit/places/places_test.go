package places_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/places"
)

func grid(rows string) games.Picture { return games.Grid(strings.Split(rows, "/")...) }

func TestCellsAreNamedByBothCaptionsOrAsInChess(t *testing.T) {
	for want, captions := range map[string][2][]string{
		"[a2 b2 a1 b1]": {nil, {"W", "B"}},
		"[p1 q1 p2 q2]": {{"p", "q"}, {"1", "2"}},
	} {
		p := grid("../.")
		p.Columns, p.Rows = captions[0], captions[1]
		if got := fmt.Sprint(places.Names(p)); got != want || len(places.Pieces(p)) != 4 {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := places.Letters(25) + places.Letters(26) + places.Letters(52); got != "zaaba" {
		t.Errorf("the letters are %s", got)
	}
}

func TestAMoveIsReadFromTwoPictures(t *testing.T) {
	for _, c := range []struct{ from, to, name, clicks string }{
		{"../..", ".x/..", "b2", "[[b2]]"},
		{"x./..", "../.x", "a2-b1", "[[a2 b1]]"},
		{"xo", ".x", "a1xb1", "[[a1 b1]]"},
		{"xo.", "..x", "a1-c1", "[[a1 c1]]"},
		{"o.", ".x", "b1", "[[b1]]"},
		{"xoo.", "xxxx", "d1", "[[d1]]"},
		{"../..", "x./x.", "a1-a2", "[[a2 a1] [a1 a2]]"},
		{"35", "32", "b1=2", "[[b1]]"},
		{"211", "022", "a1", "[[a1]]"},
		// A row that is pushed, as in Quixo, has no plain first click.
		{"xo.", ".xo", "xa1/b1=x/c1=o", "[]"},
		{"xo.", "xxo", "b1=x/c1=o", "[]"},
		{"x", "x.", "", "[]"},
	} {
		before := places.From(grid(c.from))
		move := before.MoveTo(grid(c.to))
		name, clicks := before.MoveNames([]places.Move{move})[0], fmt.Sprint(move.Clicks())
		if name != c.name || clicks != c.clicks {
			t.Errorf("%+v: got %s, %s", c, name, clicks)
		}
	}
}

func TestNamesTellMovesApart(t *testing.T) {
	names := func(p games.Picture, after ...string) string {
		var moves []places.Move
		for _, rows := range after {
			moves = append(moves, places.From(p).MoveTo(grid(rows)))
		}
		return fmt.Sprintf("%q", places.From(p).MoveNames(moves))
	}
	if got := names(grid("..."), "x..", "o..", ".x.", "..x", "..x"); got != `["a1=x" "a1=o" "b1" "" ""]` {
		t.Errorf("got %s", got)
	}
	if got := names(grid("oox."), ".oxx", "o.xx", ".o.x", "o..x"); got != `["d1xa1" "d1xb1" "c1-d1xa1" "c1-d1xb1"]` {
		t.Errorf("the captures are %s", got)
	}
	drops := grid("../x.")
	drops.Columns = []string{"1", "2"}
	if got := names(drops, "o./x.", "../xo"); got != `["1" "2"]` {
		t.Errorf("the drops are %s", got)
	}
}
