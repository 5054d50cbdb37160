package crosscheck

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/spend"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// The two solvers here are wrong on purpose. Each makes a published mistake.

// literal is the DST as its texts have it: P needs all successors to be G. So
// an island is won only if every move leads to a win for the same player.
type literal struct {
	search
	rules *adapter.Game
}

func (*literal) Name() string { return "dst-literal" }

func (l *literal) Solve(ctx context.Context, p adapter.Position, budget dst.Budget) (dst.Answer[adapter.Board], error) {
	// A repeat is rightly a draw under this rule: the islands of a cycle wait
	// for one another, and none is ever labelled.
	return l.solve(ctx, l.Name(), l.rules, p, budget, func(_ games.Player, seen resultSet) games.Result {
		for _, result := range []games.Result{games.WhiteWins, games.BlackWins} {
			if seen == 1<<result {
				return result
			}
		}
		return games.Draw
	})
}

// naive is Zermelo's search, remembering even the draws that rest on a repeat.
type naive struct {
	search
	rules *adapter.Game
}

func (*naive) Name() string { return "dfs-naive" }

func (n *naive) Solve(ctx context.Context, p adapter.Position, budget dst.Budget) (dst.Answer[adapter.Board], error) {
	return n.solve(ctx, n.Name(), n.rules, p, budget, func(mover games.Player, seen resultSet) games.Result {
		for _, result := range []games.Result{mover.Wins(), games.Draw} {
			if seen&(1<<result) != 0 {
				return result
			}
		}
		return mover.Opponent().Wins()
	})
}

type resultSet uint8

// search applies a rule depth first, takes a repeat for a draw, and remembers everything.
type search struct {
	account spend.Account
	memo    map[adapter.Position]games.Result
}

const maxSearchDepth = 1_000_000 // well within Go's limit on a stack

func (s *search) solve(ctx context.Context, name string, rules *adapter.Game, root adapter.Position, budget dst.Budget,
	rule func(games.Player, resultSet) games.Result,
) (dst.Answer[adapter.Board], error) {
	if result, ok := s.memo[root]; ok {
		return dst.Answer[adapter.Board]{Result: result}, nil
	}
	if s.memo == nil {
		s.memo = map[adapter.Position]games.Result{}
	}
	err := s.account.Open(ctx, name, budget)
	var visit func(p adapter.Position, depth int) games.Result
	visit = func(p adapter.Position, depth int) games.Result {
		if err = s.account.Visit(); depth > maxSearchDepth {
			err = limit.Errorf("the search went more than %s deep", words.Plies(maxSearchDepth))
		}
		if result, ok := s.memo[p]; ok || err != nil {
			return result
		}
		result, next := rules.Expand(p)
		if result == games.Ongoing {
			s.memo[p] = games.Draw
			var seen resultSet
			for i := 0; i < len(next) && err == nil; i++ {
				seen |= 1 << visit(next[i], depth+1)
			}
			result = rule(p.Mover, seen)
		}
		s.memo[p] = result
		return result
	}
	var answer dst.Answer[adapter.Board]
	if err == nil {
		answer.Result = visit(root, 0)
	}
	if answer.Nodes = s.account.Nodes; err != nil {
		answer.Result, s.memo = games.Ongoing, nil
	}
	return answer, err
}
