package adapter

import (
	"reflect"

	"github.com/crab/crab/games"
)

// optional is an interface of package games that a game may have.
type optional struct {
	reflect.Type
	// decides is set if it says who moves or starts, so that without it the winner can be another.
	decides bool
}

func optionals[B comparable]() []optional {
	return []optional{
		{reflect.TypeFor[games.TurnKeeper[B]](), true},
		{reflect.TypeFor[games.Router[B]](), true},
		{reflect.TypeFor[games.Opener](), true},
		{reflect.TypeFor[games.MultiStarter[B]](), true},
		{reflect.TypeFor[games.Describer](), false},
		{reflect.TypeFor[games.PositionNamer[B]](), false},
		{reflect.TypeFor[games.PositionParser[B]](), false},
		{reflect.TypeFor[games.MoveNamer[B]](), false},
		{reflect.TypeFor[games.MoveParser[B]](), false},
		{reflect.TypeFor[games.MoveSplitter](), false},
		{reflect.TypeFor[games.RecordReader](), false},
		{reflect.TypeFor[games.Explainer[B]](), false},
		{reflect.TypeFor[games.Picturer[B]](), false},
		{reflect.TypeFor[games.PerftConvention](), false},
		{reflect.TypeFor[games.Concurrent](), false},
		{reflect.TypeFor[games.Symmetric[B]](), false},
		{reflect.TypeFor[games.Hinter[B]](), false},
		{reflect.TypeFor[games.Codec[B]](), false},
		{reflect.TypeFor[games.Sized](), false},
		{reflect.TypeFor[games.Tiered[B]](), false},
		{reflect.TypeFor[games.Indexed[B]](), false},
		{reflect.TypeFor[games.Folded[B]](), false},
		{reflect.TypeFor[games.ColourBlind[B]](), false},
		{reflect.TypeFor[games.Exhaustive[B]](), false},
		{reflect.TypeFor[games.SlotPlayer](), false},
		{reflect.TypeFor[games.SlotReverser](), false},
		{reflect.TypeFor[games.Reversible[B]](), false},
		// This is rules.LineGame, whose package is a solver's.
		{reflect.TypeFor[interface {
			Lines() ([]uint64, error)
			Marks(B) [2]uint64
		}](), false},
	}
}

// parameterNames are those of the methods that decide, for which a message should leave no doubt.
var parameterNames = map[string][]string{
	"KeepsTurn": {"from", "mover", "to"},
	"Routes":    {"board", "mover", "buf"},
}
