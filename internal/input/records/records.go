// Package records reads tables as people and spreadsheets save them.
package records

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/progress"
)

// MaxRows is the number of rows in the longest table that is read.
const MaxRows = 20_000_000

const maxLineBytes = 1 << 20

// Record is a row of a table. Its last cell is never empty, so rows may differ in length.
type Record struct {
	// Line is where the row begins, from 1.
	Line  int
	Cells []string
	// written holds the cells that lost a comment, single quotes or spaces at the end.
	written []writtenCell
}

type writtenCell struct {
	column int
	text   string
}

// Written is a cell with the comment, the single quotes or the spaces that it may have lost.
func (r Record) Written(column int) string {
	for _, cell := range r.written {
		if cell.column == column {
			return cell.text
		}
	}
	return r.Cell(column)
}

// Uncut is the last cell as it was written, if " # " and a comment were cut from it.
func (r Record) Uncut() string {
	if len(r.written) == 0 {
		return ""
	}
	text := r.written[len(r.written)-1].text
	if name, _, cut := strings.Cut(text, remark); cut && unwrap(strings.TrimSpace(name)) == r.Cell(len(r.Cells)-1) {
		return strings.TrimSpace(text)
	}
	return ""
}

// Table is what [Read] finds.
type Table struct {
	Rows []Record
	// Comments holds the lines that begin with # or // and have several cells, should they be rows after all.
	Comments []Record
	// Warnings tells of text that was left out on a guess.
	Warnings []string
}

// Cell is the text in a column, from 0. It is empty if the row has no such column.
func (r Record) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Read splits the text that [textfile.Read] gives into rows. Cells are separated
// by tabs, semicolons, commas, bars or spaces, whichever the first rows use or
// Excel's "sep=" line names. Quotes, and spaces outside them, are removed.
// Empty rows, ruled lines and comments (# or //) are left out; headers and
// titles are not.
func Read(ctx context.Context, text string) (*Table, error) {
	s := scanner{text: text, line: 1, separator: declaredSeparator(text)}
	if s.separator != 0 {
		s.skipLine()
	}
	lines := sample(text[s.at:])
	if s.separator == 0 {
		s.separator = guessSeparator(lines)
	}
	s.remarks = s.separator == ' ' || !slices.ContainsFunc(lines, func(line string) bool {
		first, _, split := strings.Cut(line, string(s.separator))
		return split && strings.Contains(first, remark)
	})
	return s.table(progress.Start(ctx, "reading rows", int64(len(text))))
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") && !IsFormulaError(line) || strings.HasPrefix(line, "//")
}

// IsFormulaError tells whether text begins with what a spreadsheet shows for a
// formula that failed. A row that begins so is no comment.
func IsFormulaError(text string) bool {
	name, marked := strings.CutPrefix(text, "#")
	return marked && slices.ContainsFunc([]string{"N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"},
		func(failure string) bool { return strings.HasPrefix(name, failure) })
}

// remark begins a comment after a row's last cell.
const remark = " # "

var numbered = regexp.MustCompile(`# +(\pL{0,2}\d[\pL\d.-]*|\pL)$`)

// EndsInNumber reports text that ends as "Room # 12" and "Gate # B" do, and a comment seldom does.
func EndsInNumber(text string) bool { return numbered.MatchString(text) }
