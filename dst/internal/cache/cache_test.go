package cache_test

import (
	"testing"

	"github.com/crab/crab/dst/internal/cache"
	"github.com/crab/crab/games"
)

func positionOf(n int) *games.Position[int] {
	return &games.Position[int]{Board: n / 2, Mover: games.Player(n % 2)}
}

// fill adds 10,000 positions, of which every hundredth is dear.
func fill(slots int64) (table cache.Table[int, int], kept, keptDear int) {
	const count = 10_000
	table = cache.New[int, int](slots)
	for n := range count {
		p, nodes := positionOf(n), int64(1)
		if n%100 == 0 {
			nodes = 1000
		}
		table.Add(p, table.Hash(&p.Board, p.Mover), nodes, n)
	}
	for n := range count {
		p := positionOf(n)
		if value := table.Find(p, table.Hash(&p.Board, p.Mover)); value != nil && *value == n {
			kept++
			if n%100 == 0 {
				keptDear++
			}
		}
	}
	return table, kept, keptDear
}

func TestATableForgetsOnlyWhenItMustAndKeepsWhatWasDear(t *testing.T) {
	if table, kept, _ := fill(1 << 14); kept != 10_000 || table.Evicted {
		t.Errorf("with room for all, it kept %d", kept)
	}
	const bytes = 32 << 10
	table, kept, keptDear := fill(cache.SlotsIn[int, int](bytes))
	if keptDear != 100 || kept < 384 || !table.Evicted || table.Bytes() > bytes {
		t.Errorf("it kept %d, of which %d were dear, in %d bytes", kept, keptDear, table.Bytes())
	}
	if _, kept, _ := fill(0); kept != 1 {
		t.Errorf("the least table kept %d", kept)
	}
}

func TestAPathFindsItsOwnStepsAlone(t *testing.T) {
	var path cache.Path[int, int]
	path.Reset(*positionOf(0))
	hash := func(n int) uint64 { return uint64(n % 7) }
	for n := range 600 {
		path.Moves = append(path.Moves, *positionOf(n + 1))
		path.Push(cache.Step[int]{Value: n, Hash: hash(n), At: n, First: n + 1})
	}
	for range 100 {
		path.Pop()
	}
	for n := range 600 {
		if value := path.Find(positionOf(n), hash(n)); (value != nil) != (n < 500) || value != nil && *value != n {
			t.Fatalf("step %d: found %v", n, value)
		}
	}
}
