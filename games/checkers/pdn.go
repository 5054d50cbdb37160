package checkers

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/input/pgn"
)

var dialect = pgn.Dialect{
	// Books put spaces in a move, as in "11 - 15".
	Move: regexp.MustCompile(`^\d+(?: *[-–xX×:] *\d+)+[!?*]*`),
	IsResult: func(word string) bool {
		return slices.Contains([]string{"1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0"}, word)
	},
}

// englishDraughts is its number among the game types of PDN.
const englishDraughts = "21"

// ReadRecord implements [games.RecordReader]. It reads one game of PDN, from its
// FEN tag if it has one, and skips comments and variations.
func (*Game) ReadRecord(text string) (games.Record, error) {
	game, err := pgn.Read(text, dialect)
	if err != nil {
		return games.Record{}, err
	}
	kind, _, _ := strings.Cut(game.Tags["gametype"], ",")
	kind = strings.TrimSpace(kind)
	if kind != "" && kind != englishDraughts {
		return games.Record{}, fmt.Errorf("the record has the GameType %s, but English draughts is %s",
			kind, englishDraughts)
	}
	variant := strings.ToLower(game.Tags["variant"])
	if !slices.Contains([]string{"", "standard", "english", "american", "checkers", "from position"}, variant) {
		return games.Record{}, fmt.Errorf("the record is of the variant %q, not of English draughts",
			game.Tags["variant"])
	}
	return game.Record()
}

// SplitMoves implements [games.MoveSplitter]. It gives the moves of ReadRecord.
func (g *Game) SplitMoves(text string) []string { return pgn.SplitMoves(g, text) }
