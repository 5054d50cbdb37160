package chess

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/lazy"
	"github.com/crab/crab/internal/input/pgn"
)

var dialect = sync.OnceValue(func() pgn.Dialect {
	return pgn.Dialect{
		// These are e8(Q), and exd6 e.p.
		Move:        regexp.MustCompile(`^[a-hP][-x:a-h1-8]*(?:=?\([QRBNqrbn]\)|[+#]?\s*\(?e\.?\s?p\b\.?\)?)[+#!?]*`),
		BareNumbers: true,
		IsResult: func(word string) bool {
			word = strings.NewReplacer("–", "-", "—", "-", ":", "-").Replace(word)
			return slices.Contains([]string{"1-0", "0-1", "1/2-1/2", "½-½", "1/2"}, word)
		},
	}
})

// usualVariants are what programs call ordinary chess.
var usualVariants = []string{"", "standard", "chess", "normal", "orthodox", "classical", "fromposition", "setup"}

// uciCommand is how a program is told a game: "position startpos moves e2e4 e7e5".
var uciCommand = lazy.Pattern(`(?s)^\s*(?:position\s+)?(?:startpos|fen\s+(.+?))(?:\s+moves\b(.*)|\s*)$`)

// ReadRecord implements [games.RecordReader]. It reads one game of PGN, from its
// FEN tag if it has one, and skips comments and variations.
func (*Game) ReadRecord(text string) (games.Record, error) {
	if command := uciCommand().FindStringSubmatch(text); command != nil {
		return games.Record{Position: command[1], Moves: strings.Fields(command[2])}, nil
	}
	game, err := pgn.Read(text, dialect())
	if err != nil {
		return games.Record{}, err
	}
	variant := game.Tags["variant"]
	if !slices.Contains(usualVariants, strings.ToLower(strings.ReplaceAll(variant, " ", ""))) {
		return games.Record{}, fmt.Errorf("the record is of the variant %q, not of ordinary chess", variant)
	}
	return game.Record()
}

// SplitMoves implements [games.MoveSplitter]. It gives the moves of ReadRecord.
func (g *Game) SplitMoves(text string) []string { return pgn.SplitMoves(g, text) }
