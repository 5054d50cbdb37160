package engine

import (
	"iter"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Trial says when a job that was guessed to be small goes back to the backend that guessed so.
type Trial struct {
	// MaxIslands is where the job has proved to be large. It has also if memory runs out.
	MaxIslands int64
	// MaxLeadingBack, if it is higher, takes its place once a bridge has ended short of the next layer.
	MaxLeadingBack int64
	// WantsFound is set if the other backend can go on from the first layers.
	WantsFound bool
	// MinLayer keeps the job where it is while it has fewer islands than this at each depth, on average.
	MinLayer int64
	// Room gives the most islands that the other backend can take.
	// It may take a moment, and is nil if that cannot tell.
	Room func() int64
	// RoomName says what has that room, such as "a cluster".
	RoomName string
}

// KnowsRoom reports whether a job can be refused as too large for the other backend too.
func (t *Trial) KnowsRoom() bool { return t != nil && t.Room != nil }

// Outgrown is the error that ends a trial.
type Outgrown struct {
	// Found may be nil.
	Found *Found
}

func (Outgrown) Error() string { return "the game is larger than it seemed" }

// Found is the first layers of a game: all its islands at each depth, from the starts on.
type Found struct {
	Layers []FoundLayer
}

// FoundLayer is one of them. Only Islands is known of the last.
type FoundLayer struct {
	// Islands gives each with its result, which is Ongoing unless the game is over there.
	Islands iter.Seq2[adapter.Position, games.Result]
	// Bridges counts those that leave its islands, and LeadsBack is set if any ends short of the next layer.
	Bridges   int64
	LeadsBack bool
}
