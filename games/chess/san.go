package chess

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
)

// move is what tells two boards apart. Castling is a move of the king.
type move struct {
	from, to                 int
	kind, captured, promoted kind
}

func moveBetween(before Board, mover games.Player, after Board) move {
	from, to := before.side(mover)&^after.side(mover), after.side(mover)&^before.side(mover)
	if several(from) {
		from, to = from&before.kings(), to&after.kings()
	}
	m := move{from: first(from), to: first(to), kind: before.on(from).kind()}
	m.captured = before.on(before.side(mover.Opponent()) &^ after.side(mover.Opponent())).kind()
	if m.kind == pawn && to&after.pawns() == 0 {
		m.promoted = after.on(to).kind()
	}
	return m
}

// castling is "O-O", "O-O-O" or, for any other move, "".
func (m move) castling() string {
	for _, w := range wings {
		if m.kind == king && m.from%8 == kingHome && m.to%8 == w.kingTo {
			return w.name
		}
	}
	return ""
}

// MoveName implements [games.MoveNamer] with SAN.
func (*Game) MoveName(from Board, mover games.Player, to Board) string {
	m := moveBetween(from, mover, to)
	name := m.castling()
	if name == "" {
		name = from.manName(mover, m)
		if m.captured != none {
			name += "x"
		}
		name += squareName(m.to)
		if m.promoted != none {
			name += "=" + m.promoted.letter()
		}
	}
	switch {
	case to.checkers(mover.Opponent()) == 0:
		return name
	case to.canMove(mover.Opponent()):
		return name + "+"
	}
	return name + "#"
}

// manName names the man that moves, with no more of its square than is needed.
func (b Board) manName(mover games.Player, m move) string {
	square := squareName(m.from)
	if m.kind == pawn {
		if m.captured == none {
			return ""
		}
		return square[:1]
	}
	var c constraints
	c.find(b, mover)
	var rivals uint64
	for other := range combin.Members(c.own &^ bit(m.from)) {
		if b.on(other).kind() == m.kind && c.targets(m.kind, other)&bit(m.to) != 0 {
			rivals |= other
		}
	}
	switch {
	case rivals == 0:
		square = ""
	case rivals&reaches[m.from].file == 0:
		square = square[:1]
	case rivals&reaches[m.from].rank == 0:
		square = square[1:]
	}
	return m.kind.letter() + square
}
