package words

import (
	"regexp"
	"slices"
)

var numeral = regexp.MustCompile(`^[-+−]?\d+([.,]\d+)?$`)

// IsNumber reports a name that, in a sentence, would read as a distance or a count.
func IsNumber(name string) bool { return numeral.MatchString(name) }

// Move names a move in a sentence: "b2", but "the move 3".
func Move(name string) string { return movesNoun([]string{name}) + name }

// MoveList is [List] for moves in a sentence: "a1, b2", but "the moves 1, 2".
func MoveList(names []string, limit int) string { return movesNoun(names) + List(names, limit) }

// MoveLine is [Moves] for a sentence: "a1 b2", but "the moves 1 2".
func MoveLine(names []string) string { return movesNoun(names) + Moves(names) }

func movesNoun(names []string) string {
	switch {
	case !slices.ContainsFunc(names, IsNumber):
		return ""
	case len(names) == 1:
		return "the move "
	}
	return "the moves "
}
