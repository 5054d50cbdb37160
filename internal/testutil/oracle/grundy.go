package oracle

import "github.com/crab/crab/games"

// Grundy is the value of the start of an impartial game, by the definition.
func Grundy[B comparable](game games.Game[B]) int {
	known := map[B]int{}
	var value func(B) int
	value = func(board B) int {
		if v, ok := known[board]; ok {
			return v
		}
		reached := map[int]bool{}
		for _, next := range game.Moves(board, games.White, nil) {
			reached[value(next)] = true
		}
		least := 0
		for reached[least] {
			least++
		}
		known[board] = least
		return least
	}
	return value(game.Start())
}
