package chess

import (
	"slices"

	"github.com/crab/crab/games"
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
	if at.Unused = !used; at.Unused {
		return
	}
	at.Mover, at.ClassSize, at.Result, at.Moves = mover, p.ClassSize(b), games.Ongoing, at.Moves[:0]
	if p.tier, p.boards = tier, p.boards[:0]; b.enPassant() != 0 { // then every move leaves the tier
		p.boards = p.Moves(b, mover, p.boards)
	} else {
		p.moveEachMan(b, at)
	}
	for _, next := range p.boards {
		at.Moves = append(at.Moves, games.SlotMove{Tier: p.Tier(next, mover.Opponent()), Index: p.Index(next, mover.Opponent())})
	}
	if len(at.Moves) == 0 {
		at.Result = p.Result(b, mover)
	}
}

// moveEachMan lists the moves within the tier in at, and the others in p.boards.
func (p *slotPlayer) moveEachMan(b Board, at *games.SlotPlay) {
	var d duties
	d.find(b, at.Mover)
	p.set(b)
	for rest := d.own; rest != 0; rest &= rest - 1 {
		from := rest & -rest
		m := b.on(from)
		var targets uint64
		if m.kind() == king {
			targets = reaches[d.king].king &^ (d.own | b.attacked(d.mover.Opponent(), d.occupied&^from))
		} else if targets = d.targets(m.kind(), from); m.kind() == pawn {
			p.boards = b.without(from).pawnMoves(d.mover, from, targets, p.boards)
			continue
		}
		p.boards = b.without(from).drops(m, targets&d.occupied, p.boards)
		p.appendSlots(at, from, targets&^d.occupied)
	}
}

// SlotReverser implements [games.SlotReverser].
func (g *Game) SlotReverser() func(tier int, index uint64, at *games.SlotPlay) {
	return (&slotPlayer{Game: g}).reverse
}

func (p *slotPlayer) reverse(tier int, index uint64, at *games.SlotPlay) {
	b, mover, _ := p.AtIndex(tier, index)
	if at.Mover, at.ClassSize, at.Moves, p.tier = mover, p.ClassSize(b), at.Moves[:0], tier; b.enPassant() != 0 {
		return
	}
	p.set(b)
	for rest := b.side(mover.Opponent()) &^ b.pawns(); rest != 0; rest &= rest - 1 {
		p.appendSlots(at, rest&-rest, b.origins(rest&-rest, mover))
	}
}

// appendSlots lists the slots with the man of one square on each of a set instead, and the other player to move.
func (p *slotPlayer) appendSlots(at *games.SlotPlay, man, set uint64) {
	// A man who is gone counts as on a1, but comes after any who is there.
	home, square := uint8(first(man)), &p.squares[0]
	for i := 1; *square != home; i++ {
		square = &p.squares[i]
	}
	moves, next := slices.Grow(at.Moves, 32), at.Mover.Opponent()
	for ; set != 0; set &= set - 1 {
		*square, moves = uint8(first(set)), moves[:len(moves)+1]
		move := &moves[len(moves)-1] // filled in place, which is faster than a copy
		move.Tier, move.Index, move.Again = p.tier, p.index(next), false
	}
	*square, at.Moves = home, moves
}
