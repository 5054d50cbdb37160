package whowillwin

import (
	"context"
	"errors"
	"fmt"
	"unsafe"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/spend"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Prove finds the result of one position of a game that may be too large to
// solve. It asks whether the mover can force a win, and then whether the
// opponent can, so that either side stops at the first move that is good enough.
// Moves are tried in the order of the game's hints.
//
// Its cache starts small, grows to at most half of the budget's bytes, and then
// evicts. That costs time and never gives a wrong result, but a draw that rests
// on a cycle is then left unknown.
//
// The answer's move keeps a win or a draw; it need not be the quickest. If the
// result is unknown, the error says why, and wraps [dst.ErrLimit] if that is
// the budget. The answer still counts the nodes.
func Prove[B comparable](ctx context.Context, game games.Game[B], p games.Position[B], budget dst.Budget) (dst.Answer[B], error) {
	if budget.Bytes >= 0 {
		budget.Bytes = limit.NewMemory(ctx, budget.Bytes).Limit()
	}
	// The other half is for the path, and for the old cache while it is copied.
	return prove(ctx, game, p, budget, slotsIn[B](budget.Bytes/2))
}

func prove[B comparable](ctx context.Context, game games.Game[B], p games.Position[B], budget dst.Budget, slots int64) (dst.Answer[B], error) {
	if budget.Nodes < 0 || budget.Bytes < 0 {
		return dst.Answer[B]{}, fmt.Errorf("a budget cannot be %d", min(budget.Nodes, budget.Bytes))
	}
	rules, err := adapter.NewToSolve(game)
	if err == nil {
		err = rules.Check(adapter.Box(p))
	}
	if err != nil {
		return dst.Answer[B]{}, err
	}
	s := &prover[B]{root: p, stepper: adapter.NewStepper(game), cache: newCache[B](slots), bytes: budget.Bytes, nextGlance: firstGlance}
	if err = s.account.Open(ctx, "whowillwin", budget); err == nil {
		err = s.run()
	}
	if s.answer.Result == games.Ongoing || s.answer.Result == p.Mover.Opponent().Wins() {
		s.answer.Move = nil
	}
	s.answer.Nodes, s.answer.Bytes = s.account.Nodes, s.cache.bytes()+s.path.bytes()
	return s.answer, err
}

// prover is one proof.
type prover[B comparable] struct {
	root    games.Position[B]
	stepper *adapter.Stepper[B]
	account spend.Account
	bytes   int64
	answer  dst.Answer[B]
	cache   cache[B]
	path    path[B]

	// attacker is the player whom this pass asks about.
	attacker games.Player
	pass     uint32
	// misled is set when a position that was repeated proves to be won.
	misled bool

	nextGlance int64
}

// finding answers whether the attacker can force a win.
type finding uint8

const (
	pending finding = iota
	wins
	fails
	// failsSoFar rests on taking a repeat for a failure.
	failsSoFar
)

// forgetfulPasses ends the passes of a cache that evicts, where each may have
// to prove the same wins again.
const forgetfulPasses = 8

var errForgotten = limit.Errorf("the cache had to evict positions, so a draw by endless play cannot be proved")

func (s *prover[B]) run() (err error) {
	defer s.stepper.Catch(&err)
	forgotten := false
	for _, s.attacker = range [...]games.Player{s.root.Mover, s.root.Mover.Opponent()} {
		switch found, err := s.ask(); {
		case errors.Is(err, errGlimpsed):
			return nil
		case err != nil:
			return err
		case found == wins:
			s.answer.Result = s.attacker.Wins()
			return nil
		case found == failsSoFar && s.cache.evicted:
			forgotten = true
		}
	}
	if forgotten {
		return errForgotten
	}
	s.answer.Result = games.Draw
	return nil
}

// ask runs passes until one is not misled. The positions that failed in such a
// pass are a set that the defender can keep play within.
func (s *prover[B]) ask() (finding, error) {
	for forgetful := 0; ; {
		found, err := s.runPass()
		if s.cache.evicted {
			forgetful++
		}
		if err != nil || found != failsSoFar || !s.misled || forgetful == forgetfulPasses {
			return found, err
		}
	}
}

func (s *prover[B]) runPass() (finding, error) {
	s.pass++
	s.misled = false
	path := &s.path
	path.reset(s.root)
	found, err := s.enter(0)
	for err == nil && len(path.steps) > 0 {
		top := &path.steps[len(path.steps)-1]
		attacking := path.moves[top.at].Mover == s.attacker
		top.provisional = top.provisional || found == failsSoFar
		switch {
		case found != pending && attacking == (found == wins):
			if len(path.steps) == 1 {
				s.answer.Move = new(path.moves[top.next-1])
			}
		case top.next < len(path.moves):
			top.next++
			found, err = s.enter(top.next - 1)
			continue
		case top.provisional:
			found = failsSoFar
		}
		s.leave(top, found)
	}
	return found, err
}

// enter visits one of the path's moves. It either knows the answer, or begins a step.
func (s *prover[B]) enter(at int) (finding, error) {
	if err := s.account.Visit(); err != nil {
		return pending, err
	}
	p, path := s.path.moves[at], &s.path
	hash := s.cache.hash(&p.Board, p.Mover)
	if slot := s.cache.find(&p, hash); slot >= 0 {
		switch e := &s.cache.entries[slot]; {
		case e.winner != games.Ongoing:
			return s.findingOf(e.winner), nil
		case e.cannotWin[s.attacker]:
			return fails, nil
		case e.failedIn == s.pass:
			return failsSoFar, nil
		}
	}
	if earlier := path.find(&p, hash); earlier != nil {
		earlier.repeated = true
		return failsSoFar, nil
	}
	first := len(path.moves)
	if result := s.expand(p); result != games.Ongoing {
		return s.findingOf(result), nil
	}
	path.push(step{hash: hash, nodesBefore: s.account.Nodes, at: at, first: first, next: first})
	if len(path.steps) > longPath {
		if err := s.watchLongPath(); err != nil {
			return pending, err
		}
	}
	return pending, s.account.Hold(len(path.moves) - first)
}

// watchLongPath stops a path before its next growth would pass the memory limit.
func (s *prover[B]) watchLongPath() error {
	used := int64(len(s.path.moves))*int64(unsafe.Sizeof(s.root)) + int64(len(s.path.steps))*int64(unsafe.Sizeof(step{}))
	if s.bytes > 0 && s.cache.bytes()+used*5/2 > s.bytes {
		return limit.Errorf("the line being searched outgrew the memory limit")
	}
	return s.glance()
}

// expand adds the successors of p to the path's moves, the likeliest first, or
// gives the result if the game is over.
func (s *prover[B]) expand(p games.Position[B]) (result games.Result) {
	first := len(s.path.moves)
	if result, s.path.moves = s.stepper.Expand(p, s.path.moves); result != games.Ongoing {
		s.answer.Endings++
	} else if len(s.path.moves) > first+1 {
		s.stepper.SortByHint(p, s.path.moves[first:])
	}
	return result
}

func (s *prover[B]) findingOf(result games.Result) finding {
	if result == s.attacker.Wins() {
		return wins
	}
	return fails
}

// leave ends the innermost step.
func (s *prover[B]) leave(top *step, found finding) {
	switch e := s.cache.add(&s.path.moves[top.at], top.hash, s.account.Nodes-top.nodesBefore); found {
	case wins:
		e.winner, s.misled = s.attacker.Wins(), s.misled || top.repeated
	case fails:
		e.cannotWin[s.attacker] = true
	default:
		e.failedIn = s.pass
	}
	s.path.pop()
}
