// Package places sees any picture, a grid too, as a list of named places, and
// tells from two pictures what a move has done.
package places

import (
	"slices"
	"strconv"

	"github.com/crab/crab/games"
)

// IsEmpty reports a picture with nothing to draw.
func IsEmpty(p games.Picture) bool { return len(p.Places) == 0 && Columns(p) == 0 }

// Columns is the length of the grid's longest row.
func Columns(p games.Picture) (columns int) {
	for _, row := range p.Cells {
		columns = max(columns, len(row))
	}
	return columns
}

// Pieces lists what stands on each place. The places of a grid are its cells, row by row from
// the top, with short rows filled up.
func Pieces(p games.Picture) []string {
	if len(p.Places) > 0 {
		pieces := make([]string, len(p.Places))
		for i, place := range p.Places {
			pieces[i] = place.Piece
		}
		return pieces
	}
	columns := Columns(p)
	pieces := make([]string, len(p.Cells)*columns)
	for r, row := range p.Cells {
		copy(pieces[r*columns:], row)
	}
	return pieces
}

// Names lists the name of each place, in the order of [Pieces].
func Names(p games.Picture) (names []string) {
	for _, place := range p.Places {
		names = append(names, place.Name)
	}
	if names != nil {
		return names
	}
	if names = captionNames(p); names != nil {
		return names
	}
	columns := Columns(p)
	for r := range p.Cells {
		for c := range columns {
			names = append(names, Letters(c)+strconv.Itoa(len(p.Cells)-r))
		}
	}
	return names
}

// captionNames is nil unless the captions give every cell a name of its own.
func captionNames(p games.Picture) (names []string) {
	columns := Columns(p)
	if len(p.Columns) < columns || len(p.Rows) < len(p.Cells) {
		return nil
	}
	for _, row := range p.Rows[:len(p.Cells)] {
		for _, column := range p.Columns[:columns] {
			names = append(names, column+row)
		}
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(names)))
	if len(distinct) < len(names) || slices.Contains(names, "") {
		return nil
	}
	return names
}

// WithCaptions gives a grid that has no captions those by which its cells are named.
func WithCaptions(p games.Picture) games.Picture {
	if len(p.Places) > 0 || p.Columns != nil || p.Rows != nil {
		return p
	}
	for c := range Columns(p) {
		p.Columns = append(p.Columns, Letters(c))
	}
	for r := range p.Cells {
		p.Rows = append(p.Rows, strconv.Itoa(len(p.Cells)-r))
	}
	return p
}

// Letters names a column, counted from 0: a to z, then aa.
func Letters(column int) string {
	letter := string(rune('a' + column%26))
	if column < 26 {
		return letter
	}
	return Letters(column/26-1) + letter
}

// Keys are the choices with which an amount too large to draw is typed.
func Keys() []string { return []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "+", "enter"} }

// Typed is a click on a place, and then a text on the [Keys].
func Typed(place, text string) []string {
	clicks := []string{place}
	for _, key := range text {
		clicks = append(clicks, string(key))
	}
	return append(clicks, "enter")
}
