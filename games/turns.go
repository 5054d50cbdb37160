package games

import "iter"

// TurnKeeper is a game with extra turns, such as Kalah or dots and boxes.
type TurnKeeper[B comparable] interface {
	// KeepsTurn reports whether mover, having moved from one board to the
	// other, moves again.
	KeepsTurn(from B, mover Player, to B) bool
}

// Router is a game in which two moves can reach one board and leave different
// players to move, which a [TurnKeeper] cannot express.
type Router[B comparable] interface {
	// Routes appends to buf the boards of Moves, in the same order, each with
	// the player who is then to move.
	Routes(board B, mover Player, buf []Position[B]) []Position[B]
}

// Opener is a game that White does not open, or that has no usual start.
type Opener interface {
	// Opens is the player to move on the Start board. If ok is false, that
	// board is no start at all and the game must be a [MultiStarter].
	Opens() (mover Player, ok bool)
}

// MultiStarter is a game that is solved from many positions at once.
//
// Unless the game is an [Opener], its usual start is the Start board with
// White to move if that is listed, or else the only position listed.
type MultiStarter[B comparable] interface {
	// Starts lists the starts, each with its mover. A start that is listed
	// twice counts twice. Nil means the usual start alone.
	Starts() iter.Seq2[B, Player]
}

// Successors appends to buf the position after each move from p, with the
// right player to move. It is for solvers of your own; call it only where
// Result is Ongoing.
func Successors[B comparable](game Game[B], p Position[B], buf []Position[B]) []Position[B] {
	if router, ok := game.(Router[B]); ok {
		return router.Routes(p.Board, p.Mover, buf)
	}
	keeper, _ := game.(TurnKeeper[B])
	for _, board := range game.Moves(p.Board, p.Mover, nil) {
		next := Position[B]{board, p.Mover.Opponent()}
		if keeper != nil && keeper.KeepsTurn(p.Board, p.Mover, board) {
			next.Mover = p.Mover
		}
		buf = append(buf, next)
	}
	return buf
}
