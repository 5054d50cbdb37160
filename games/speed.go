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

// Codec is a game that stores its boards in a form of its own.
type Codec[B comparable] interface {
	AppendBoard(buf []byte, board B) []byte
	DecodeBoard(data []byte) (B, error)
}

// Tiered is a game that moves through stages and never back, such as the
// number of pieces placed.
type Tiered[B comparable] interface {
	// Tier is at least 0, and no move lowers it.
	Tier(board B, mover Player) int
}

// Indexed is a game that numbers the positions of each tier densely. A game
// that is not [Tiered] has only tier 0.
type Indexed[B comparable] interface {
	// Slots is how many indexes the tier has. Some may be unused.
	Slots(tier int) uint64
	// Index is below Slots, and differs between the positions of a tier.
	Index(board B, mover Player) uint64
	// AtIndex undoes Index. It reports false for an unused slot.
	AtIndex(tier int, index uint64) (board B, mover Player, ok bool)
}

// Reversible is a game that can take a move back.
type Reversible[B comparable] interface {
	// Unmoves appends to buf the positions of the same tier that have a move
	// to this one. Repeats, finished games and positions that no start reaches
	// are allowed.
	Unmoves(board B, mover Player, buf []Position[B]) []Position[B]
}
