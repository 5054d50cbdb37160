package games

// Describer is a game that introduces itself in reports.
type Describer interface {
	Describe() Description
}

// Description introduces a game. Any field may be empty.
type Description struct {
	Title string
	// Rules is a few sentences for someone who has never played.
	Rules string
	// Sides says what White and Black play with, such as "x" and "o".
	Sides [2]string
}

// PositionNamer is a game with a notation for positions. Without one, a
// position prints as its board with %v, then its mover.
type PositionNamer[B comparable] interface {
	PositionName(board B, mover Player) string
}

// PositionParser is a game that reads positions. Without it, a typed position
// is searched for by name among those that the starts reach.
type PositionParser[B comparable] interface {
	// ParsePosition reads what PositionName writes. Its error says what is
	// wrong with the text.
	ParsePosition(text string) (B, Player, error)
}

// MoveNamer is a game with a notation for moves. Without one, a move is named
// after the board that it reaches, or for people after what it changes in the picture.
type MoveNamer[B comparable] interface {
	MoveName(from B, mover Player, to B) string
}

// MoveParser is a game that reads other spellings of a move than its name.
type MoveParser[B comparable] interface {
	// ParseMove returns the board that the move reaches, or why it is not legal.
	ParseMove(from B, mover Player, text string) (B, error)
}

// MoveSplitter is a game whose lists of moves are not simply separated by
// spaces or commas, such as "4455" or "1. e4 e5".
type MoveSplitter interface {
	SplitMoves(text string) []string
}

// RecordReader is a game that reads whole records of games, such as PGN, which can
// name a position to begin from, or be refused. It takes the place of a [MoveSplitter].
type RecordReader interface {
	ReadRecord(text string) (Record, error)
}

// Record is the moves of one game.
type Record struct {
	// Position is where they begin, in the game's notation. It is empty if the record does not say.
	Position string
	Moves    []string
}

// Explainer is a game that can tell why a solution may lack a position.
type Explainer[B comparable] interface {
	// ExplainAbsence names what is easily overlooked in the position, such as
	// "it has the castling right K", or gives "".
	ExplainAbsence(board B, mover Player) string
}

// PerftConvention is a game whose published perft figures count a game that ends
// before the depth as one move path. For any other game it counts as none.
type PerftConvention interface {
	PerftCountsEndings() bool
}
