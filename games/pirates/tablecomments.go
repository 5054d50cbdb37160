package pirates

import (
	"slices"
	"strings"

	"github.com/crab/crab/internal/input/records"
)

// A # may begin a comment or be part of a name. This file lets the other rows of the table
// decide, in a few passes over them, and warns where they leave a doubt.

// settleTrailingComments decides, for each name that " # " seems to end, whether a comment
// follows it or the name goes on, as in "Room # 1". It warns of the first that is a guess.
func (t *tableReader) settleTrailingComments(rows []records.Record) {
	var doubtful []*records.Record
	for i := range rows {
		if last := len(rows[i].Cells) - 1; rows[i].Uncut() != "" && t.holdsNames(last) {
			doubtful = append(doubtful, &rows[i])
		}
	}
	if len(doubtful) == 0 {
		return
	}
	e := t.gatherEvidence(rows, doubtful)
	warned := false
	for _, row := range doubtful {
		name := lastCell(row)
		isName, sure := e.isName(*name, row.Uncut())
		if !sure && !warned {
			warned = true
			t.warnOfTrailingComment(*row, isName)
		}
		if isName {
			*name = row.Uncut()
		}
	}
}

func lastCell(row *records.Record) *string { return &row.Cells[len(row.Cells)-1] }

func (t *tableReader) holdsNames(column int) bool {
	return column == t.column[fromField] || column == t.column[toField] || column == t.column[moveField]
}

func (t *tableReader) warnOfTrailingComment(row records.Record, isName bool) {
	name := *lastCell(&row)
	if isName {
		t.warn(row, "%q is read as one name; if it is %q and a comment, put that in double quotes", row.Uncut(), name)
		return
	}
	t.warn(row, "%q is read as %q and a comment; if it is one name, put it in double quotes", row.Uncut(), name)
}

// evidence is what the other rows say about the names that may end in a comment.
type evidence struct {
	// whole holds the names that stand where nothing can have been cut from them.
	whole map[string]bool
	// stems holds the beginnings of names in rows that only the endings tell apart.
	stems map[string]bool
	// numberedComments is set if a name that stands whole is also followed by a number.
	numberedComments bool
}

func (t *tableReader) gatherEvidence(rows []records.Record, doubtful []*records.Record) evidence {
	e := evidence{whole: map[string]bool{}, stems: map[string]bool{}}
	for _, row := range rows {
		for column, cell := range row.Cells {
			if t.holdsNames(column) && (row.Uncut() == "" || column < len(row.Cells)-1) {
				e.whole[cell] = true
			}
		}
	}
	uncut := map[string]string{}
	for _, row := range doubtful {
		name := *lastCell(row)
		numbered := records.EndsInNumber(row.Uncut())
		e.numberedComments = e.numberedComments || numbered && e.whole[name] && !e.whole[row.Uncut()]
		// Nobody lists one bridge twice for the sake of two comments.
		key := strings.Join(row.Cells, "\x00")
		if other, seen := uncut[key]; seen && other != row.Uncut() {
			e.stems[name] = true
		}
		uncut[key] = row.Uncut()
	}
	return e
}

// isName tells whether uncut is a name, and not the name short and a comment.
func (e evidence) isName(short, uncut string) (whole, sure bool) {
	numbered := records.EndsInNumber(uncut)
	switch {
	case e.whole[uncut]:
		return true, true
	case e.whole[short]:
		return false, !numbered && !e.stems[short]
	case numbered && e.numberedComments:
		return false, false
	case e.stems[short]:
		return true, numbered
	}
	return numbered, false
}

// warnOfComments looks for a comment that may be a bridge from an island such as "#1".
func (t *tableReader) warnOfComments(text string, comments []records.Record) {
	const advice = "this row is taken for a comment; if %q is an island, put it in double quotes"
	var row records.Record
	for line := range strings.Lines(text) {
		row.Line++
		line = strings.TrimSpace(line)
		if len(line) < 2 || line[0] != '#' && line[0] != '/' {
			continue
		}
		isNumbered := line[0] == '#' && '0' <= line[1] && line[1] <= '9'
		for _, separator := range []string{",", ";", "\t", "|", " "} {
			if name, _, split := strings.Cut(line, separator); split && (t.commentLike[name] || isNumbered) {
				t.warn(row, advice, name)
				return
			}
		}
	}
	// A board such as #.# begins as a comment does. A bridge that is commented out has an island after the #.
	comments = slices.DeleteFunc(comments, func(c records.Record) bool {
		after := strings.TrimLeft(c.Cells[0], "#/")
		return len(c.Cells) > t.width || c.Cells[0] == "#" || c.Cells[0] == "//" || strings.HasPrefix(after, " ")
	})
	if len(comments) == 0 {
		return
	}
	known := map[string]bool{}
	for _, b := range t.m.Bridges {
		known[b.From], known[b.To] = true, true
	}
	beginsComment := map[string]bool{}
	for _, c := range comments {
		beginsComment[c.Cells[0]] = true
	}
	for _, c := range comments {
		to := c.Cells[1]
		isName := known[to] || beginsComment[to] || strings.HasPrefix(to, "#")
		if isName && !known[strings.TrimLeft(c.Cells[0], "#/")] {
			t.warn(c, advice, c.Cells[0])
			return
		}
	}
}
