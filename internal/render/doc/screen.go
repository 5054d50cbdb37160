package doc

import (
	"iter"
	"slices"
)

// On a screen the outcome in words leads, and a label follows it as a tag that explains itself.

// ScreenCell is a cell with its column.
type ScreenCell struct {
	Cell
	Column Column
}

// wordsFirst is a copy of a row, or of the header, in which each label has changed places with the words after it.
func wordsFirst[T any](columns []Column, row []T) []T {
	row = slices.Clone(row)
	for i, column := range columns {
		if column.Labels && i+1 < len(row) {
			row[i], row[i+1] = row[i+1], row[i]
		}
	}
	return row
}

// ScreenColumns is the columns in their order on a screen.
func (t Table) ScreenColumns() []Column { return wordsFirst(t.Columns, t.Columns) }

// ScreenRows is the rows under ScreenColumns.
func (t Table) ScreenRows() iter.Seq[[]ScreenCell] {
	return func(yield func([]ScreenCell) bool) {
		stops := tabStops{}
		for _, row := range t.Rows {
			cells := make([]ScreenCell, len(row))
			for i, cell := range row {
				cell.SkipsTab = cell.Tip != "" && stops.skips(cell.Text)
				cells[i] = ScreenCell{cell, t.Columns[i]}
			}
			if !yield(wordsFirst(t.Columns, cells)) {
				return
			}
		}
	}
}

// OnScreen is the boards with SkipsTab set.
func (b Boards) OnScreen() Boards {
	boards, stops := slices.Clone(b), tabStops{}
	for i, board := range boards {
		boards[i].SkipsTab = board.Tip != "" && stops.skips(board.Label)
	}
	return boards
}

// tabStops lets the Tab key stop at one label of each letter in a block, and not at hundreds.
type tabStops map[string]bool

func (seen tabStops) skips(label string) bool {
	letter := label[:min(len(label), 1)]
	skips := seen[letter]
	seen[letter] = true
	return skips
}
