// Package tictactoe is noughts and crosses: the 3,3,3 game of package mnk. It has no options.
//
// It has 5,478 positions, which fall into 765 classes under symmetry (OEIS A008907).
package tictactoe

import "github.com/crab/crab/games/mnk"

// Board holds the cells of x and of o.
type Board = mnk.Board

// Game is noughts and crosses.
type Game = mnk.Game

// New makes the game.
func New() *Game {
	game, _ := mnk.New(mnk.Options{Cols: 3, Rows: 3, K: 3}) // these options are valid
	return game
}
