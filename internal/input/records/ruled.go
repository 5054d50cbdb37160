package records

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A line of dashes may be drawn across a table, or be a row whose names are dashes. Each suspect that
// has the shape of a ruled line is taken for one, until a row of data shares a name with it. Then it
// is data, and its own names count. This search visits each row about once.

const ruleSigns = "-=+:| \t"

// looksRuled reports a line that may be drawn across a table. It may as well be
// a row of a game whose positions are written with those signs.
func looksRuled(line string) bool {
	return strings.Trim(line, ruleSigns) == "" && (strings.Contains(line, "---") || strings.Contains(line, "==="))
}

// hasRuleShape reports a border such as +---+---+, or a run of dashes under each column.
func hasRuleShape(cells []string) bool {
	return len(cells) == 1 || !slices.ContainsFunc(cells, func(cell string) bool {
		return strings.Trim(cell, "-=:") != "" && cell != "+" && cell != "|"
	})
}

func filledCells(row Record) []string {
	return slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
}

// ends is the first two cells that hold something. In a list of bridges they are the names.
func ends(row Record) []string {
	cells := filledCells(row)
	return cells[:min(len(cells), 2)]
}

// underlines reports a suspect that stands under the first row of words, and fits it:
// as in Markdown, or with runs that are all alike, or as long as the words.
func (t *Table) underlines(i int, separator byte) bool {
	if i == 0 || !t.followsText(i) {
		return false
	}
	runs, above := filledCells(t.Rows[i]), filledCells(t.Rows[i-1])
	asLong := func(run, word string) bool { return len(run) == utf8.RuneCountInString(word) }
	return separator == '|' || slices.EqualFunc(runs, above, asLong) || len(slices.Compact(runs)) == 1
}

// dropRuledLines removes those of the suspects that are ruled lines. A suspect is data if it
// has not the shape of one, or if it shares a name with a row of data and underlines no header.
func (t *Table) dropRuledLines(suspects []int, separator byte) {
	isRule := map[int]bool{}
	byName := map[string][]int{}
	for n, i := range suspects {
		isRule[i] = hasRuleShape(filledCells(t.Rows[i]))
		isFirst := n == 0 || n == 1 && suspects[0] == i-2 // there may be a border above the header
		if !isRule[i] || isFirst && t.underlines(i, separator) {
			continue
		}
		for _, name := range ends(t.Rows[i]) {
			byName[name] = append(byName[name], i)
		}
	}
	t.keepConnected(isRule, byName)
	t.warnOfRuledLines(suspects, isRule)
	if i := suspects[0]; i == 1 && !isRule[i] && hasRuleShape(filledCells(t.Rows[i])) && t.followsText(i) {
		t.warn(t.Rows[i].Line,
			"this row is read as data, since other rows have its names; if it is a ruled line, delete it")
	}
	kept := t.Rows[:0]
	for i, row := range t.Rows {
		if !isRule[i] {
			kept = append(kept, row)
		}
	}
	t.Rows = kept
}

// keepConnected takes out of isRule the rows that names connect with data. byName holds those that may be.
func (t *Table) keepConnected(isRule map[int]bool, byName map[string][]int) {
	var waiting []int
	for i := range t.Rows {
		if !isRule[i] {
			waiting = append(waiting, i)
		}
	}
	for len(waiting) > 0 && len(byName) > 0 {
		row := t.Rows[waiting[0]]
		waiting = waiting[1:]
		for _, cell := range ends(row) {
			for _, i := range byName[cell] {
				isRule[i] = false
				waiting = append(waiting, i)
			}
			delete(byName, cell)
		}
	}
}

func (t *Table) followsText(i int) bool {
	return strings.Trim(strings.Join(t.Rows[i-1].Cells, ""), ruleSigns) != ""
}

// warnOfRuledLines warns of a dropped line of several cells that is neither a border
// nor the first line under a row of words.
func (t *Table) warnOfRuledLines(suspects []int, isRule map[int]bool) {
	var border []string
	for _, i := range suspects {
		cells := filledCells(t.Rows[i])
		if !isRule[i] || len(cells) == 1 || slices.Equal(cells, border) {
			continue
		}
		nextToText := i > 0 && t.followsText(i) || i == 0 && len(t.Rows) > 1 && t.followsText(2)
		if border == nil && nextToText {
			border = cells
			continue
		}
		t.warn(t.Rows[i].Line, "this row is taken for a ruled line; if it holds names, put them in double quotes")
		return
	}
}

func (t *Table) warn(line int, format string, args ...any) {
	t.Warnings = append(t.Warnings, fmt.Sprintf("line %d: ", line)+fmt.Sprintf(format, args...))
}
