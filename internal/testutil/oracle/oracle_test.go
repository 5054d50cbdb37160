package oracle_test

import (
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

// labels solves from White's move at the start, and lists the islands breadth first.
func labels(game *pirates.Game, lowest bool) string {
	s := oracle.Solve(game, lowest, games.Position[string]{Board: game.Start()})
	var list []string
	for _, p := range s.Islands {
		list = append(list, p.Board+":"+s.Labels[p].String())
	}
	return strings.Join(list, " ")
}

func edges(bridges string) *pirates.Game { return oracle.Edges(strings.Split(bridges, ", ")...) }

// A player with no move loses. A name comes twice where both players can be to move there.
func TestGraphsWorkedByHand(t *testing.T) {
	for bridges, want := range map[string]string{
		"a b, b a, b t":                "a:G3 b:P2 t:G1",
		"s u, u s, s t":                "s:P2 u:G3 t:G1",
		"r x, r y, x t, y p, p q, q t": "r:G5 x:P2 y:P4 t:G1 p:G3 q:P2",
		"a b, b a":                     "a:T0 b:T0",
	} {
		if got := labels(edges(bridges), false); got != want {
			t.Errorf("%s: got %s, want %s", bridges, got, want)
		}
	}
}

// At s White can lose in 2 plies or in 4, or keep the draw by u, which is pure.
func TestATrapTakesItsHighestOrLowestP(t *testing.T) {
	game := edges("s u, u s, s x, s y, x t, y p, p q, q t")
	for lowest, want := range map[bool]string{false: "s:T4 u:T4 ", true: "s:T2 u:T2 "} {
		if got := labels(game, lowest); !strings.HasPrefix(got, want) {
			t.Errorf("with lowest %v: got %s, want %s", lowest, got, want)
		}
	}
}

func TestAnExtraTurnSwapsGAndP(t *testing.T) {
	game := oracle.Must(pirates.New(pirates.Map{Bridges: []pirates.Bridge{{From: "a", To: "b", Again: true}}}))
	if got := labels(game, false); got != "a:G2 b:G1" {
		t.Errorf("White moves on to an island with no move, and must move again; got %s", got)
	}
}

func TestATieIsToldFromEndlessPlay(t *testing.T) {
	s := oracle.Solve(oracle.Must(pirates.New(pirates.Map{
		Bridges: []pirates.Bridge{{From: "s", To: "tie"}, {From: "s", To: "loop"}, {From: "loop", To: "loop"}},
		Results: map[string]games.Result{"tie": games.Draw},
	})), false, games.Position[string]{Board: "s"})
	for _, p := range s.Islands {
		if s.CanTie(p) != (p.Board != "loop") || s.Labels[p].Result(p.Mover) != games.Draw {
			t.Errorf("%v is %v, and can tie: %v", p, s.Labels[p], s.CanTie(p))
		}
	}
}

func TestTicTacToeHasItsKnownSize(t *testing.T) {
	s := oracle.Solve(tictactoe.New(), false, games.Position[tictactoe.Board]{})
	kinds := map[byte]int{}
	for _, label := range s.Labels {
		kinds[label.Kind]++
	}
	if len(s.Islands) != 5478 || kinds['G'] != 1574 || kinds['P'] != 2836 || s.Labels[s.Islands[0]].String() != "T6" {
		t.Errorf("%d islands, by kind %v, and the start is %v", len(s.Islands), kinds, s.Labels[s.Islands[0]])
	}
}
