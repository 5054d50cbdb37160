package adapter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/kalah"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/testutil/enginetest"
	"github.com/crab/crab/internal/testutil/oracle"
)

// A heap of three stones, from which a move takes one or two. The same board can be listed twice.
var stones = enginetest.Func[int](func(taken int, buf []int) []int {
	for _, more := range []int{1, 2, 2} {
		if taken+more <= 3 {
			buf = append(buf, taken+more)
		}
	}
	return buf
})

func TestMovesAndBridges(t *testing.T) {
	game := oracle.Must(adapter.New(stones))
	start, _ := game.Start()
	_, moves := game.Expand(start)
	_, bridges := game.Bridges(start)
	if got := fmt.Sprint(moves, bridges); got != "[{1 black} {2 black} {2 black}] [{1 black} {2 black}]" {
		t.Errorf("got %s", got)
	}
	stuck := adapter.Position{Board: 3, Mover: games.Black}
	if result, _ := game.Expand(stuck); result != games.WhiteWins || game.Declared(stuck) != games.Ongoing {
		t.Errorf("with no move for Black the result is %v", result)
	}
}

func TestPerftCountsRepeatedMoves(t *testing.T) {
	// The paths are 1 2 2; then 12 13 13 23 23; then 123.
	for depth, want := range []uint64{1, 3, 5, 1, 0} {
		if got := oracle.Must(adapter.Perft(t.Context(), stones, games.Position[int]{}, depth)); got != want {
			t.Errorf("at depth %d: got %d, want %d", depth, got, want)
		}
	}
}

func TestAGameWithNoNotationIsReadAsItPrints(t *testing.T) {
	game := oracle.Must(adapter.New(stones))
	for text, want := range map[string]string{
		"\uFEFF 2   black": "{2 black}",
		"1":                "{1 black}",
		"2":                "say who is to move",
		"4":                `not reached from the start; positions look like "1 black"`,
	} {
		if got := fmt.Sprint(game.Parse(t.Context(), text, game.Starts())); !strings.Contains(got, want) {
			t.Errorf("the position %q: got %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		" 1,\n3 ": "[{1 black} {3 white}]",
		"1 1":     `move 2, "1": not a legal move; at "1 black" Black can play 2`,
		"1 3 3":   `move 3, "3": the game is already over`,
	} {
		if got := fmt.Sprint(game.Play(adapter.Position{Board: 0}, text)); !strings.Contains(got, want) {
			t.Errorf("the moves %q: got %s, want %s", text, got, want)
		}
	}
}

func TestAnUntypedGameKeepsItsExtraTurns(t *testing.T) {
	typed := oracle.Must(kalah.New(kalah.Options{Pits: 2, Seeds: 3}))
	boxed := oracle.Must(adapter.New(typed))
	untyped := boxed.Untyped()
	want := oracle.Solve(typed, false, games.Position[kalah.Board]{Board: typed.Start()})
	got := oracle.Solve(untyped, false, adapter.Position{Board: untyped.Start()})
	for p, label := range want.Labels {
		if got.Labels[adapter.Box(p)] != label {
			t.Fatalf("%v is %v, want %v", p, got.Labels[adapter.Box(p)], label)
		}
	}
	if len(got.Islands) != len(want.Islands) || oracle.Must(adapter.New(untyped)) != boxed {
		t.Errorf("it has %d islands of %d, or is wrapped twice", len(got.Islands), len(want.Islands))
	}
}

// picky likes the boards with the highest last digit.
type picky struct{ enginetest.Func[int] }

func (picky) Hint(_ int, _ games.Player, to int) int { return to % 10 }

func TestHintsSortStably(t *testing.T) {
	for _, size := range []int{30, 3000} { // by insertion, and not
		var next []games.Position[int]
		for board := range size {
			next = append(next, games.Position[int]{Board: board})
		}
		adapter.NewStepper[int](picky{}).SortByHint(games.Position[int]{}, next)
		for i, p := range next {
			if want := i%(size/10)*10 + 9 - i/(size/10); p.Board != want {
				t.Fatalf("of %d moves, number %d is %d, want %d", size, i, p.Board, want)
			}
		}
	}
}
