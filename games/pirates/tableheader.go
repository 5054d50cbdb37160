package pirates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/internal/gamekit/notation"
	"github.com/crab/crab/internal/input/records"
	"github.com/crab/crab/internal/input/scan"
)

// A table may have titles, a header, a header in a comment, or none of them. This file finds which
// in the first rows. A row is taken for data if its names recur in other rows.

// field is what a column of a table holds.
type field uint8

const (
	fromField field = iota
	toField
	playerField
	resultField
	againField
	moveField
	labelField // the move's name, unless a column is headed "move"
	fields
)

var headings = map[string]field{
	"from": fromField, "source": fromField, "src": fromField, "origin": fromField, "parent": fromField,
	"to": toField, "target": toField, "dst": toField, "dest": toField, "destination": toField, "child": toField,
	"player": playerField, "result": resultField, "winner": resultField, "outcome": resultField, "again": againField,
	"move": moveField, "movename": moveField, "name": moveField, "action": moveField, "label": labelField,
}

// fieldOf knows "From", "from_node" and "From island:" as one heading.
func fieldOf(heading string) (f field, known bool) {
	key := strings.TrimRight(strings.ReplaceAll(strings.ReplaceAll(plainName(heading), "_", ""), "-", ""), ":*")
	for _, noun := range []string{"id", "node", "island"} {
		key = strings.TrimSuffix(key, noun)
	}
	f, known = headings[key]
	return f, known
}

// layout says where a table keeps each field.
type layout struct {
	// column is -1 for a field that the table lacks.
	column [fields]int
	width  int
	// header has no cells if the table has none.
	header  records.Record
	ignored []string
}

// plainLayout is that of a table with no header, which may begin with empty columns.
func plainLayout(rows []records.Record) layout {
	indent := len(rows[0].Cells)
	for _, row := range rows {
		indent = min(indent, slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" }))
	}
	return layout{column: [fields]int{indent, indent + 1, indent + 2, indent + 3, -1, -1, -1}, width: indent + 4}
}

func isHeader(row records.Record) bool {
	var found [fields]bool
	for _, cell := range row.Cells[:min(len(row.Cells), maxHeadings)] {
		if f, known := fieldOf(cell); known {
			found[f] = true
		}
	}
	return found[fromField] && found[toField]
}

func layoutOf(header records.Record) (layout, error) {
	l := layout{column: [fields]int{-1, -1, -1, -1, -1, -1, -1}, width: len(header.Cells), header: header}
	for i, cell := range header.Cells {
		switch f, known := fieldOf(cell); {
		case known && l.column[f] >= 0:
			return l, fmt.Errorf("line %d: the columns %q and %q mean the same; keep one",
				header.Line, header.Cells[l.column[f]], cell)
		case known:
			l.column[f] = i
		case cell != "":
			l.ignored = append(l.ignored, cell)
		}
	}
	label := l.column[labelField]
	if l.column[moveField] < 0 {
		l.column[moveField] = label
	} else if label >= 0 {
		l.ignored = slices.Insert(l.ignored, 0, header.Cells[label])
	}
	return l, nil
}

// commentedHeader finds a header such as "# from to result", as NumPy writes it.
func commentedHeader(text string) (header records.Record, found bool) {
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
		header.Line++
		if !isComment && comment != "" || header.Line > maxTitleRows || len(line) > scan.MaxNameBytes {
			break
		}
		header.Cells = notation.Fields(comment, ",;|")
		unknown := func(cell string) bool {
			_, known := fieldOf(cell)
			return !known
		}
		if isHeader(header) && !slices.ContainsFunc(header.Cells, unknown) {
			return header, true
		}
	}
	return header, false
}

const (
	// maxTitleRows is how far down a header is looked for, and maxHeadings how far across.
	maxTitleRows = 30
	maxHeadings  = 1000
	// maxNames is how many cells of a row are looked for in the others.
	maxNames = 20
)

// recurs tells whether a name in the row is also in one of the others, copies of the row apart.
func recurs(row records.Record, others []records.Record, columns ...int) bool {
	names := row.Cells[:min(len(row.Cells), maxNames)]
	for i := range others {
		for _, column := range columns {
			name := others[i].Cell(column)
			if name != "" && slices.Contains(names, name) && !slices.Equal(row.Cells, others[i].Cells) {
				return true
			}
		}
	}
	return false
}

// readHeader works out the layout, and returns the rows that follow any titles and header.
func (t *tableReader) readHeader(text string, rows []records.Record) (body []records.Record, err error) {
	plain := plainLayout(rows)
	ends := plain.ends()
	isBridge := func(row records.Record) bool { return len(row.Cells) > plain.column[toField] }
	if at := slices.IndexFunc(rows[:min(len(rows), maxTitleRows)], isHeader); at >= 0 {
		header, titles, body := rows[at], rows[:at], rows[at+1:]
		// Among other bridges, one from "source" to "target" is no header.
		isData := slices.ContainsFunc(titles, isBridge) &&
			(recurs(header, titles, ends...) || recurs(header, body, ends...))
		if !isData {
			t.layout, err = layoutOf(header)
			if err == nil {
				t.warnOfHeader(titles, body)
			}
			return body, err
		}
	}
	if header, found := commentedHeader(text); found {
		t.layout, err = layoutOf(header)
		return rows, err
	}
	t.layout = plain
	for i := 0; i < maxTitleRows && len(rows) > 1 && !recurs(rows[0], rows[1:], ends...); i++ {
		if isBridge(rows[0]) {
			if !slices.Equal(rows[0].Cells, rows[1].Cells) {
				t.warn(rows[0], "play starts with this row, but no other names its islands; "+
					"if it is a header write from,to, and if it is a title put # before it")
			}
			break
		}
		t.warn(rows[0], "%q is taken for a title, since no bridge names it", rows[0].Cell(plain.column[fromField]))
		rows = rows[1:]
	}
	return rows, nil
}

func (l layout) ends() []int { return l.column[fromField : toField+1] }

func (t *tableReader) warnOfHeader(titles, body []records.Record) {
	namesIsland := func(title records.Record) bool {
		isBridge := title.Cell(t.column[fromField]) != "" && title.Cell(t.column[toField]) != ""
		return recurs(title, body, t.ends()...) || isBridge && recurs(title, titles, t.column[fromField])
	}
	if at := slices.IndexFunc(titles, namesIsland); at >= 0 {
		t.warn(titles[at], "this row names an island, but is skipped because it is above the header")
	}
	ends := records.Record{Cells: []string{t.header.Cell(t.column[fromField]), t.header.Cell(t.column[toField])}}
	namesHeader := func(row records.Record) bool {
		return !slices.Equal(row.Cells, t.header.Cells) && recurs(ends, []records.Record{row}, t.ends()...)
	}
	if slices.ContainsFunc(body, namesHeader) {
		t.warn(t.header, "this row is taken for the header, though it names an island; "+
			"if it is a bridge, put from,to above it")
	}
	if len(t.ignored) == 0 {
		return
	}
	hint := "a map has from, to, player, result, again and move"
	if t.column[resultField] < 0 && t.column[labelField] != t.column[moveField] && t.column[labelField] >= 0 {
		hint = `with no result column, whoever has no bridge loses ("crab graph --map" keeps a game's results)`
	}
	noun := "columns"
	if len(t.ignored) == 1 {
		noun = "column"
	}
	t.warn(t.header, "ignoring the %s %s; %s", noun, quotedList(t.ignored), hint)
}
