package reports

import (
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

const guideTitle = "How to read G, P and T"

// guideBlocks explains the labels, as the solution's settings made them.
func guideBlocks(settings dst.Settings, horizon *dst.Horizon) []doc.Block {
	trap := "highest"
	if settings.Z == dst.ZMin {
		trap = "lowest"
	}
	bestDraw := "the highest T"
	if settings.Z == dst.ZScore || horizon != nil {
		bestDraw = "the T with the highest Z"
	}
	ids := "then W or B for the player to move. 1W and 1B would share a board."
	if settings.IDs == dst.SpanishIDs {
		ids = "then B (blanco, White) or N (negro, Black) for the player who is not to move."
	}
	w := settings.Weights
	facts := doc.Facts{
		fact("G", "Good for the player who has just moved: the player to move loses, whatever they try. "+
			"G5 ends 4 plies later, and at G1 the game is over."),
		fact("P", "Poor for the player who has just moved: the player to move can force a win. P6 ends 5 plies later."),
		fact("T", "A draw, by a tie or by endless play. Its number, z, is the "+trap+
			" P that a mistake here leads to; where no move is a mistake, it is the lowest z one move on."),
		fact("Z", fmt.Sprintf("How treacherous a draw is for the player to move: %s for each move that draws, "+
			"%s for each that loses, and %s times the sum of the losing moves' numbers.",
			words.Decimal(w.A), words.Decimal(w.B), words.Decimal(w.C))),
		fact("Best move", "To the lowest G, else to "+bestDraw+
			", else to the highest P. Where a move keeps the turn, G and P swap first."),
		fact("Id", "The number of the board, counted outwards from the start, "+ids),
		fact("Ply", "One move by one player. All distances are in plies."),
	}
	if horizon != nil {
		facts = append(facts,
			fact("T?", "Not settled within the horizon: either side may yet win. "+
				"It ranks as a T, by its Z, which is 0 on the horizon itself."),
			fact("Within", "The win is proved, but a faster one may lie beyond the horizon."))
	}
	return []doc.Block{
		paragraph("The DST, or Crab Analysis, works backwards from the finished games until every position has " +
			"a label. A position with its player to move is an island, and a move between two is a bridge. A label " +
			"speaks for the player who has just moved onto the island, so it also tells how good that move was."),
		facts,
	}
}
