package dst_test

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/dst/zermelo"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/cruzados"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/kalah"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

// fourNodes is a directed graph, one bit for each of the 16 edges, loops included.
type fourNodes uint16

func (fourNodes) Start() int { return 0 }

func (g fourNodes) Moves(node int, _ games.Player, buf []int) []int {
	for to := range 4 {
		if g>>(4*node+to)&1 != 0 {
			buf = append(buf, to)
		}
	}
	return buf
}

func (fourNodes) Result(int, games.Player) games.Result { return games.Ongoing }

func (fourNodes) Starts() iter.Seq2[int, games.Player] {
	return func(yield func(int, games.Player) bool) {
		for node := 0; node < 4 && yield(node, games.White); node++ {
		}
	}
}

func TestEveryGraphOnFourNodes(t *testing.T) {
	t.Parallel()
	for graph := 0; graph < 1<<16; graph += slow.Choose(37, 1) {
		if err := compareWithOracle(t, fourNodes(graph), dst.ZRule(graph%2), true); err != nil {
			t.Fatalf("graph %#04x: %v", graph, err)
		}
	}
}

func TestRandomMaps(t *testing.T) {
	t.Parallel()
	for seed := range slow.Choose[uint64](600, 3000) {
		m := oracle.RandomMap(seed, seed%3 == 0)
		if err := compareWithOracle(t, oracle.Must(pirates.New(m)), dst.ZRule(seed%5%3), len(m.Islands) <= 6); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestBuiltInGamesAgainstOracle(t *testing.T) {
	for _, z := range []dst.ZRule{dst.ZMax, dst.ZMin} {
		for _, err := range []error{
			compareWithOracle(t, tictactoe.New(), z, false),
			compareWithOracle(t, oracle.Must(fingers.New(fingers.Options{Base: 6})), z, false),
			compareWithOracle(t, oracle.Must(cruzados.New(cruzados.Options{Size: 3})), z, false),
			compareWithOracle(t, oracle.Must(kalah.New(kalah.Options{Pits: 3, Seeds: 2})), z, false),
		} {
			if err != nil {
				t.Error(err)
			}
		}
	}
}

// compareWithOracle checks the whole label from the DST, and the outcome from the recursions.
func compareWithOracle[B comparable](t *testing.T, game games.Game[B], z dst.ZRule, plainToo bool) error {
	s := oracle.Must(dst.Solve(t.Context(), game, dst.WithZ(z), dst.WithMaxMemory(1<<30)))
	want := oracle.Solve(game, z == dst.ZMin, slices.Collect(s.Starts())...)
	var order []games.Position[B]
	var bridges int64
	for _, island := range oracle.All(s.Islands()) {
		order, bridges = append(order, island.Position), bridges+int64(len(want.Next[island.Position]))
		if err := compareIsland(island, want); err != nil {
			return fmt.Errorf("at %s: %w", island.Name(), err)
		}
	}
	if !slices.Equal(order, want.Islands) || bridges != s.Totals().Bridges {
		return fmt.Errorf("the islands or the %d bridges are not the oracle's", s.Totals().Bridges)
	}
	type solver interface {
		Name() string
		Solve(ctx context.Context, p games.Position[B], budget dst.Budget) (dst.Answer[B], error)
	}
	solvers := []solver{whowillwin.Memoised(game), zermelo.Memoised(game)}
	if plainToo {
		solvers = append(solvers, whowillwin.Plain(game), zermelo.Plain(game))
	}
	for n, solver := range solvers {
		for i, p := range order {
			if n >= 2 && i > 0 { // the plain ones take exponential time
				break
			}
			if got := oracle.Must(solver.Solve(t.Context(), p, dst.Budget{})).Result; got != want.Labels[p].Result(p.Mover) {
				return fmt.Errorf("%s says %v at %v, which is %v", solver.Name(), got, p, want.Labels[p])
			}
		}
	}
	return nil
}

func compareIsland[B comparable](island dst.Island[B], want *oracle.Solution[B]) error {
	label := want.Labels[island.Position]
	if island.Label.String() != label.String() || island.Verdict.Result != label.Result(island.Mover) {
		return fmt.Errorf("got %v, want %v", island, label)
	}
	if label.Kind != 'T' {
		return nil
	}
	if island.Verdict.Endless == want.CanTie(island.Position) {
		return fmt.Errorf("got Endless = %v", island.Verdict.Endless)
	}
	score := len(want.Indexes(island.Position, 'T'))
	for _, x := range want.Indexes(island.Position, 'P') {
		score += 2 + 4*x
	}
	if got := oracle.Must(island.Score()); got != float64(score) {
		return fmt.Errorf("got Z = %v, want %d", got, score)
	}
	return nil
}
