package pirates_test

import (
	"io"
	"strings"
	"testing"

	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/testutil/expect"
)

// fuzzReader checks that whatever is read is a game whose positions and moves can be typed.
func fuzzReader(f *testing.F, read func(io.Reader) (pirates.Map, error)) {
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(strings.NewReader(text))
		if err != nil {
			return
		}
		game, err := pirates.New(m)
		if err != nil {
			expect.Error(t, err, "the map has no islands")
			return
		}
		game.Warnings()
		mover, _ := game.Opens()
		for _, next := range game.Routes(game.Start(), mover, nil) {
			name := game.PositionName(next.Board, next.Mover)
			if board, turn, err := game.ParsePosition(name); err != nil || board != next.Board || turn != next.Mover {
				t.Errorf("%q is read as %q, %v, %v", name, board, turn, err)
			}
			_, err := game.ParseMove(game.Start(), mover, game.MoveName(game.Start(), mover, next.Board))
			expect.NoError(t, err)
		}
	})
}

func FuzzDOT(f *testing.F) {
	f.Add(`strict digraph "G" { start=a; turn=black; a:n -> {b, c} -> <<b>d</b>> ` +
		`[label="\T" + "x", player=white, again] /* c */ b [result=draw] }`)
	f.Add("graph { node [start=both] subgraph s { edge [dir=back] 1 -- -2.5 } subgraph s -- x [reslt=b] // c\n}")
	fuzzReader(f, pirates.ReadDOT)
}

func FuzzTable(f *testing.F) {
	for text := range tables {
		f.Add(text)
	}
	f.Add("sep=;\r\n\"a \"\"b\"\"\";'c' # d\r\n")
	f.Add("\xff\xfea\x00\t\x00b\x00")
	fuzzReader(f, pirates.Read)
}

func FuzzEFG(f *testing.F) {
	for tree := range trees {
		f.Add(prologue + tree)
	}
	fuzzReader(f, pirates.ReadEFG)
}
