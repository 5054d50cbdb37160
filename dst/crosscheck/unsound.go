package crosscheck

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/budget"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// The two solvers here are wrong on purpose. Each makes a published mistake.
// Both search depth first, take a repeat for a draw and remember everything, so
// they are linear in the positions and bridges. They differ in how they pick a
// position's result from those of its moves.

// resultSet says which results the moves of a position have.
type resultSet [games.Draw + 1]bool

// picker gives the result of a position from those of its moves.
type picker func(mover games.Player, seen resultSet) games.Result

// pickUnanimous is the DST as its texts have it: P needs all successors to be G.
// So an island is won only if every move leads to a win for the same player.
// A repeat is rightly a draw under this rule: the islands of a cycle wait for
// one another, and none is ever labelled.
func pickUnanimous(_ games.Player, seen resultSet) games.Result {
	switch {
	case seen[games.Draw] || seen[games.WhiteWins] == seen[games.BlackWins]:
		return games.Draw
	case seen[games.WhiteWins]:
		return games.WhiteWins
	}
	return games.BlackWins
}

// pickBest is Zermelo's choice. The mistake is to remember a draw that rests on a repeat.
func pickBest(mover games.Player, seen resultSet) games.Result {
	switch {
	case seen[mover.Wins()]:
		return mover.Wins()
	case seen[games.Draw]:
		return games.Draw
	}
	return mover.Opponent().Wins()
}

func unsound[B comparable](name string, pick picker) builtIn[B] {
	return builtIn[B]{name, func(_ context.Context, _ games.Game[B], given setting) (boxedSolver, error) {
		s := &unsoundSearch{name: name, game: given.boxed, pick: pick, memo: map[adapter.Position]games.Result{}}
		return boxedSolver{name: name, solve: s.solve}, nil
	}}
}

type unsoundSearch struct {
	name    string
	game    *adapter.Game
	pick    picker
	account budget.Account
	// memo is spoilt by an error, but that ends the solver's part in the check.
	memo map[adapter.Position]games.Result
}

const maxSearchDepth = 1_000_000 // well within Go's limit on a stack

func (s *unsoundSearch) solve(ctx context.Context, root adapter.Position, limits dst.Budget) (boxedAnswer, error) {
	if result, ok := s.memo[root]; ok {
		return boxedAnswer{Result: result}, nil
	}
	if err := s.account.Open(ctx, s.name+" nodes", limits); err != nil {
		return boxedAnswer{}, err
	}
	result, err := s.visit(root, 0)
	return boxedAnswer{Result: result, Nodes: s.account.Nodes}, err
}

func (s *unsoundSearch) visit(p adapter.Position, depth int) (games.Result, error) {
	err := s.account.Visit()
	if depth > maxSearchDepth {
		err = limit.Errorf("the search went more than %s deep", words.Plies(maxSearchDepth))
	}
	if result, ok := s.memo[p]; ok || err != nil {
		return result, err
	}
	result, next := s.game.Expand(p)
	if result == games.Ongoing {
		s.memo[p] = games.Draw
		var seen resultSet
		for _, to := range next {
			then, err := s.visit(to, depth+1)
			if err != nil {
				return games.Ongoing, err
			}
			seen[then] = true
		}
		result = s.pick(p.Mover, seen)
	}
	s.memo[p] = result
	return result, nil
}
