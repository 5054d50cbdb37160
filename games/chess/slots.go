package chess

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
)

// slotPlayer moves from slot to slot. A move that is neither a capture nor a
// pawn's keeps the tier and changes one square, so it needs no board.
type slotPlayer struct {
	*Game
	placement
	tier   int
	boards []Board
}

// SlotPlayer implements [games.SlotPlayer].
func (g *Game) SlotPlayer() func(tier int, index uint64, at *games.SlotPlay) {
	return (&slotPlayer{Game: g}).play
}

func (p *slotPlayer) play(tier int, index uint64, at *games.SlotPlay) {
	b, mover, used := p.AtIndex(tier, index)
	at.Unused = !used
	if !used {
		return
	}
	at.Mover, at.Result = mover, games.Ongoing
	at.ClassSize = p.ClassSize(b)
	at.Moves, p.boards = at.Moves[:0], p.boards[:0]
	p.tier = tier
	if b.enPassant() != 0 { // then every move leaves the tier
		p.boards = p.Moves(b, mover, p.boards)
	} else {
		p.moveEachMan(b, at)
	}
	opponent := mover.Opponent()
	for _, next := range p.boards {
		at.Moves = append(at.Moves, games.SlotMove{Tier: p.Tier(next, opponent), Index: p.Index(next, opponent)})
	}
	if len(at.Moves) == 0 {
		at.Result = p.Result(b, mover)
	}
}

// moveEachMan lists the moves within the tier in at, and the others in p.boards.
func (p *slotPlayer) moveEachMan(b Board, at *games.SlotPlay) {
	var c constraints
	c.find(b, at.Mover)
	p.set(b)
	for from := range combin.Members(c.own) {
		m := b.on(from)
		var targets uint64
		switch k := m.kind(); k {
		case king:
			targets = reaches[c.king].king &^ (c.own | b.attacked(c.mover.Opponent(), c.occupied&^from))
		case pawn:
			p.boards = b.without(from).pawnMoves(c.mover, from, c.targets(k, from), p.boards)
			continue
		default:
			targets = c.targets(k, from)
		}
		p.boards = b.without(from).withEach(m, targets&c.occupied, p.boards)
		p.appendSlots(at, from, targets&^c.occupied)
	}
}

// SlotReverser implements [games.SlotReverser].
func (g *Game) SlotReverser() func(tier int, index uint64, at *games.SlotPlay) {
	return (&slotPlayer{Game: g}).reverse
}

func (p *slotPlayer) reverse(tier int, index uint64, at *games.SlotPlay) {
	b, mover, _ := p.AtIndex(tier, index)
	at.Mover, at.Moves = mover, at.Moves[:0]
	at.ClassSize = p.ClassSize(b)
	p.tier = tier
	if b.enPassant() != 0 {
		return
	}
	p.set(b)
	for to := range combin.Members(b.side(mover.Opponent()) &^ b.pawns()) {
		p.appendSlots(at, to, b.origins(to, mover))
	}
}

// appendSlots lists the slots with the man of one square on each of a set instead, and the other player to move.
func (p *slotPlayer) appendSlots(at *games.SlotPlay, man, set uint64) {
	// A man who is gone counts as on a1, but comes after any who is there.
	origin := uint8(first(man))
	square := &p.squares[0]
	for i := 1; *square != origin; i++ {
		square = &p.squares[i]
	}
	const maxTargets = 32 // more than a queen has
	moves := slices.Grow(at.Moves, maxTargets)
	opponent := at.Mover.Opponent()
	for ; set != 0; set &= set - 1 {
		*square = uint8(first(set))
		moves = moves[:len(moves)+1]
		move := &moves[len(moves)-1] // filled in place, which is faster than a copy
		move.Index = p.index(opponent)
		move.Tier, move.Again = p.tier, false
	}
	*square = origin
	at.Moves = moves
}
