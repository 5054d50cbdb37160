package memo_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/memo"
)

type position = games.Position[int]

func TestTheZeroTableIsEmpty(t *testing.T) {
	var table memo.Table[int, string]
	if _, ok := table.Number(position{}); ok || table.Find(position{}) != "" || table.Len() != 0 || table.Bytes() != 0 {
		t.Error("it holds something")
	}
}

// Both movers of a board have the same hash, so removals often break a run of slots.
func TestTheTableAgreesWithAList(t *testing.T) {
	const boards = 300
	random := rand.New(rand.NewPCG(1, 2))
	anyPosition := func() position { return position{Board: random.IntN(boards), Mover: games.Player(random.IntN(2))} }
	var table memo.Table[int, position]
	var list []position
	for range 20_000 {
		if len(list) > 0 && random.IntN(4) == 0 {
			table.RemoveLast()
			list = list[:len(list)-1]
		} else {
			p := anyPosition()
			n := table.Add(&p)
			if !slices.Contains(list, p) {
				if *table.Value(n) != (position{}) {
					t.Fatalf("the new %v has the value %v", p, *table.Value(n))
				}
				*table.Value(n) = p
				list = append(list, p)
			}
			if int(n) != slices.Index(list, p) || table.Position(n) != p {
				t.Fatalf("%v got the number %d, want %d", p, n, slices.Index(list, p))
			}
		}
		p := anyPosition()
		want := slices.Index(list, p)
		n, ok := table.Number(p)
		if table.Len() != len(list) || ok != (want >= 0) || ok && (int(n) != want || table.Find(p) != p) {
			t.Fatalf("%v has the number %d (%v) of %d, want %d of %d", p, n, ok, table.Len(), want, len(list))
		}
	}
}

// A table that grows enters its slots again out of order, so the last position may lie in the way of others.
func TestRemovingLosesNoOtherPosition(t *testing.T) {
	const count = 400
	var table memo.Table[int, bool]
	for board := range count {
		*table.Value(table.Add(&position{Board: board})) = true
	}
	for left := count - 1; left >= 0; left-- {
		table.RemoveLast()
		for board := range count {
			if table.Find(position{Board: board}) != (board < left) {
				t.Fatalf("with %d left, board %d is wrong", left, board)
			}
		}
	}
}
