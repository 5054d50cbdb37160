// Package pgn reads the record of one game in Portable Game Notation, or in the
// forms of it that draughts (PDN) and Othello use. It knows no game's moves.
//
// It reads in one pass, with a count of the open variations in the place of a stack.
package pgn

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/lazy"
)

// Game is the tags and the main line of a record.
type Game struct {
	// Tags has its names in lower case.
	Tags  map[string]string
	Moves []string
}

// Dialect is what differs between games.
type Dialect struct {
	// Move matches, at the start of a text, a move that holds spaces or brackets. It may be nil.
	Move *regexp.Regexp
	// IsResult tells the word that ends a game.
	IsResult func(word string) bool
	// BareNumbers allows move numbers with no dot, in a game where no move could be taken for one.
	BareNumbers bool
}

var (
	tagPattern = lazy.Pattern(`^\[\s*(\w+)\s*"((?:[^"\\\n]|\\.)*)"\s*\]`)
	// Some programs leave the quotes and backslashes in a value as they are.
	looseTagPattern = lazy.Pattern(`^\[\s*(\w+)\s*"(.*?)"\s*\]`)
	numberPattern   = lazy.Pattern(`^(?:(\d+)\s*[.…]+|[.…]+)`)
	barePattern     = lazy.Pattern(`^([1-9]\d*)(?:\s|$)`)
	// An aside is a command such as [%clk 0:05], or begins with a word, which no move does.
	asidePattern = lazy.Pattern(`^\s*(?:%|\pL{4})`)
	// A semicolon begins a comment in what looks like a record. In a short list, it is between moves.
	recordPattern = lazy.Pattern(`\S\s*\n\s*\S|^\s*[\[;]|^[^;]*\d\.[^;]*\s;`)
	glyphPattern  = lazy.Pattern(`^(?:\$\d+|[-+=/!?±∓⩲⩱∞□]+|N|TN)$`)
)

var tagEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// ErrSeveral refuses a record of several games.
var ErrSeveral = errors.New("the record holds more than one game; give one at a time")

// Read skips move numbers, comments, annotations and variations.
func Read(text string, dialect Dialect) (Game, error) {
	r := reader{Dialect: dialect, rest: text, lineStart: true, game: Game{Tags: map[string]string{}}}
	r.lineComments = strings.Contains(text, ";") && recordPattern().MatchString(text)
	for r.rest != "" {
		if err := r.next(); err != nil {
			return Game{}, err
		}
	}
	if r.variations > 0 {
		return Game{}, errors.New(`a variation that begins with "(" is never closed`)
	}
	return r.game, nil
}

type reader struct {
	Dialect
	rest                    string
	lineStart, lineComments bool
	game                    Game
	// variations is how many are open.
	variations int
	ended      bool
}

func (r *reader) next() error {
	first, size := utf8.DecodeRuneInString(r.rest)
	atLineStart := r.lineStart
	r.lineStart = first == '\n'
	switch {
	case unicode.IsSpace(first) || first == ',' || first == '\uFEFF' || first == ';' && !r.lineComments:
		r.rest = r.rest[size:]
	case first == ';' || first == '%' && atLineStart:
		_, r.rest, _ = strings.Cut(r.rest, "\n")
		r.lineStart = true
	case first == '{':
		return r.skipPast("}", "comment")
	case first == '[':
		return r.tag()
	case first == '(' && len(r.game.Moves) == 0:
		return errors.New(`"(" begins a variation, but there is no move before it`)
	case first == '(':
		r.variations++
		r.rest = r.rest[1:]
	case first == ')' && r.variations > 0:
		r.variations--
		r.rest = r.rest[1:]
	case first == ')' || first == '}':
		return fmt.Errorf("%q closes nothing", string(first))
	default:
		return r.word()
	}
	return nil
}

func (r *reader) skipPast(closing, what string) error {
	_, after, closed := strings.Cut(r.rest, closing)
	if !closed {
		return fmt.Errorf("a %s that begins with %q is never closed", what, r.rest[:1])
	}
	r.rest = after
	return nil
}

func (r *reader) tag() error {
	match := tagPattern().FindStringSubmatch(r.rest)
	if match == nil {
		match = looseTagPattern().FindStringSubmatch(r.rest)
	}
	if match == nil {
		return r.skipAside()
	}
	r.rest = r.rest[len(match[0]):]
	name, value := strings.ToLower(match[1]), tagEscapes.Replace(match[2])
	earlier, repeated := r.game.Tags[name]
	if r.ended || len(r.game.Moves) > 0 || repeated && (name == "event" || name == "fen" && earlier != value) {
		return ErrSeveral
	}
	r.game.Tags[name] = value
	return nil
}

// skipAside passes over brackets that are no tag.
func (r *reader) skipAside() error {
	aside, _, _ := strings.Cut(r.rest[1:], "]")
	if words := strings.Fields(strings.ToLower(aside)); len(words) > 0 && slices.Contains(decisiveTags, words[0]) {
		return fmt.Errorf("the value of the tag [%s] must be in double quotes", aside)
	}
	if !asidePattern().MatchString(aside) {
		return fmt.Errorf(`[%.40s] is not a tag such as [Event "name"]; write moves without brackets`, aside)
	}
	return r.skipPast("]", "tag")
}

// decisiveTags change what the moves mean.
var decisiveTags = []string{"fen", "variant", "gametype"}

func (r *reader) word() error {
	number := numberPattern().FindStringSubmatch(r.rest)
	if number == nil && r.BareNumbers {
		number = barePattern().FindStringSubmatch(r.rest)
	}
	if number != nil {
		r.rest = r.rest[len(number[0]):]
		return r.noteNumber(number[1])
	}
	word := r.nextWord()
	r.rest = r.rest[len(word):]
	word = strings.Join(strings.Fields(word), "")
	switch {
	case r.variations > 0:
	case word == "*" || r.IsResult(word):
		r.ended = true
	case word != "--" && glyphPattern().MatchString(word): // "--" is a pass, or a null move
	case r.ended:
		return ErrSeveral
	default:
		r.game.Moves = append(r.game.Moves, word)
	}
	return nil
}

// nextWord is the move, glyph or result that the rest begins with.
func (r *reader) nextWord() string {
	if r.Move != nil {
		if move := r.Move.FindString(r.rest); move != "" {
			return move
		}
	}
	for i, c := range r.rest {
		// A glyph such as $1 may follow a move with no space.
		ends := unicode.IsSpace(c) || strings.ContainsRune(",;{}[]()$…", c) || strings.HasPrefix(r.rest[i:], "..")
		if i > 0 && ends {
			return r.rest[:i]
		}
	}
	return r.rest
}

// noteNumber takes a second first move for the start of another game.
func (r *reader) noteNumber(digits string) error {
	number, _ := strconv.Atoi(digits) // dots alone have none
	if number == 1 && r.variations == 0 && len(r.game.Moves) > 1 {
		return ErrSeveral
	}
	return nil
}

// Record is the moves, from the position that the tag FEN gives if there is one.
func (g Game) Record() (games.Record, error) {
	record := games.Record{Position: strings.TrimSpace(g.Tags["fen"]), Moves: g.Moves}
	if record.Position == "" && g.Tags["setup"] == "1" {
		return record, errors.New(`the record has [SetUp "1"], but no tag FEN with the position`)
	}
	return record, nil
}

// SplitMoves gives the moves that a game reads in a record. What is not a record is
// left whole, and so is refused as a move.
func SplitMoves(game games.RecordReader, text string) []string {
	record, err := game.ReadRecord(text)
	if err != nil {
		return []string{text}
	}
	return record.Moves
}
