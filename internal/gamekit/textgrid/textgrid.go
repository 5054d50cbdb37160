// Package textgrid lines text up in columns, counting wide characters as two.
package textgrid

import (
	"cmp"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

// Width is the number of terminal columns that the text takes.
func Width(text string) int { return displaywidth.String(text) }

// captioned is the picture's rows, each after its caption, and then the captions of the columns.
func captioned(p games.Picture) (rows [][]string) {
	for i, cells := range p.Cells {
		row := []string{""}
		if i < len(p.Rows) {
			row[0] = p.Rows[i]
		}
		for _, cell := range cells {
			row = append(row, cmp.Or(cell, "."))
		}
		rows = append(rows, row)
	}
	if p.Columns != nil {
		rows = append(rows, append([]string{""}, p.Columns...))
	}
	return rows
}

// Picture writes a board as lines of text whose columns line up in a terminal.
func Picture(p games.Picture) string {
	if len(p.Cells) == 0 && len(p.Places) > 0 {
		return scattered(p.Places)
	}
	rows := captioned(p)
	var widths [2]int // of the captions and of the cells
	for _, row := range rows {
		for i := range row {
			row[i] = words.Visible(row[i])
			widths[min(i, 1)] = max(widths[min(i, 1)], Width(row[i]))
		}
	}
	var lines []string
	for r, row := range rows {
		if p.Block > 0 && r > 0 && r%p.Block == 0 && r < len(p.Cells) {
			lines = append(lines, "")
		}
		var line strings.Builder
		for i, cell := range row {
			if i > 1 || i == 1 && widths[0] > 0 {
				line.WriteByte(' ')
			}
			if p.Block > 0 && i > 1 && (i-1)%p.Block == 0 {
				line.WriteByte(' ')
			}
			line.WriteString(strings.Repeat(" ", widths[min(i, 1)]-Width(cell)) + cell)
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}
