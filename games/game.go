// Package games is the contract between a game and crab.
//
// A game is any type with the three methods of [Game]. That is enough for a
// solution, a diagram, a cross-check and a report. Every other interface here
// is optional and usable alone; package gametest checks those that a game has.
package games

import "fmt"

// Game is a set of rules over boards of type B. By default White moves first
// and turns alternate. Endless play is a draw.
//
// A board is a value: numbers, strings, and arrays and structs of them. Two
// boards are the same when they are ==, however they print.
type Game[B comparable] interface {
	// Start is the board on which play begins.
	Start() B
	// Moves appends to buf every board that mover can reach. A pass is a move
	// to the same board. It is not called once the game has a result.
	Moves(board B, mover Player, buf []B) []B
	// Result is Ongoing, WhiteWins, BlackWins or Draw. With no move and no
	// result, mover loses.
	Result(board B, mover Player) Result
}

// Position is a board and the player to move: one island of a game.
type Position[B comparable] struct {
	Board B
	Mover Player
}

// Player is White or Black. It can index an array of two.
type Player uint8

// The two players.
const (
	White Player = iota
	Black
)

// Opponent is the other player.
func (p Player) Opponent() Player { return p ^ 1 }

// Wins is the result in which p has won.
func (p Player) Wins() Result { return WhiteWins + Result(p) }

// String is "white" or "black".
func (p Player) String() string {
	switch p {
	case White:
		return "white"
	case Black:
		return "black"
	}
	return fmt.Sprintf("Player(%d)", uint8(p))
}

// Result says how a game ends.
type Result uint8

// The results. A solver gives Ongoing for a position that it has not settled.
const (
	Ongoing Result = iota
	WhiteWins
	BlackWins
	Draw
)

// Winner is the player who wins, if one does.
func (r Result) Winner() (winner Player, ok bool) {
	if r != WhiteWins && r != BlackWins {
		return White, false
	}
	return Player(r - WhiteWins), true
}

// String is "ongoing", "white", "black" or "draw".
func (r Result) String() string {
	switch r {
	case Ongoing:
		return "ongoing"
	case WhiteWins:
		return "white"
	case BlackWins:
		return "black"
	case Draw:
		return "draw"
	}
	return fmt.Sprintf("Result(%d)", uint8(r))
}
