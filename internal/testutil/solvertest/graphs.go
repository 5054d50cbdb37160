package solvertest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

// Graph is a game whose boards are the numbers of its islands. Each island has its own mover,
// so a move to another of the same mover's is an extra turn.
type Graph struct {
	movers  []games.Player
	results []games.Result
	moves   [][]int
}

// Start implements [games.Game].
func (*Graph) Start() int { return 0 }

// Result implements [games.Game].
func (g *Graph) Result(island int, _ games.Player) games.Result { return g.results[island] }

// Moves implements [games.Game].
func (g *Graph) Moves(island int, _ games.Player, buf []int) []int {
	return append(buf, g.moves[island]...)
}

// KeepsTurn implements [games.TurnKeeper].
func (g *Graph) KeepsTurn(_ int, mover games.Player, to int) bool { return g.movers[to] == mover }

// newGraph has so many islands with no move, and after them one for each way to end.
func newGraph(size int) *Graph {
	return &Graph{
		movers:  make([]games.Player, size+3),
		results: append(make([]games.Result, size), games.WhiteWins, games.BlackWins, games.Draw),
		moves:   make([][]int, size+3),
	}
}

// check asks one search about the first islands in turn, so that what it remembers is checked too.
func (g *Graph) check(t *testing.T, tally *Tally, size int, newSearch func(*Graph) Search[int]) {
	t.Helper()
	var starts []games.Position[int]
	for island := range size {
		starts = append(starts, games.Position[int]{Board: island, Mover: g.movers[island]})
	}
	Check(t, tally, oracle.Solve(g, false, starts...), newSearch(g), starts...)
}

// SmallGraphs checks a search on every graph of three islands, or of two unless the tests are slow.
// An island has either mover, any set of bridges, and at most one more to an ending.
func SmallGraphs(t *testing.T, newSearch func(*Graph) Search[int]) (tally Tally) {
	t.Helper()
	size := slow.Choose(2, 3)
	bitsEach := size + 3
	for code := range 1 << (size * bitsEach) {
		g := newGraph(size)
		for island := range size {
			bits := code >> (island * bitsEach)
			g.movers[island] = games.Player(bits & 1)
			for to := range size {
				if bits>>(3+to)&1 != 0 {
					g.moves[island] = append(g.moves[island], to)
				}
			}
			if ending := bits >> 1 & 3; ending > 0 {
				g.moves[island] = append(g.moves[island], size+ending-1)
			}
			if code%3 == island { // so that an ending is sometimes tried first
				slices.Reverse(g.moves[island])
			}
		}
		g.check(t, &tally, size, newSearch)
	}
	return tally
}

// RandomGraphs checks a search on seeded graphs of up to 30 islands, with cycles or with none.
func RandomGraphs(t *testing.T, cycles bool, newSearch func(*Graph) Search[int]) (tally Tally) {
	t.Helper()
	for seed := range slow.Choose[uint64](150, 1500) {
		random := rand.New(rand.NewPCG(seed, 1))
		size := 2 + random.IntN(29)
		g := newGraph(size)
		for island := range g.movers {
			g.movers[island] = games.Player(random.IntN(2))
		}
		for island := range size {
			first := island + 1
			if cycles {
				first = 0
			}
			for range 1 + random.IntN(3) {
				g.moves[island] = append(g.moves[island], first+random.IntN(len(g.moves)-first))
			}
		}
		g.check(t, &tally, size, newSearch)
	}
	return tally
}
