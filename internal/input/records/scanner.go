package records

import (
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/input/textfile"
)

// scanner splits a text into rows and cells, in one pass. A cell is a part of the text, and no copy.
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

func (s *scanner) table(meter *progress.Meter) (_ *Table, err error) {
	const rowsPerCheck, longLine = 256, 1024
	t := &Table{}
	var suspects []int
	for n := 0; s.at < len(s.text); n++ {
		line := s.restOfLine()
		if len(line) > maxLineBytes {
			return nil, limit.Errorf("line %d is longer than the limit of %s", s.line, words.Bytes(maxLineBytes))
		}
		if n%rowsPerCheck == 0 || len(line) > longLine {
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
		t.dropRuledLines(suspects, s.separator)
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

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.text[s.at:], "\n")
	return line
}

func (s *scanner) skipLine() {
	s.at = min(s.at+len(s.restOfLine())+1, len(s.text))
	s.line++
}

// peek is the next byte. The end of the text counts as the end of a line.
func (s *scanner) peek() byte {
	if s.at == len(s.text) {
		return '\n'
	}
	return s.text[s.at]
}

func (s *scanner) separates(b byte) bool { return b == s.separator || b == '\t' && s.separator == ' ' }

func (s *scanner) endsCell() bool {
	next := s.peek()
	return next == '\n' || s.separates(next)
}

// skipBlanks passes over what pads a cell.
func (s *scanner) skipBlanks() {
	for s.peek() == ' ' || s.peek() == '\t' && s.separator != '\t' {
		s.at++
	}
}

func (s *scanner) startsRemark() bool {
	followsBlank := s.at > 0 && (s.text[s.at-1] == ' ' || s.text[s.at-1] == '\t')
	return s.remarks && followsBlank && strings.HasPrefix(s.text[s.at:], remark[1:])
}

func (s *scanner) record(t *Table) (Record, error) {
	line, filled := s.line, 0
	s.cells, s.written = s.cells[:0], nil
	for {
		s.skipBlanks()
		if s.startsRemark() {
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
		s.cells = append(s.cells, cell)
		if cell != "" {
			filled = len(s.cells)
		}
		if !s.separates(s.peek()) {
			break
		}
		s.at++
	}
	s.skipLine()
	return Record{line, slices.Clone(s.cells[:filled]), s.written}, nil
}

func (s *scanner) cell() (string, error) {
	start := s.at
	if s.peek() == '"' {
		return s.quoted()
	}
	for !s.endsCell() {
		s.at++
	}
	cell := s.text[start:s.at]
	if s.remarks && s.peek() == '\n' {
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
		s.at += length + len(`""`)
		if s.peek() != '"' {
			break
		}
	}
	cell := s.text[start+1 : s.at-1]
	if !s.endsCell() {
		s.skipBlanks()
		if !s.endsCell() && !s.startsRemark() {
			return "", textfile.ErrorAt(s.text, start,
				`text follows the string that begins here; close it, or write a quote inside it as ""`)
		}
	}
	s.line += strings.Count(cell, "\n")
	return strings.ReplaceAll(cell, `""`, `"`), nil
}
