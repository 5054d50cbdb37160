package reports

import (
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

// introduction is a game's rules, and what each side plays with.
func introduction(d games.Description) string {
	if d.Sides[games.White] == "" || d.Sides[games.Black] == "" {
		return d.Rules
	}
	return fmt.Sprintf("%s White plays %s and Black plays %s.", d.Rules, d.Sides[games.White], d.Sides[games.Black])
}

// guideBlocks explains the labels, as the solution's settings made them.
func guideBlocks(settings dst.Settings, horizon *dst.Horizon) []doc.Block {
	trap, ranking := "highest", "the highest T"
	switch settings.Z {
	case dst.ZMin:
		trap = "lowest"
	case dst.ZScore:
		ranking = "the T with the highest Z"
	}
	var more doc.Facts
	if horizon != nil {
		ranking, more = "the T with the highest Z", horizonGuide
	}
	ids := "then W or B for the player to move. 1W and 1B would share a board."
	if settings.IDs == dst.SpanishIDs {
		ids = "then B (blanco, White) or N (negro, Black) for the player who is not to move."
	}
	w := settings.Weights
	return []doc.Block{
		doc.Paragraph{Text: "The DST, or Crab Analysis, works backwards from the finished games until every position has a label. " +
			"A position with its player to move is an island, and a move between two is a bridge. " +
			"A label speaks for the player who has just moved onto the island, so it also tells how good that move was."},
		append(doc.Facts{
			{Name: "G", Value: "Good for the player who has just moved: the player to move loses, whatever they try. G5 ends 4 plies later, and at G1 the game is over."},
			{Name: "P", Value: "Poor for the player who has just moved: the player to move can force a win. P6 ends 5 plies later."},
			{Name: "T", Value: fmt.Sprintf("A draw, by a tie or by endless play. Its number, z, is the %s P that a mistake here leads to; "+
				"where no move is a mistake, it is the lowest z one move on.", trap)},
			{Name: "Z", Value: fmt.Sprintf("How treacherous a draw is for the player to move: %s for each move that draws, %s for each that loses, "+
				"and %s times the sum of the losing moves' numbers.", words.Decimal(w.A), words.Decimal(w.B), words.Decimal(w.C))},
			{Name: "Best move", Value: "To the lowest G, else to " + ranking + ", else to the highest P. Where a move keeps the turn, G and P swap first."},
			{Name: "Id", Value: "The number of the board, counted outwards from the start, " + ids},
			{Name: "Ply", Value: "One move by one player. All distances are in plies."},
		}, more...),
	}
}
