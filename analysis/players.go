package analysis

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/mcts"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// This file has the ways to choose a move that need no solution.

// MonteCarlo is [mcts.Solver.Solve], by a solver that knows nothing yet.
func (g *Game) MonteCarlo(ctx context.Context, p Position, o mcts.Options) (dst.Answer[dst.Board], error) {
	if err := g.boxed.Check(p); err != nil {
		return dst.Answer[dst.Board]{}, err
	}
	return g.typed.monteCarlo(ctx, p, o)
}

func (t typed[B]) monteCarlo(ctx context.Context, p Position, o mcts.Options) (dst.Answer[dst.Board], error) {
	found, err := mcts.New(t.game, o).Solve(ctx, adapter.Unbox[B](p), dst.Budget{})
	return found.Untyped(), err
}

// FollowRules is [rules.NewPlayer]. The strategy panics if the game does.
func (g *Game) FollowRules(list []rules.Rule) (rules.Strategy[dst.Board], error) {
	return g.typed.followRules(list)
}

func (t typed[B]) followRules(list []rules.Rule) (rules.Strategy[dst.Board], error) {
	player, err := rules.NewPlayer(t.game, list)
	if err != nil {
		return nil, err
	}
	return boxedStrategy[B]{player}, nil
}

type boxedStrategy[B comparable] struct{ typed rules.Strategy[B] }

func (s boxedStrategy[B]) Choose(at Position) (rule int, boxed []Position) {
	defer func() {
		if cause := recover(); cause != nil {
			panic(adapter.FaultOf(cause, "Marks or Moves", ""))
		}
	}()
	rule, open := s.typed.Choose(adapter.Unbox[B](at))
	for _, p := range open {
		boxed = append(boxed, adapter.Box(p))
	}
	return rule, boxed
}
