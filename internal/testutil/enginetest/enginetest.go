// Package enginetest has what the tests of the engines share: small games, and a comparison with the oracle.
package enginetest

import (
	"fmt"
	"iter"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/testutil/oracle"
)

// FourNodes is a directed graph, one bit for each of the 16 edges, loops included.
type FourNodes uint16

func (FourNodes) Start() int { return 0 }

func (g FourNodes) Moves(node int, _ games.Player, buf []int) []int {
	for to := range 4 {
		if g>>(4*node+to)&1 != 0 {
			buf = append(buf, to)
		}
	}
	return buf
}

func (FourNodes) Result(int, games.Player) games.Result { return games.Ongoing }

func (FourNodes) Starts() iter.Seq2[int, games.Player] {
	return func(yield func(int, games.Player) bool) {
		for node := 0; node < 4 && yield(node, games.White); node++ {
		}
	}
}

// Func is a game of one function, which lists the moves. It starts at the zero board.
type Func[B comparable] func(board B, buf []B) []B

func (Func[B]) Start() (start B)                         { return start }
func (f Func[B]) Moves(b B, _ games.Player, buf []B) []B { return f(b, buf) }
func (Func[B]) Result(B, games.Player) games.Result      { return games.Ongoing }

// Job is a solve on one core, from the game's own start.
func Job[B comparable](t testing.TB, game games.Game[B]) *engine.Job {
	job := engine.NewJob(oracle.Must(adapter.New(game)), nil)
	job.Config = engine.Config{Workers: 1, Memory: limit.NewMemory(t.Context(), 0),
		Meter: progress.Start(t.Context(), "", 0)}
	return job
}

// CompareIsland checks the label, the verdict and the Z score.
func CompareIsland[B comparable](island dst.Island[B], want *oracle.Solution[B]) error {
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
