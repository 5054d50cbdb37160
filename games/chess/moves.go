package chess

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
)

// Only legal moves are made, and none is tried on the board but a capture en passant. One look along
// the lines through the king finds the checks and the pins, which then mask the targets of each man.
// The cost is a few operations on sets for each man, and a board for each move.

var promotions = [...]kind{queen, rook, bishop, knight}

// wing is a way to castle, by White's squares.
type wing struct {
	name string
	// rights holds its letter in a FEN, by the player.
	rights                   string
	rookFrom, rookTo, kingTo int
}

const kingHome = 4

var wings = [...]wing{
	{name: "O-O", rights: "Kk", rookFrom: 7, rookTo: 5, kingTo: 6},
	{name: "O-O-O", rights: "Qq", rookFrom: 0, rookTo: 3, kingTo: 2},
}

// home turns a square of White's first rank into the player's own.
func home(square int, p games.Player) int { return square + 56*int(p) }

// constraints is how checks and pins limit the mover's men other than the king.
type constraints struct {
	mover         games.Player
	king          int
	own, occupied uint64
	pinned        uint64
	// allowed is where a move may end: on no own man, and so as to meet a check.
	allowed uint64
}

func (c *constraints) find(b Board, mover games.Player) {
	own, occupied := b.side(mover), b.occupied()
	at, enemy := first(b.kings()&own), occupied&^own
	c.mover, c.king = mover, at
	c.own, c.occupied = own, occupied
	c.pinned, c.allowed = 0, ^own
	r := &reaches[at]
	steppers := r.knight&b.knights() | pawnAttacks(bit(at), mover)&b.pawns()
	for checker := range combin.Members(enemy & steppers) {
		c.allowed &= checker
	}
	slidersInLine := r.diagonal&b.diagonalSliders() | r.straight&b.straightSliders()
	for slider := range combin.Members(enemy & slidersInLine) {
		path := between(at, first(slider))
		if shields := path & occupied; shields == 0 {
			c.allowed &= path | slider
		} else if !several(shields) {
			c.pinned |= shields
		}
	}
}

// targets is where a man other than the king can go, en passant aside.
func (c *constraints) targets(k kind, from uint64) (set uint64) {
	if k == pawn {
		set = ahead(from, c.mover) &^ c.occupied
		doubleStep := ahead(set, c.mover) & rankOf(c.mover, 3) &^ c.occupied
		set |= doubleStep | pawnAttacks(from, c.mover)&c.occupied
	} else {
		set = k.attacks(first(from), c.occupied)
	}
	if from&c.pinned != 0 {
		set &= line(c.king, first(from))
	}
	return set & c.allowed
}

// Moves lists the legal moves: the king's, then the others' from a1 to h8, and
// last those en passant.
func (*Game) Moves(b Board, mover games.Player, buf []Board) []Board {
	var c constraints
	c.find(b, mover)
	passed := b.enPassant()
	b.black &^= passed
	buf = b.kingMoves(&c, buf)
	for from := range combin.Members(c.own &^ bit(c.king)) {
		k := b.on(from).kind()
		targets := c.targets(k, from)
		if k == pawn {
			buf = b.without(from).pawnMoves(mover, from, targets, buf)
		} else if targets != 0 {
			buf = b.without(from).withEach(k.of(mover), targets, buf)
		}
	}
	if passed != 0 {
		buf = b.capturesEnPassant(mover, passed, buf)
	}
	return buf
}

// withEach appends the board with the man on each of the targets in turn.
func (b Board) withEach(m man, targets uint64, buf []Board) []Board {
	for all := m.everywhere(); targets != 0; targets &= targets - 1 {
		buf = append(buf, b.overlaid(all, targets&-targets))
	}
	return buf
}

func (b Board) kingMoves(c *constraints, buf []Board) []Board {
	danger := b.attacked(c.mover.Opponent(), c.occupied&^bit(c.king))
	rooks := b.castlingRooks() & c.own
	b = b.without(bit(c.king))
	b.step &^= rooks // they become plain rooks
	buf = b.withEach(king.of(c.mover), reaches[c.king].king&^(c.own|danger), buf)
	if rooks == 0 {
		return buf
	}
	for _, w := range wings {
		corner := home(w.rookFrom, c.mover)
		rookTo, kingTo := bit(home(w.rookTo, c.mover)), bit(home(w.kingTo, c.mover))
		isClear := rooks&bit(corner) != 0 && between(c.king, corner)&c.occupied == 0
		if isClear && danger&(bit(c.king)|rookTo|kingTo) == 0 {
			buf = append(buf, b.without(bit(corner)).with(rook.of(c.mover), rookTo).with(king.of(c.mover), kingTo))
		}
	}
	return buf
}

// pawnMoves is for a board from which the pawn has been lifted.
func (b Board) pawnMoves(mover games.Player, from, targets uint64, buf []Board) []Board {
	if from&rankOf(mover, 6) != 0 {
		for _, k := range promotions {
			buf = b.withEach(k.of(mover), targets, buf)
		}
		return buf
	}
	passed := ahead(from, mover)
	doubleStep := targets & ahead(passed, mover)
	buf = b.withEach(pawn.of(mover), targets&^doubleStep, buf)
	if doubleStep == 0 {
		return buf
	}
	next := b.with(pawn.of(mover), doubleStep)
	if beside(doubleStep)&b.pawns() != 0 && next.canCaptureEnPassant(mover.Opponent(), passed) {
		next.black |= passed
	}
	return append(buf, next)
}

// capturesEnPassant tries each capture on the board, since it takes two pawns
// off a rank at once and no pin shows that.
func (b Board) capturesEnPassant(mover games.Player, passed uint64, buf []Board) []Board {
	victim := ahead(passed, mover.Opponent())
	for from := range combin.Members(beside(victim) & b.pawns() & b.side(mover)) {
		if next := b.without(victim|from).with(pawn.of(mover), passed); next.checkers(mover) == 0 {
			buf = append(buf, next)
		}
	}
	return buf
}

func (b Board) canCaptureEnPassant(mover games.Player, passed uint64) bool {
	var room [2]Board
	return b.on(ahead(passed, mover.Opponent())) == pawn.of(mover.Opponent()) &&
		passed&b.occupied() == 0 && len(b.capturesEnPassant(mover, passed, room[:0])) > 0
}

// couldHavePassed reports whether the opponent's last move can have been the
// double step over that square.
func (b Board) couldHavePassed(mover games.Player, passed uint64) bool {
	origin := ahead(passed, mover)
	before := b.without(ahead(passed, mover.Opponent())).with(pawn.of(mover.Opponent()), origin)
	return origin&b.occupied() == 0 && before.checkers(mover) == 0
}

// canMove stops at the first legal move. It need not look at castling, which
// is legal only if a step of the king is.
func (b Board) canMove(mover games.Player) bool {
	own := b.side(mover)
	ownKing := b.kings() & own
	for steps := reaches[first(ownKing)].king &^ own; steps != 0; steps &= steps - 1 {
		if b.attackers(first(steps), mover.Opponent(), b.occupied()&^ownKing) == 0 {
			return true
		}
	}
	var c constraints
	c.find(b, mover)
	for rest := own &^ ownKing; rest != 0; rest &= rest - 1 {
		if from := rest & -rest; c.targets(b.on(from).kind(), from) != 0 {
			return true
		}
	}
	return b.enPassant() != 0
}

// Result is a win after checkmate and a draw after stalemate.
func (*Game) Result(b Board, mover games.Player) games.Result {
	switch {
	case b.canMove(mover):
		return games.Ongoing
	case b.checkers(mover) != 0:
		return mover.Opponent().Wins()
	}
	return games.Draw
}

// Unmoves implements [games.Reversible]. It gives only legal positions. Every
// capture and pawn move changes the tier, so it takes back neither.
func (*Game) Unmoves(b Board, mover games.Player, buf []games.Position[Board]) []games.Position[Board] {
	if !b.indexed() || b.enPassant() != 0 {
		return buf
	}
	last := mover.Opponent()
	for to := range combin.Members(b.side(last) &^ b.pawns()) {
		lifted, origins := b.without(to), b.origins(to, mover)
		for all := b.on(to).everywhere(); origins != 0; origins &= origins - 1 {
			// Filled in place, which is faster than copying a whole Position.
			buf = append(buf, games.Position[Board]{})
			p := &buf[len(buf)-1]
			p.Board, p.Mover = lifted.overlaid(all, origins&-origins), last
		}
	}
	return buf
}

// origins is where the man on a square, who is not the mover's, can just have come from.
func (b Board) origins(to uint64, mover games.Player) uint64 {
	k, lifted := b.on(to).kind(), b.without(to)
	target := first(b.kings() & b.side(mover))
	occupied := lifted.occupied()
	// Before the move, neither this man nor another can have been giving check.
	return k.attacks(first(to), occupied) &^ occupied &^ k.attacks(target, occupied) &
		blocks(target, lifted.attackers(target, mover.Opponent(), occupied))
}
