package pn

import (
	"context"
	"errors"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/budget"
	"github.com/crab/crab/dst/internal/numbered"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
)

// A result is two questions of yes or no: can the mover force a win, and can the
// opponent? The player who is asked about is the attacker.
//
// The search takes a repeat for a position that the defender holds. That is true
// only of the way by which it came, so such a hold lasts for one pass. It becomes
// a proof when it is shown to lie in a closed set: unfinished positions that no
// move of the attacker's leaves, and that the defender need not leave, except
// for one that is proved not to be won.
//
// Invariant: wins and cannotWin are true, whatever the way to the node.
//
// Cost: while nothing is evicted, each pass but the last proves a new win. The
// passes that are spoilt by an eviction are limited in number.

type search struct {
	table
	account budget.Account
	endings int64
	root    uint32
	path    []frame

	// memory is what the budget allows, and memoryAsked what it said.
	memory, memoryAsked int64
	// capacity is the size in bytes at which the table evicts, unless the path needs more.
	capacity int64
	// keptBytes is the size that the last eviction left.
	keptBytes int64

	attacker games.Player
	pass     uint32
	// progress counts the nodes that were expanded, settled or held.
	progress int64
	// retraced counts the frames begun since the last progress.
	retraced int64
	// stayUntil is the progress up to which no threshold ends a frame.
	stayUntil int64
	// evictions and spoiltPasses are counted for each question.
	evictions, spoiltPasses int64
	// isSpoilt is set when the table evicts during a pass.
	isSpoilt bool
}

const (
	// maxSpoiltPasses ends passes that may each have to prove the same wins again.
	maxSpoiltPasses = 16
	// tableShare divides the memory. The rest is for the arrays' growth, and for the copy that an eviction makes.
	tableShare = 3
	// maxMemory keeps the counts of nodes and of moves within 32 bits.
	maxMemory = 32 << 30
)

var errEvicted = limit.Errorf("the table had to evict positions, so a result that rests on a cycle cannot be proved")

func (s *search) solve(ctx context.Context, root uint32, limits dst.Budget, found *numbered.Finding) error {
	s.addNodes()
	s.root, s.endings = root, 0
	s.setMemory(ctx, limits.Bytes)
	err := s.account.Open(ctx, "pn nodes", limits)
	defer s.finish(found)
	if err != nil {
		return err
	}
	if err := s.askBoth(); err != nil {
		return err
	}
	return s.conclude(found)
}

func (s *search) setMemory(ctx context.Context, bytes int64) {
	if s.memory > 0 && bytes == s.memoryAsked {
		return
	}
	s.memory, s.memoryAsked = min(limit.NewMemory(ctx, bytes).Limit(), maxMemory), bytes
	s.capacity, s.keptBytes = s.memory/tableShare, 0
}

// finish fills in the cost, and clears the path of a search that was cut short.
func (s *search) finish(found *numbered.Finding) {
	found.Nodes, found.Endings = s.account.Nodes, s.endings
	found.Bytes = s.bytes() + bulk.Bytes(s.path)
	for _, f := range s.path {
		s.nodes.At(f.node).onPath = false
	}
	s.path = s.path[:0]
}

// conclude gives the result of a root that has one, and its move.
func (s *search) conclude(found *numbered.Finding) error {
	root := *s.nodes.At(s.root)
	if !root.isOver && !root.wins[root.mover.Opponent()] {
		if !root.isExpanded() { // its moves were evicted
			if err := s.account.Visit(); err != nil {
				return err
			}
			s.expand(s.root)
		}
		found.Move, found.HasMove = s.bestMove(s.nodes.At(s.root)), true
	}
	found.Result = root.result()
	return nil
}

// askBoth gives the root a result, or fails.
func (s *search) askBoth() error {
	if err := s.look(s.root); err != nil {
		return err
	}
	mover := s.nodes.At(s.root).mover
	for _, attacker := range [...]games.Player{mover, mover.Opponent()} {
		// A win for the opponent would also answer a first question that was left open.
		if err := s.ask(attacker); err != nil && !errors.Is(err, errEvicted) {
			return err
		}
		if s.nodes.At(s.root).result() != games.Ongoing {
			return nil
		}
	}
	return errEvicted
}

// ask runs passes until it is proved whether the attacker wins at the root.
func (s *search) ask(attacker games.Player) error {
	s.attacker = attacker
	s.retraced, s.stayUntil = 0, 0
	s.evictions, s.spoiltPasses, s.isSpoilt = 0, 0, false
	for !s.nodes.At(s.root).isSettled(attacker) {
		s.beginPass()
		if s.spoiltPasses > maxSpoiltPasses {
			return errEvicted
		}
		if err := s.searchFrom(s.root); err != nil {
			return err
		}
		if err := s.proveHold(); err != nil {
			return err
		}
	}
	return nil
}

// beginPass drops every hold that rests on a repeat.
func (s *search) beginPass() {
	s.pass++
	if s.isSpoilt {
		s.spoiltPasses++
	}
	s.isSpoilt = false
}

// proveHold follows the defender's holding moves and all of the attacker's from
// the root. If they make a closed set, it marks that as proved.
func (s *search) proveHold() error {
	if s.nodes.At(s.root).isSettled(s.attacker) {
		return nil
	}
	pass, evictions := s.pass, s.evictions
	set, inSet := []uint32{s.root}, map[uint32]bool{s.root: true}
	for i := 0; i < len(set); i++ {
		// A position that was repeated may have been left open.
		if err := s.searchFrom(set[i]); err != nil || s.pass != pass || s.evictions != evictions {
			return err
		}
		n := s.nodes.At(set[i])
		if n.cannotWin[s.attacker] {
			continue
		}
		if n.wins[s.attacker] || !n.isExpanded() {
			return nil
		}
		if err := s.account.Visit(); err != nil {
			return err
		}
		first, end := n.first, n.end
		if n.mover != s.attacker {
			first += n.best
			end = first + 1
		}
		for m := first; m < end; m++ {
			if to := *s.moves.At(m); !inSet[to] {
				set, inSet[to] = append(set, to), true
			}
		}
	}
	for _, n := range set {
		s.nodes.At(n).cannotWin[s.attacker] = true
	}
	return nil
}
