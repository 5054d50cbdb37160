// Package variant makes other games of any game.
package variant

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Misere is the game in which whoever would win this one loses, so that a player who
// cannot move wins. A draw stays a draw, and the misère of a misère is the game itself.
//
// For crab it keeps the game's notation, picture, symmetry and index, though a type assertion does not find them.
func Misere[B comparable](game games.Game[B]) games.Game[B] { return adapter.Misere(game) }
