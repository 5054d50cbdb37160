// Package builtin says what crab's own games have in common.
package builtin

import "github.com/crab/crab/games"

// Game is the optional methods that every built-in game has. Each game asserts it,
// with whatever else it has, so that a slip in a method is a compile error.
type Game[B comparable] interface {
	games.Describer
	games.PositionNamer[B]
	games.PositionParser[B]
	games.MoveNamer[B]
	games.Picturer[B]
	games.Clicker[B]
	games.Concurrent
}
