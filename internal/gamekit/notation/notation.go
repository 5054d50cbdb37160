// Package notation reads the parts that the games' notations share.
package notation

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/crab/crab/games"
)

// Player reads "white", "black", "w" or "b", in any letter case. Where the game has
// other names for White and Black, those two may be given.
func Player(word string, sides ...string) (games.Player, bool) {
	for i, side := range sides {
		if strings.EqualFold(word, side) {
			return games.Player(i), true
		}
	}
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "white", "w":
		return games.White, true
	case "black", "b":
		return games.Black, true
	}
	return games.White, false
}

// CutMover takes the [Player] to move off the end of a position. If the text names none, the mover is White.
func CutMover(text string, sides ...string) (rest string, mover games.Player, found bool) {
	text = strings.TrimSpace(text)
	if at := strings.LastIndexFunc(text, unicode.IsSpace); at >= 0 {
		if mover, found := Player(strings.TrimSpace(text[at:]), sides...); found {
			return strings.TrimSpace(text[:at]), mover, true
		}
	}
	return text, games.White, false
}

// Fields splits a text at spaces and at any of the separators.
func Fields(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(separators, r)
	})
}

// Join writes whole numbers with a separator between them.
func Join[N int | uint8](numbers []N, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%d", numbers), "[]"), " ", separator)
}

// Numbers reads exactly count whole numbers, between spaces and any of the separators.
func Numbers(text, separators string, count int) ([]int, error) {
	fields := Fields(text, separators)
	numbers := make([]int, len(fields))
	for i, field := range fields {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 {
			return nil, fmt.Errorf("%q is not a whole number", field)
		}
		numbers[i] = n
	}
	if len(numbers) != count {
		return nil, fmt.Errorf("want %d numbers, but got %d", count, len(numbers))
	}
	return numbers, nil
}

// Digits splits a list of moves that are numbered from 1 to highest. Where each
// is a single digit, they need nothing between them: "4455".
func Digits(text string, highest int) []string {
	words := Fields(text, ",")
	if highest > 9 {
		return words
	}
	return strings.Split(strings.Join(words, ""), "")
}

// AllStarts reads the option "starts", which is empty or "all".
func AllStarts(option string) (bool, error) {
	if option != "" && !strings.EqualFold(option, "all") {
		return false, fmt.Errorf(`starts can only be "all", not %q`, option)
	}
	return option != "", nil
}

// DiagramLegend is part of the legend of every diagram in DOT. The reader of maps tells a diagram by it.
const DiagramLegend = "thick arrow: best move"
