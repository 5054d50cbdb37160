package phrase

import (
	"strconv"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

// Sign is the worth of a move to the player who makes it, short enough for a board: +5, −4, = or ?.
// It takes the verdict after the move, and counts the move itself.
func Sign(after dst.Verdict, mover games.Player) string {
	switch winner, won := after.Result.Winner(); {
	case after.Result == games.Ongoing:
		return "?"
	case !won:
		return "="
	case winner == mover:
		return "+" + strconv.Itoa(after.Plies+1)
	}
	return "−" + strconv.Itoa(after.Plies+1)
}

// Distance is "in 5 plies", or "within 5 plies" if that is only a bound.
func Distance(plies int, isBound bool) string {
	if isBound {
		return "within " + words.Plies(plies)
	}
	return "in " + words.Plies(plies)
}
