package indexed_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/testutil/enginetest"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

// indexedMap gives a map an index, in tiers of a few islands.
type indexedMap struct {
	*pirates.Game
	names    []string
	tierSize int
}

func newIndexedMap(seed uint64) indexedMap {
	m := oracle.RandomMap(seed, seed%3 == 0)
	g := indexedMap{names: m.Islands, tierSize: []int{1, 5, 12, 40}[seed%7%4]}
	m.Bridges = slices.DeleteFunc(m.Bridges, func(b pirates.Bridge) bool { return g.Tier(b.To, 0) < g.Tier(b.From, 0) })
	g.Game = oracle.Must(pirates.New(m))
	return g
}

func (g indexedMap) Tier(name string, _ games.Player) int {
	return slices.Index(g.names, name) / g.tierSize * 3
}
func (g indexedMap) Slots(int) uint64 { return uint64(2 * g.tierSize) }

func (g indexedMap) Index(name string, mover games.Player) uint64 {
	return uint64(2*(slices.Index(g.names, name)%g.tierSize) + int(mover))
}

func (g indexedMap) AtIndex(tier int, index uint64) (string, games.Player, bool) {
	return g.names[tier/3*g.tierSize+int(index/2)], games.Player(index % 2), true
}

func (g indexedMap) Unmoves(name string, mover games.Player, buf []games.Position[string]) []games.Position[string] {
	for _, from := range g.names {
		for _, player := range []games.Player{games.White, games.Black} {
			if g.Tier(from, 0) == g.Tier(name, 0) &&
				slices.Contains(g.Routes(from, player, nil), games.Position[string]{Board: name, Mover: mover}) {
				buf = append(buf, games.Position[string]{Board: from, Mover: player})
			}
		}
	}
	return buf
}

func TestTunedAgainstOracle(t *testing.T) {
	t.Parallel()
	for seed := range slow.Choose[uint64](400, 2500) {
		game, z := newIndexedMap(seed), dst.ZRule(seed%2)
		s := oracle.Must(dst.Solve(t.Context(), game, dst.WithEngine(dst.Tuned), dst.WithZ(z)))
		want := oracle.Solve(game, z == dst.ZMin, slices.Collect(s.Starts())...)
		islands := oracle.All(s.Islands())
		if len(islands) != len(want.Islands) || s.Totals().Islands != int64(len(islands)) {
			t.Fatalf("seed %d: %d islands, want %d", seed, len(islands), len(want.Islands))
		}
		for _, island := range islands {
			if err := enginetest.CompareIsland(island, want); err != nil ||
				island.Verdict.Over != (len(want.Next[island.Position]) == 0) {
				t.Fatalf("seed %d, at %s: %v", seed, island.Name(), err)
			}
		}
	}
}

func TestEveryPathGivesTheSameLabels(t *testing.T) {
	t.Parallel()
	specs := []string{"connect4:cols=4,rows=3,k=3", "connect4:cols=3,rows=5,k=3", "quixo:size=3", "checkers:pieces=2",
		"chess:material=KvK"}
	specs = append(specs, slow.Choose(nil, []string{"quixo:size=3,starts=all", "chess:material=KRvK"})...)
	for _, spec := range specs {
		game := oracle.Must(catalog.Open(t.Context(), spec))
		for _, opts := range [][]dst.Option{{dst.WithZ(dst.ZMin)}, {dst.WithSymmetry()}} {
			want := oracle.Must(game.Solve(t.Context(), append(opts, dst.WithEngine(dst.Compact))...))
			got, err := game.Solve(t.Context(), append(opts, dst.WithEngine(dst.Tuned))...)
			if err != nil && strings.Contains(err.Error(), "does not fold") {
				continue
			}
			totals := oracle.Must(got, err).Totals()
			totals.Bridges = want.Totals().Bridges
			if totals != want.Totals() {
				t.Errorf("%s: the totals are %+v, want %+v", spec, totals, want.Totals())
			}
			ids := map[string]bool{}
			for _, island := range oracle.All(got.Islands()) {
				other := oracle.Must(want.At(island.Board, island.Mover))
				ids[island.ID()] = true
				if island.Label != other.Label || island.Verdict != other.Verdict {
					t.Fatalf("%s, at %s: got %v, want %v", spec, island.Name(), island, other)
				}
			}
			if int64(len(ids)) != totals.Islands {
				t.Errorf("%s: %d ids for %d islands", spec, len(ids), totals.Islands)
			}
		}
	}
}

// chain is a walk down to 0, with an index in one tier.
type chain int

func (c chain) Start() int { return int(c) }

func (chain) Moves(n int, _ games.Player, buf []int) []int {
	if n > 0 {
		buf = append(buf, n-1)
	}
	return buf
}

func (chain) Result(int, games.Player) games.Result  { return games.Ongoing }
func (c chain) Slots(int) uint64                     { return uint64(2*c + 4) }
func (chain) Index(n int, mover games.Player) uint64 { return uint64(2*n + int(mover)) }

func (chain) AtIndex(_ int, index uint64) (int, games.Player, bool) {
	return int(index / 2), games.Player(index % 2), true
}

func (chain) Unmoves(n int, mover games.Player, buf []games.Position[int]) []games.Position[int] {
	return append(buf, games.Position[int]{Board: n + 1, Mover: mover.Opponent()})
}

func TestLargeIndexesStayRight(t *testing.T) {
	for length, engine := range map[chain]dst.Engine{301: dst.Tuned, 4001: dst.Tuned, 70_001: dst.Automatic} {
		path := filepath.Join(t.TempDir(), "chain.crab")
		oracle.Must(store.Solve(t.Context(), path, length, dst.WithEngine(engine)))
		if got := oracle.Must(store.Open(t.Context(), path, length)).Label().String(); got != fmt.Sprint("P",
			int(length)+1) {
			t.Errorf("a chain of %d is %s", length, got)
		}
	}
	if _, err := dst.Solve(t.Context(), chain(17_000), dst.WithEngine(dst.Tuned)); !strings.Contains(fmt.Sprint(err),
		"two bytes") {
		t.Errorf("got %v", err)
	}
}

func TestTunedKeepsTheMemoryLimit(t *testing.T) {
	_, err := oracle.Must(catalog.Open(t.Context(), "connect4:cols=6,rows=6")).Solve(t.Context(),
		dst.WithMaxMemory(4<<20))
	if !errors.Is(err, dst.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkTuned is for profiles; package cli times these as whole commands.
func BenchmarkTuned(b *testing.B) {
	for _, spec := range []string{"connect4:cols=5,rows=5", "quixo:size=4,starts=all", "chess:material=KQvKR"} {
		b.Run(spec, func(b *testing.B) {
			for b.Loop() {
				game := oracle.Must(catalog.Open(b.Context(), spec))
				oracle.Must(game.SolveTo(b.Context(), filepath.Join(b.TempDir(), "t.crab"), nil, dst.WithSymmetry()))
			}
		})
	}
}
