package mcts_test

import (
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/mcts"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/solvertest"
)

func searchWith(t *testing.T, o mcts.Options, limits dst.Budget) func(*solvertest.Graph) solvertest.Search[int] {
	return func(g *solvertest.Graph) solvertest.Search[int] {
		solver := mcts.New(g, o)
		return func(p games.Position[int]) (dst.Answer[int], error) { return solver.Solve(t.Context(), p, limits) }
	}
}

func TestEveryGraphIsProved(t *testing.T) {
	search := searchWith(t, mcts.Options{Seed: 1}, dst.Budget{Nodes: 1e6, Bytes: 1 << 30})
	for name, tally := range map[string]solvertest.Tally{
		"small":   solvertest.SmallGraphs(t, search),
		"acyclic": solvertest.RandomGraphs(t, false, search),
		"cyclic":  solvertest.RandomGraphs(t, true, search),
	} {
		if tally.UnknownWins+tally.UnknownDraws > 0 {
			t.Errorf("%s graphs: %+v", name, tally)
		}
	}
}
