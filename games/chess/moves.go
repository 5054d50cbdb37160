package chess

import (
	"github.com/crab/crab/games"
)

var promotions = [...]kind{queen, rook, bishop, knight}

// wing is a way to castle, by White's squares.
type wing struct {
	name                     string
	rights                   [2]byte
	rookFrom, rookTo, kingTo int
}

const kingHome = 4

var wings = [...]wing{{"O-O", [2]byte{'K', 'k'}, 7, 5, 6}, {"O-O-O", [2]byte{'Q', 'q'}, 0, 3, 2}}

// home turns a square of White's first rank into the player's own.
func home(square int, p games.Player) int { return square + 56*int(p) }

// duties is what the mover's other men owe to their king.
type duties struct {
	mover         games.Player
	king          int
	own, occupied uint64
	pinned        uint64
	// allowed is where a move may end: on no own man, and so as to meet a check.
	allowed uint64
}

func (d *duties) find(b Board, mover games.Player) {
	own, occupied := b.side(mover), b.occupied()
	at, enemy := first(b.kings()&own), occupied&^own
	d.mover, d.king, d.own, d.occupied, d.pinned, d.allowed = mover, at, own, occupied, 0, ^own
	r := &reaches[at]
	for rest := enemy & (r.knight&b.knights() | pawnAttacks(bit(at), mover)&b.pawns()); rest != 0; rest &= rest - 1 {
		d.allowed &= rest & -rest
	}
	for rest := enemy & (r.diagonal&b.diagonalSliders() | r.straight&b.straightSliders()); rest != 0; rest &= rest - 1 {
		path := between(at, first(rest))
		if shields := path & occupied; shields == 0 {
			d.allowed &= path | rest&-rest
		} else if !several(shields) {
			d.pinned |= shields
		}
	}
}

// targets is where a man other than the king can go, en passant aside.
func (d *duties) targets(k kind, from uint64) (set uint64) {
	if k == pawn {
		set = ahead(from, d.mover) &^ d.occupied
		set |= ahead(set, d.mover)&rankOf(d.mover, 3)&^d.occupied | pawnAttacks(from, d.mover)&d.occupied
	} else {
		set = k.attacks(first(from), d.occupied)
	}
	if from&d.pinned != 0 {
		set &= line(d.king, first(from))
	}
	return set & d.allowed
}

// Moves lists the legal moves: the king's, then the others' from a1 to h8, and
// last those en passant.
func (*Game) Moves(b Board, mover games.Player, buf []Board) []Board {
	var d duties
	d.find(b, mover)
	passed := b.enPassant()
	b.black &^= passed
	buf = b.kingMoves(&d, buf)
	for rest := d.own &^ bit(d.king); rest != 0; rest &= rest - 1 {
		from := rest & -rest
		k := b.on(from).kind()
		if targets := d.targets(k, from); k == pawn {
			buf = b.without(from).pawnMoves(mover, from, targets, buf)
		} else if targets != 0 {
			buf = b.without(from).drops(k.of(mover), targets, buf)
		}
	}
	if passed != 0 {
		buf = b.capturesEnPassant(mover, passed, buf)
	}
	return buf
}

// drops appends the board with the man on each of the targets in turn.
func (b Board) drops(m man, targets uint64, buf []Board) []Board {
	for all := m.everywhere(); targets != 0; targets &= targets - 1 {
		buf = append(buf, b.overlaid(all, targets&-targets))
	}
	return buf
}

func (b Board) kingMoves(d *duties, buf []Board) []Board {
	danger := b.attacked(d.mover.Opponent(), d.occupied&^bit(d.king))
	rooks := b.castlingRooks() & d.own
	b = b.without(bit(d.king))
	b.step &^= rooks
	buf = b.drops(king.of(d.mover), reaches[d.king].king&^(d.own|danger), buf)
	if rooks == 0 {
		return buf
	}
	for _, w := range wings {
		corner, rookTo, kingTo := home(w.rookFrom, d.mover), bit(home(w.rookTo, d.mover)), bit(home(w.kingTo, d.mover))
		if rooks&bit(corner) != 0 && between(d.king, corner)&d.occupied == 0 && danger&(bit(d.king)|rookTo|kingTo) == 0 {
			buf = append(buf, b.without(bit(corner)).with(rook.of(d.mover), rookTo).with(king.of(d.mover), kingTo))
		}
	}
	return buf
}

// pawnMoves is for a board from which the pawn has been lifted.
func (b Board) pawnMoves(mover games.Player, from, targets uint64, buf []Board) []Board {
	if from&rankOf(mover, 6) != 0 {
		for _, k := range promotions {
			buf = b.drops(k.of(mover), targets, buf)
		}
		return buf
	}
	passed := ahead(from, mover)
	leap := targets & ahead(passed, mover)
	buf = b.drops(pawn.of(mover), targets&^leap, buf)
	if leap == 0 {
		return buf
	}
	next := b.with(pawn.of(mover), leap)
	if beside(leap)&b.pawns() != 0 && next.canCaptureEnPassant(mover.Opponent(), passed) {
		next.black |= passed
	}
	return append(buf, next)
}

// capturesEnPassant tries each capture on the board, since it takes two pawns
// off a rank at once and no pin shows that.
func (b Board) capturesEnPassant(mover games.Player, passed uint64, buf []Board) []Board {
	victim := ahead(passed, mover.Opponent())
	for rest := beside(victim) & b.pawns() & b.side(mover); rest != 0; rest &= rest - 1 {
		if next := b.without(victim|rest&-rest).with(pawn.of(mover), passed); next.checkers(mover) == 0 {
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
	var d duties
	d.find(b, mover)
	for rest := own &^ ownKing; rest != 0; rest &= rest - 1 {
		if from := rest & -rest; d.targets(b.on(from).kind(), from) != 0 {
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
	for rest := b.side(last) &^ b.pawns(); rest != 0; rest &= rest - 1 {
		to := rest & -rest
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
	k, lifted, target := b.on(to).kind(), b.without(to), first(b.kings()&b.side(mover))
	occupied := lifted.occupied()
	// Before the move, neither this man nor another can have been giving check.
	return k.attacks(first(to), occupied) &^ occupied &^ k.attacks(target, occupied) &
		blocks(target, lifted.attackers(target, mover.Opponent(), occupied))
}
