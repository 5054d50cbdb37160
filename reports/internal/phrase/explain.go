package phrase

import (
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

// Explain spells out an island's label for a reader who has never seen one. The mover is the island's.
func Explain(label dst.Label, verdict dst.Verdict, mover games.Player) string {
	player, distance := words.Player(mover), Distance(verdict.Plies, verdict.Rough)
	const number = "The number is one more than the plies."
	var text string
	switch {
	case label.Kind == 0:
		return "This position has no label."
	case label.Assumed:
		text = "the result is unknown. The analysis does not look far enough ahead to settle it."
	case verdict.Over:
		text = "the game is over, and " + verdict.String() + "."
		if label.Kind == dst.T {
			text = verdict.String() + "."
		}
	case label.Kind == dst.P:
		text = fmt.Sprintf("the player to move, %s, wins %s. %s", player, distance, number)
	case label.Kind == dst.G:
		text = fmt.Sprintf("the player to move, %s, loses %s. %s", player, distance, number)
	default:
		text = "a draw, with " + player + " to move. The number is no distance: " +
			"it is higher where a mistake takes longer to be punished."
	}
	return label.String() + ": " + text
}
