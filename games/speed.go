package games

// Concurrent is a game whose methods may be called from several goroutines at
// once. All other games get one call at a time.
type Concurrent interface {
	ConcurrentSafe() bool
}

// Symmetric is a game with boards that play alike, such as mirror images.
type Symmetric[B comparable] interface {
	// Images appends to buf the board under every symmetry of the rules, the
	// identity included. Repeats are allowed. A symmetry keeps the colours
	// and the mover.
	Images(board B, buf []B) []B
}

// Hinter is a game that can guess which moves are good. Hints speed up a
// search that stops at the first win, and never change a result.
type Hinter[B comparable] interface {
	// Hint rates a move; the highest is tried first.
	Hint(from B, mover Player, to B) int
}

// Pruner is a game that knows moves which alpha-beta need not try. Unlike a
// hint, it is trusted. A game that embeds a Pruner is not taken for one, since
// its rules may be others.
type Pruner[B comparable] interface {
	// MovesToTry appends to buf the positions after the moves worth trying, the
	// likeliest first. It must keep a best move, in outcome and in distance, if
	// there is any move. It is not called once the game has a result.
	MovesToTry(board B, mover Player, buf []Position[B]) []Position[B]
}

// Bounder is a game that knows when a win is far off, so that alpha-beta need
// not look for a nearer one. It is trusted as a [Pruner] is.
type Bounder[B comparable] interface {
	// SoonestWin is at most the plies in which winner can force a win. It may
	// report false only if winner cannot. It is not called once the game has a result.
	SoonestWin(board B, mover, winner Player) (plies int, possible bool)
}

// Sized is a game that knows how large it is, so that a solve which cannot fit is refused at once.
type Sized interface {
	// LeastIslands is at most the number of positions that the game's own starts reach.
	LeastIslands() uint64
}

// Codec is a game that stores its boards in a form of its own.
type Codec[B comparable] interface {
	AppendBoard(buf []byte, board B) []byte
	DecodeBoard(data []byte) (B, error)
}
