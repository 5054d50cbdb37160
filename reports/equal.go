package reports

import (
	"slices"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

// maxUngrouped is the longest list of moves in which each has a row.
const maxUngrouped = 16

// groupEqualMoves gives one row to the moves of a long table that differ only in their names and boards.
// Those are its first two columns.
func groupEqualMoves(t doc.Table) doc.Table {
	const name, board = 0, 1
	const longestList = 600 // in bytes, so that every format can show the whole cell
	if len(t.Rows) <= maxUngrouped {
		return t
	}
	type group struct {
		row   []doc.Cell
		names []string
	}
	var groups []*group
	sameText := func(a, b doc.Cell) bool { return a.Text == b.Text }
	for _, row := range t.Rows {
		i := slices.IndexFunc(groups, func(g *group) bool {
			return slices.EqualFunc(g.row[board+1:], row[board+1:], sameText) &&
				len(words.Moves(g.names))+len(row[name].Text) <= longestList
		})
		if i < 0 {
			i, groups = len(groups), append(groups, &group{row: row})
		}
		groups[i].names = append(groups[i].names, row[name].Text)
	}
	if len(groups) == len(t.Rows) {
		return t
	}
	note := "Equal moves share a row."
	if t.Note != "" {
		note = t.Note + " " + note
	}
	t.Columns[name].Wraps, t.Columns[board].Title = true, "After the first"
	t.Note, t.Rows = note, nil
	for _, g := range groups {
		slices.Sort(g.names[1:]) // the first stays, as the board and the best line are its
		g.row[name].Text = words.Moves(g.names)
		if len(g.names) > 1 { // a click on any name would open the first
			g.row[board].Key, g.row[name].Key = g.row[name].Key, ""
		}
		t.Rows = append(t.Rows, g.row)
	}
	return t
}
