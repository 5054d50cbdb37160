package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/input/records"
)

// readMoves reads a cell of moves that are all from one position. A name may hold
// spaces and commas itself, so the longest one that fits is taken.
func readMoves(at island, row records.Record, column int) (next []adapter.Position, err error) {
	legal, err := at.Moves()
	if err != nil {
		return nil, err
	}
	for _, text := range spellings(row, column) {
		for _, m := range legal {
			if m.Name() == text || words.Visible(m.Name()) == text {
				return []adapter.Position{m.To.Position}, nil
			}
		}
	}
	typed := moveWords(row.Cell(column))
	for len(typed) > 0 {
		to, used := longestMove(legal, typed)
		if used == 0 {
			if to, err = at.Play(strings.TrimPrefix(typed[0], "'")); err != nil {
				return nil, errors.New(strings.TrimPrefix(err.Error(), "move 1, "))
			}
			if !slices.ContainsFunc(legal, func(m move) bool { return m.To.Position == to.Position }) {
				return nil, fmt.Errorf("%q is not one move; put spaces between moves", typed[0])
			}
			used = 1
		}
		next = append(next, to.Position)
		typed = typed[used:]
	}
	return next, nil
}

func moveWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
}

// longestMove finds the move whose name takes most of the first words, and says how many.
func longestMove(legal moves, typed []string) (to island, used int) {
	for _, m := range legal {
		name := moveWords(words.Visible(m.Name()))
		if len(name) <= used || len(name) > len(typed) {
			continue
		}
		if (typed[0] == name[0] || typed[0] == "'"+name[0]) && slices.Equal(name[1:], typed[1:len(name)]) {
			to, used = m.To, len(name)
		}
	}
	return to, used
}
