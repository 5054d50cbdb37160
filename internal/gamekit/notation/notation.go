// Package notation reads the parts that the games' notations share.
package notation

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/crab/crab/games"
)

// Player reads "white", "black", "w" or "b", in any letter case.
func Player(word string) (games.Player, bool) {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "white", "w":
		return games.White, true
	case "black", "b":
		return games.Black, true
	}
	return games.White, false
}

// CutMover takes the player to move off the end of a position. Where the game
// has other names for White and Black, those two may be given. If the text
// names no player, the mover is White.
func CutMover(text string, sides ...string) (rest string, mover games.Player, found bool) {
	text = strings.TrimSpace(text)
	at := strings.LastIndexFunc(text, unicode.IsSpace)
	if at < 0 {
		return text, games.White, false
	}
	rest, word := strings.TrimSpace(text[:at]), strings.TrimSpace(text[at:])
	for i, side := range sides {
		if strings.EqualFold(word, side) {
			return rest, games.Player(i), true
		}
	}
	if mover, found = Player(word); found {
		return rest, mover, true
	}
	return text, games.White, false
}

// Numbers reads exactly count whole numbers, between spaces and any of the separators.
func Numbers(text, separators string, count int) ([]int, error) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(separators, r) })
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
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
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
