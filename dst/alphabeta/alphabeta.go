// Package alphabeta finds the outcome of one position and its exact distance,
// by negamax with null windows, a transposition table and the game's hints.
//
// It heeds [games.Hinter], [games.Pruner] and [games.Bounder]. It is right on
// games with cycles and extra turns, runs on a stack of its own, and keeps
// within bounded memory.
package alphabeta

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/budget"
	"github.com/crab/crab/dst/internal/cache"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Solver answers for the positions of one game, and remembers from one to the
// next. It is not safe for concurrent use.
type Solver[B comparable] struct {
	invalid error
	stepper *adapter.Stepper[B]
	account budget.Account
	endings int64

	table cache.Table[B, entry]
	path  cache.Path[B, step]
	// lineBytes is the memory for the path. It is 0 until the first search has made the table.
	lineBytes int64

	root games.Position[B]
	// move is the one that gives the root its lower bound.
	move *games.Position[B]
	// work counts the nodes and the moves listed, and a pass pauses once it is past pauseAt.
	work, pauseAt int64

	// These belong to one pass.
	pass        uint32
	reaching    games.Position[B]
	assumed     []games.Position[B]
	provisional int
	// misled is set when a position that was repeated proves to be won.
	misled bool
}

// New makes a solver. Its table starts small, grows to at most half of the
// first budget's bytes, and then evicts, which costs time but no accuracy.
func New[B comparable](game games.Game[B]) *Solver[B] {
	_, invalid := adapter.NewToSolve(game)
	return &Solver[B]{invalid: invalid, stepper: adapter.NewStepper(game)}
}

// Name is "alphabeta".
func (*Solver[B]) Name() string { return "alphabeta" }

// Solve finds the result of p and, unless that is a draw, its distance. The move
// is the quickest win, the longest defence, or one that keeps the draw.
//
// With an error, the answer still counts the nodes, and has the result if only the distance is lacking.
func (s *Solver[B]) Solve(ctx context.Context, p games.Position[B], limits dst.Budget) (dst.Answer[B], error) {
	return s.answer(ctx, p, limits, true)
}

// Outcome is Solve without the distance, and so for less work. The move keeps a win or a draw.
func (s *Solver[B]) Outcome(ctx context.Context, p games.Position[B], limits dst.Budget) (dst.Answer[B], error) {
	return s.answer(ctx, p, limits, false)
}

func (s *Solver[B]) answer(
	ctx context.Context, p games.Position[B], limits dst.Budget, exact bool,
) (answer dst.Answer[B], _ error) {
	if err := limit.CheckBudget(limits.Nodes, limits.Bytes); err != nil {
		return answer, err
	}
	if s.invalid != nil {
		return answer, s.invalid
	}
	if s.lineBytes == 0 {
		// The other half is for the path, and for the old table while it is copied.
		bytes := limit.NewMemory(ctx, limits.Bytes).Limit()
		s.table, s.lineBytes = cache.New[B, entry](cache.SlotsIn[B, entry](bytes/2)), max(bytes/2, 1)
	}
	s.root, s.move, s.endings = p, nil, 0
	plan := plan{root: s, known: unfinished}
	err := s.account.Open(ctx, "alphabeta nodes", limits)
	if err == nil {
		err = s.run(&plan, exact)
	}
	answer.Result = plan.known.result(p.Mover)
	isExact := exact && plan.known.lower == plan.known.upper
	if isExact && answer.Result != games.Draw {
		answer.Plies = new(plan.known.lower.plies())
	}
	if answer.Result != games.Ongoing && (isExact || plan.known.lower >= 0) {
		answer.Move = s.move
	}
	answer.Nodes, answer.Endings = s.account.Nodes, s.endings
	answer.Bytes = s.table.Bytes() + s.path.Bytes() + bulk.Bytes(s.assumed)
	return answer, err
}

func (s *Solver[B]) run(plan *plan, exact bool) (err error) {
	defer s.stepper.Catch(&err)
	result, next := s.stepper.Expand(s.root, s.path.Moves[:0])
	if result != games.Ongoing {
		final := s.ending(result, s.root.Mover).score
		plan.known = bounds{final, final}
		return s.account.Visit()
	}
	s.move = new(next[0]) // any move reaches the lowest score
	return plan.run(exact)
}

var errEvicted = limit.Errorf("the table had to evict positions, so a draw by endless play cannot be proved")

// test implements [tester]. It runs passes until one is not misled; each other one proves a new win.
func (s *Solver[B]) test(target score, pauseAt int64) (score, error) {
	s.pauseAt = pauseAt
	for evicting := 0; evicting < cache.MaxEvictingPasses; {
		found, err := s.runPass(target)
		if err != nil {
			return 0, err
		}
		if found.provisional && s.misled {
			if s.table.Evicted {
				evicting++
			}
			continue
		}
		if target.isEndless() && !s.misled {
			s.confirm(target.attacker(s.root.Mover))
		}
		if found.score >= target {
			s.move = new(s.reaching)
		}
		return found.score, nil
	}
	return 0, errEvicted
}

// workDone implements [tester].
func (s *Solver[B]) workDone() int64 { return s.work }
