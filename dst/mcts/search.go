package mcts

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/budget"
	"github.com/crab/crab/dst/internal/numbered"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
)

// Each playout descends from the root by upper confidence bounds, through nodes
// with no result, to a leaf. It expands the leaf if it has been there before,
// plays on at random, and adds the score to the nodes on its path.
//
// A descent enters no node twice, and backs out of a dead end. So it finds a leaf
// if there is one. If there is none, each node that it saw has no move that wins
// and one that stays among them. Neither player need lose, and all are draws.
//
// Invariant: scores choose the order of the search, and never a result.
//
// Cost: a leaf takes at most two playouts, so a finite game is always proved. A
// playout costs its descent and its random game; a line of n plies takes n² visits.
// Nothing is forgotten, so memory grows by at most one node's moves for each playout.

// maxRandomPlies ends a random game, which on a cycle might never end.
const maxRandomPlies = 400

type search struct {
	graph
	playouts int
	random   *rand.Rand
	account  budget.Account
	endings  int64

	descent uint64
	// path leads from the root to the current node, and deadEnds holds what the descent has backed out of.
	path, deadEnds []uint32
}

func (s *search) solve(ctx context.Context, root uint32, limits dst.Budget, found *numbered.Finding) error {
	if s.playouts < 0 {
		return fmt.Errorf("there cannot be %d playouts", s.playouts)
	}
	s.addNodes()
	s.endings = 0
	err := s.account.Open(ctx, "mcts nodes", limits)
	defer s.report(root, found)
	if s.isProved(root) {
		return nil
	}
	if !s.nodes.At(root).isExpanded() { // even with no time left, so that there is a move
		err = cmp.Or(err, s.account.Visit(), s.expand(root))
	}
	for done := 0; err == nil && !s.isProved(root) && (done < s.playouts || s.playouts == 0); done++ {
		err = s.playOut(root)
	}
	if s.isProved(root) {
		return nil
	}
	return err
}

func (s *search) isProved(n uint32) bool { return s.nodes.At(n).result != games.Ongoing }

func (s *search) report(root uint32, found *numbered.Finding) {
	n := s.nodes.At(root)
	found.Result = n.result
	if n.isExpanded() {
		found.Move, found.HasMove = s.bestMove(n), true
	}
	found.Nodes, found.Endings = s.account.Nodes, s.endings
	found.Bytes = s.bytes() + bulk.Bytes(s.path) + bulk.Bytes(s.deadEnds)
}

func (s *search) playOut(root uint32) error {
	if err := s.descend(root); err != nil {
		return err
	}
	if len(s.path) == 0 {
		for _, n := range s.deadEnds {
			s.prove(n, games.Draw)
		}
		s.spread()
		return nil
	}
	leaf := s.path[len(s.path)-1]
	if s.nodes.At(leaf).visits > 0 {
		if err := s.expand(leaf); err != nil {
			return err
		}
		if next, ok := s.mostPromising(s.nodes.At(leaf), s.descent); ok && !s.isProved(leaf) {
			leaf = next
			if err := s.enter(leaf); err != nil {
				return err
			}
		}
	}
	result, err := s.playAtRandom(leaf)
	if err == nil {
		s.backUp(result)
	}
	return err
}

// descend leaves the path at a leaf, or empty if none can be reached.
func (s *search) descend(root uint32) error {
	s.descent++
	s.path, s.deadEnds = s.path[:0], s.deadEnds[:0]
	err := s.enter(root)
	for err == nil && len(s.path) > 0 {
		last := len(s.path) - 1
		n := s.nodes.At(s.path[last])
		if !n.isExpanded() {
			break
		}
		if next, ok := s.mostPromising(n, s.descent); ok {
			err = s.enter(next)
			continue
		}
		s.deadEnds = append(s.deadEnds, s.path[last])
		s.path = s.path[:last]
	}
	return err
}

func (s *search) enter(n uint32) error {
	s.nodes.At(n).seenIn = s.descent
	s.path = append(s.path, n)
	return s.account.Visit()
}

// expand lists the moves of a node that is being visited, and looks at the new
// positions among them, so that it never misses a win in one.
func (s *search) expand(n uint32) error {
	result, moves := s.game.Expand(n, false)
	if result != games.Ongoing {
		s.end(n, result)
		return nil
	}
	s.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	s.link(n, moves)
	for _, child := range moves {
		if s.isProved(n) {
			break
		}
		if err := s.look(child); err != nil {
			return err
		}
	}
	return s.account.Hold(len(moves))
}

// look visits a node to see whether the game is over, unless that is known.
func (s *search) look(n uint32) error {
	if at := s.nodes.At(n); at.goesOn || at.result != games.Ongoing {
		return nil
	}
	if err := s.account.Visit(); err != nil {
		return err
	}
	result, width := s.game.Look(n)
	if result != games.Ongoing {
		s.end(n, result)
	}
	s.nodes.At(n).goesOn = result == games.Ongoing
	return s.account.Hold(width)
}

// end notes that the game is over at a node.
func (s *search) end(n uint32, result games.Result) {
	s.endings++
	s.prove(n, result)
	s.spread()
}

// playAtRandom plays on from a node that is being visited. The result is Ongoing if the game is cut short.
func (s *search) playAtRandom(n uint32) (games.Result, error) {
	if s.isProved(n) {
		return s.nodes.At(n).result, nil
	}
	s.game.Place(n)
	result, width := s.game.Step(s.random)
	if result != games.Ongoing {
		s.end(n, result)
		return result, nil
	}
	for range maxRandomPlies {
		if err := cmp.Or(s.account.Hold(width), s.account.Visit()); err != nil {
			return games.Ongoing, err
		}
		if result, width = s.game.Step(s.random); result != games.Ongoing {
			s.endings++
			break
		}
	}
	return result, nil
}

// backUp adds the result of a playout to the nodes of its path.
func (s *search) backUp(result games.Result) {
	var child *node
	for i := len(s.path) - 1; i >= 0; i-- {
		n := s.nodes.At(s.path[i])
		switch {
		case n.result != games.Ongoing:
			result = n.result
		case n.canDraw && child != nil && child.mean(n.mover) < drawScore:
			result = games.Draw // the mover would take the draw, and tried this move only for the proof
		}
		n.visits++
		n.score += scoreOf(result, n.mover)
		child = n
	}
}
