// Package records reads tables as people and spreadsheets save them.
package records

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/input/textfile"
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
	s := scanner{text: text, line: 1}
	if s.separator = declaredSeparator(text); s.separator != 0 {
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

func (s *scanner) table(meter *progress.Meter) (_ *Table, err error) {
	t := &Table{}
	var suspects []int
	for n := 0; s.at < len(s.text); n++ {
		line := s.restOfLine()
		if len(line) > maxLineBytes {
			return nil, limit.Errorf("line %d is longer than the limit of %s", s.line, words.Bytes(maxLineBytes))
		}
		if n%256 == 0 || len(line) > 1024 {
			if err := meter.Update(int64(s.at)); err != nil {
				return nil, err
			}
		}
		if isComment(line) {
			s.comment(t, line)
			continue
		}
		row, err := s.record(t)
		if err != nil {
			return nil, err
		}
		if len(row.Cells) == 0 {
			continue
		}
		if len(t.Rows) == MaxRows {
			return nil, limit.Errorf("line %d: the table has more than the limit of %d rows", row.Line, MaxRows)
		}
		if looksRuled(line) {
			suspects = append(suspects, len(t.Rows))
		}
		if t.Rows, err = progress.Grow(meter, t.Rows, 1); err != nil {
			return nil, err
		}
		t.Rows = append(t.Rows, row)
	}
	if len(suspects) > 0 {
		t.dropRules(suspects, s.separator)
	}
	return t, nil
}

// comment reads the line alone, since a quote in it need not be closed.
func (s *scanner) comment(t *Table, line string) {
	alone := scanner{text: line, line: s.line, separator: s.separator, remarks: s.remarks}
	if row, err := alone.record(&Table{}); err == nil && len(row.Cells) > 1 {
		t.Comments = append(t.Comments, row)
	}
	s.skipLine()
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

type scanner struct {
	text     string
	at, line int
	// separator is a space where any run of spaces and tabs separates cells.
	separator byte
	// remarks is false where names such as "Room # 5" hold the sign of a remark.
	remarks bool
	cells   []string
	written []writtenCell
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.text[s.at:], "\n")
	return line
}

func (s *scanner) skipLine() {
	s.at = min(s.at+len(s.restOfLine())+1, len(s.text))
	s.line++
}

func (s *scanner) separates(b byte) bool {
	return b == s.separator || b == '\t' && s.separator == ' '
}

func (s *scanner) endsCell(at int) bool {
	return at == len(s.text) || s.text[at] == '\n' || s.separates(s.text[at])
}

// pastBlanks skips what pads a cell.
func (s *scanner) pastBlanks(at int) int {
	for at < len(s.text) && (s.text[at] == ' ' || s.text[at] == '\t' && s.separator != '\t') {
		at++
	}
	return at
}

func (s *scanner) startsRemark(at int) bool {
	return s.remarks && at > 0 && strings.HasPrefix(s.text[at:], remark[1:]) && (s.text[at-1] == ' ' || s.text[at-1] == '\t')
}

func (s *scanner) record(t *Table) (Record, error) {
	line, filled := s.line, 0
	s.cells, s.written = s.cells[:0], nil
	for {
		if s.at = s.pastBlanks(s.at); s.startsRemark(s.at) {
			rest := strings.TrimSpace(s.restOfLine())
			if len(s.cells) == 1 && len(t.Warnings) == 0 && EndsInNumber(rest) {
				t.warn(line, "%q is taken for a comment; if it is a name, put it in double quotes", rest)
			}
			break
		}
		cell, err := s.cell()
		if err != nil {
			return Record{}, err
		}
		if s.cells = append(s.cells, cell); cell != "" {
			filled = len(s.cells)
		}
		if s.at == len(s.text) || !s.separates(s.text[s.at]) {
			break
		}
		s.at++
	}
	s.skipLine()
	return Record{line, slices.Clone(s.cells[:filled]), s.written}, nil
}

func (s *scanner) cell() (string, error) {
	start := s.at
	if strings.HasPrefix(s.text[start:], `"`) {
		return s.quoted()
	}
	for !s.endsCell(s.at) {
		s.at++
	}
	cell := s.text[start:s.at]
	if s.remarks && (s.at == len(s.text) || s.text[s.at] == '\n') {
		cell, _, _ = strings.Cut(cell, remark)
	}
	cell = unwrap(strings.TrimSpace(cell))
	// Between bars, spaces only line the columns up.
	if written := s.text[start:s.at]; written != cell && (s.separator != '|' || strings.TrimSpace(written) != cell) {
		s.written = append(s.written, writtenCell{len(s.cells), written})
	}
	return cell, nil
}

// unwrap removes the quotes that word processors and Python put round a whole cell.
func unwrap(cell string) string {
	for _, pair := range [...][2]string{{"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if rest, opened := strings.CutPrefix(cell, pair[0]); opened {
			if inner, closed := strings.CutSuffix(rest, pair[1]); closed && inner != "" {
				return inner
			}
		}
	}
	return cell
}

func (s *scanner) quoted() (string, error) {
	start := s.at
	for {
		length := strings.IndexByte(s.text[s.at+1:], '"')
		if length < 0 {
			return "", textfile.ErrorAt(s.text, start, "the file ends inside the string that begins here")
		}
		if s.at += length + 2; !strings.HasPrefix(s.text[s.at:], `"`) {
			break
		}
	}
	cell := s.text[start+1 : s.at-1]
	if !s.endsCell(s.at) {
		if s.at = s.pastBlanks(s.at); !s.endsCell(s.at) && !s.startsRemark(s.at) {
			return "", textfile.ErrorAt(s.text, start, `text follows the string that begins here; close it, or write a quote inside it as ""`)
		}
	}
	s.line += strings.Count(cell, "\n")
	return strings.ReplaceAll(cell, `""`, `"`), nil
}
