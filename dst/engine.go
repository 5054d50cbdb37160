package dst

import (
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
)

// Engine is a way to solve. Both give the same labels.
type Engine uint8

// The engines.
const (
	// Automatic is Tuned for a large game that allows it, and else Compact.
	Automatic Engine = iota
	// Compact serves any game. It keeps every board in a hash table, and counts
	// bridges and depths.
	Compact
	// Tuned serves a [games.Indexed] game, in two bytes a position. It does not
	// count bridges or depths, and its ids are not in breadth-first order.
	Tuned
)

// String is "automatic", "compact" or "tuned".
func (e Engine) String() string {
	return [...]string{"automatic", engine.Compact, engine.Tuned}[min(e, Tuned)]
}

// backends lists those that the options allow, in the order that [engine.Solve] wants.
func (o options) backends(compact engine.Backend) []engine.Backend {
	switch {
	case o.backend != nil:
		return []engine.Backend{o.backend}
	case o.engine == Compact:
		return []engine.Backend{compact}
	case o.engine == Tuned:
		return []engine.Backend{new(indexed.Backend)}
	}
	return []engine.Backend{new(indexed.Backend), compact}
}
