package pn

import (
	"math"
	"unsafe"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
)

// Each node has an effort for each player: a guess at how many positions that
// player must settle to get their way. The mover needs only the easiest move, and
// the other player needs them all. The search takes the mover's easiest move, and
// stays below it until an effort passes the threshold at which another is easier.
//
// Invariant: efforts choose the order of the search, and never a result. A frame
// does not end until the search has made progress within it. So efforts that
// are stale, or that feed themselves round a cycle, cannot make it go on for ever.
//
// Cost: a step of progress takes at most one descent, and a long descent is shared
// among many. The stack is the search's own, so only memory limits its depth.

// frame is one level of the recursion.
type frame struct {
	node uint32
	// threshold is, for each player, the effort at which the frame ends.
	threshold [2]int64
	// began is the search's progress when the frame began.
	began int64
}

const (
	// endless is above every effort.
	endless = 1 << 60
	// pliesPerEffort makes a long line seem harder, so that an endless one does not hide a short win.
	pliesPerEffort = 64
	// patience is how many retraced plies, or evictions, earn one step that ignores the thresholds.
	patience = 16
)

// survey is what the moves of a node say of it.
type survey struct {
	// open counts the moves that are neither settled nor held.
	open int64
	// easiest is the open move with the least effort for the mover, and second the next least effort.
	easiest uint32
	second  int64
	effort  [2]int64
}

// add counts an open move. Of equal moves the first is the easiest, since it has the best hint.
func (s *survey) add(to uint32, mover games.Player, effort [2]uint32) {
	s.open++
	s.effort[mover.Opponent()] += int64(effort[mover.Opponent()])
	own := int64(effort[mover])
	s.second = min(s.second, max(own, s.effort[mover]))
	if own < s.effort[mover] {
		s.easiest, s.effort[mover] = to, own
	}
}

// searchFrom searches until a node is settled or held.
func (s *search) searchFrom(start uint32) error {
	if err := s.look(start); err != nil {
		return err
	}
	if n := s.nodes.At(start); n.isSettled(s.attacker) || n.heldIn == s.pass {
		return nil
	}
	err := s.enter(start, [2]int64{endless, endless})
	for err == nil && len(s.path) > 0 {
		err = s.step()
	}
	return err
}

// step goes one level down from the innermost frame, or ends it.
func (s *search) step() error {
	top := &s.path[len(s.path)-1]
	n := s.nodes.At(top.node)
	var moves survey
	if err := s.survey(n, &moves); err != nil {
		return err
	}
	if moves.open == 0 {
		s.advance()
		s.leave()
		return nil
	}
	mover, other := n.mover, n.mover.Opponent()
	for player, effort := range moves.effort {
		n.effort[s.attacker][player] = uint32(min(effort, math.MaxUint32))
	}
	isTooHard := moves.effort[mover] >= top.threshold[mover] || moves.effort[other] >= top.threshold[other]
	if isTooHard && s.progress > max(top.began, s.stayUntil) {
		s.leave()
		return nil
	}
	var threshold [2]int64
	// A quarter above the second move, not just above it, spares going to and fro: the 1+ε trick.
	threshold[mover] = min(top.threshold[mover], moves.second+moves.second/4+1)
	siblings := moves.effort[other] - int64(s.nodes.At(moves.easiest).effort[s.attacker][other])
	threshold[other] = top.threshold[other] - siblings
	return s.enter(moves.easiest, threshold)
}

// survey goes over the moves of a node. If it finds the node settled or held, it marks that and leaves no move open.
func (s *search) survey(n *node, moves *survey) error {
	attacker, mover := s.attacker, n.mover
	moves.effort[mover], moves.second = endless, endless
	isHeld := false
	for m := n.first; m < n.end; m++ {
		to := *s.moves.At(m)
		child := s.nodes.At(to)
		if !child.wasLookedAt() {
			if err := s.look(to); err != nil {
				return err
			}
		}
		switch {
		case child.isSettled(attacker):
			if child.wins[attacker] == (mover == attacker) { // the move suits its player
				n.best = m - n.first
				s.settle(n, mover)
				moves.open = 0
				return nil
			}
		case child.onPath || child.heldIn == s.pass:
			child.repeated = child.onPath
			if mover != attacker && !isHeld {
				n.best = m - n.first
			}
			isHeld = true
		default:
			moves.add(to, mover, child.effort[attacker])
		}
	}
	switch {
	case isHeld && (mover != attacker || moves.open == 0):
		n.heldIn = s.pass
		moves.open = 0
	case moves.open == 0:
		s.settle(n, mover.Opponent())
	}
	return nil
}

// settle marks that a player gets their way at a node.
func (s *search) settle(n *node, player games.Player) {
	if player != s.attacker {
		n.cannotWin[s.attacker] = true
		return
	}
	n.setWinner(player)
	if n.repeated && s.spoiltPasses < maxSpoiltPasses { // some holds took this node for one
		s.beginPass()
	}
}

// look visits a new node, for its result or its first efforts. The player who
// is not to move must answer every move, so that effort begins at their count.
func (s *search) look(number uint32) error {
	n := s.nodes.At(number)
	if n.wasLookedAt() {
		return nil
	}
	if err := s.account.Visit(); err != nil {
		return err
	}
	result, moves := s.game.Look(number)
	var effort [2]uint32
	least := uint32(1 + len(s.path)/pliesPerEffort)
	effort[n.mover], effort[n.mover.Opponent()] = least, max(least, uint32(moves))
	n.effort = [2][2]uint32{effort, effort}
	if result != games.Ongoing {
		s.endings++
		n.isOver = true
		n.cannotWin = [2]bool{result != games.WhiteWins, result != games.BlackWins}
		n.wins = [2]bool{result == games.WhiteWins, result == games.BlackWins}
	}
	return s.account.Hold(moves)
}

// enter visits an open node, and begins its frame.
func (s *search) enter(number uint32, threshold [2]int64) error {
	if err := s.account.Visit(); err != nil {
		return err
	}
	s.path = append(s.path, frame{node: number, threshold: threshold, began: s.progress})
	n := s.nodes.At(number)
	n.onPath, n.repeated = true, false
	if n.isExpanded() {
		s.retraced++
		return nil
	}
	s.advance()
	if err := s.account.Hold(s.expand(number)); err != nil {
		return err
	}
	return s.makeRoom()
}

// advance counts one step of progress. After a long way down it stays for more, so that the way is worth its cost.
func (s *search) advance() {
	s.stayFor(s.retraced / patience)
	s.retraced = 0
	s.progress++
}

// stayFor ignores the thresholds for so much more progress.
func (s *search) stayFor(progress int64) { s.stayUntil = max(s.stayUntil, s.progress+progress) }

// leave ends the innermost frame.
func (s *search) leave() {
	top := s.path[len(s.path)-1]
	s.path = s.path[:len(s.path)-1]
	n := s.nodes.At(top.node)
	n.onPath = false
	n.work = uint32(min(int64(n.work)+s.progress-top.began, math.MaxUint32))
}

// size is the bytes of the table and the path.
func (s *search) size() int64 { return s.bytes() + int64(len(s.path))*int64(unsafe.Sizeof(frame{})) }

// makeRoom evicts if the table is full. The path and its moves always stay.
func (s *search) makeRoom() error {
	for s.size() > max(s.capacity, s.keptBytes*5/4) {
		before := s.nodes.Len()
		renumbered := s.evict(s.root, s.attacker)
		s.root = renumbered[s.root]
		for i := range s.path {
			s.path[i].node = renumbered[s.path[i].node]
		}
		s.evictions++
		s.isSpoilt = true
		s.stayFor(s.evictions / patience) // ever longer, so that two lines cannot evict each other for ever
		switch {
		case s.size() <= s.memory/tableShare:
			s.keptBytes = s.size()
		case s.nodes.Len() == before:
			return limit.Errorf("the line being searched outgrew the memory limit")
		default:
			s.keptBytes = 0
		}
	}
	return nil
}
