package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/input/records"
	"github.com/crab/crab/internal/input/textfile"
)

// ReadTable reads a table of positions and moves as a person or a spreadsheet
// saved it. Several moves for a position, in one row or more, are all left open.
func ReadTable[B comparable](ctx context.Context, solved *dst.Solution[B], file io.Reader) (*Table, error) {
	text, err := textfile.Read(ctx, file)
	if err != nil {
		return nil, err
	}
	table, err := records.Read(ctx, text)
	if err != nil {
		return nil, err
	}
	r := &tableReader{
		Table: &Table{
			Warnings:   table.Warnings,
			solution:   solved.Untyped(),
			byPosition: map[adapter.Position]*tableRow{},
		},
		meter:    progress.Start(ctx, "reading the strategy", int64(len(table.Rows))),
		idColumn: -1,
	}
	if err := r.read(table); err != nil {
		return nil, err
	}
	return r.Table, nil
}

type tableReader struct {
	*Table
	meter *progress.Meter
	// named spares a game with no parser a search for each row. It is by the names as they are printed.
	named map[string][]adapter.Position
	// header is empty if the file has none.
	header                   records.Record
	idColumn, positionColumn int
	moveColumns              []int
}

// maxIndexed is the largest solution whose names are worth indexing.
const maxIndexed = 1 << 18

func (r *tableReader) read(table *records.Table) (err error) {
	defer adapter.Catch(&err)
	if err := r.indexNames(); err != nil {
		return err
	}
	rows, err := r.findColumns(r.withCommentLikeRows(table))
	if err != nil {
		return err
	}
	for i, row := range rows {
		if err := r.meter.Update(int64(i)); err != nil {
			return err
		}
		if r.isNote(row) {
			r.Warnings = append(r.Warnings, fmt.Sprintf("line %d: %q is taken for a note", row.Line, row.Cell(0)))
			continue
		}
		if err := r.add(row); errors.Is(err, dst.ErrNotReached) {
			r.Outside = append(r.Outside, row.Line)
		} else if err != nil {
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	return nil
}

// isNote reports a line such as the total under a table in Markdown, which reaches neither column.
func (r *tableReader) isNote(row records.Record) bool {
	return len(row.Cells) == 1 && r.positionColumn > 0 && r.moveColumns[0] > 0
}

// withCommentLikeRows is the rows, with the lines that begin with a position such as #.# among them.
func (r *tableReader) withCommentLikeRows(table *records.Table) []records.Record {
	rows := table.Rows
	for _, comment := range table.Comments {
		if _, err := r.find(comment, 0); err == nil {
			rows = append(rows, comment)
		}
	}
	if len(rows) > len(table.Rows) {
		slices.SortFunc(rows, func(a, b records.Record) int { return a.Line - b.Line })
	}
	return rows
}

func (r *tableReader) indexNames() error {
	r.named = map[string][]adapter.Position{}
	if r.solution.Totals().Islands > maxIndexed {
		return nil
	}
	for at, err := range r.solution.Islands() {
		if err := cmp.Or(err, r.meter.Update(0)); err != nil {
			return err
		}
		name := words.Visible(at.Name())
		r.named[name] = append(r.named[name], at.Position)
	}
	return nil
}

// spellings lists what a cell may stand for, the likeliest first. In CSV, crab
// puts an apostrophe before what a spreadsheet would run, and in Markdown it escapes signs.
func spellings(row records.Record, column int) []string {
	written, cell := row.Written(column), row.Cell(column)
	texts := []string{written, strings.TrimPrefix(written, "'"), cell, strings.TrimPrefix(cell, "'")}
	if strings.ContainsAny(cell, `\&`) {
		texts = append(texts, markdownEscapes.Replace(cell))
	}
	return texts
}

var markdownEscapes = strings.NewReplacer(`\\`, `\`, `\`, "", "&amp;", "&", "&lt;", "<", "&gt;", ">")

func (r *tableReader) islandOf(row records.Record) (island, error) {
	return r.find(row, r.positionColumn)
}

// find reads a cell as a position. Of several with one name, the row's id tells which is meant.
func (r *tableReader) find(row records.Record, column int) (island, error) {
	for _, name := range spellings(row, column) {
		namesakes := r.named[name]
		for _, p := range namesakes {
			at, err := r.solution.At(p.Board, p.Mover)
			if err != nil || len(namesakes) == 1 || at.ID() == row.Cell(r.idColumn) {
				return at, err
			}
		}
	}
	return r.solution.Find(row.Cell(column))
}

func (r *tableReader) add(row records.Record) error {
	at, err := r.islandOf(row)
	if err != nil {
		return err
	}
	entry := r.byPosition[at.Position]
	if entry == nil {
		entry = &tableRow{line: row.Line, at: at.Position}
		r.byPosition[at.Position] = entry
		r.rows = append(r.rows, entry)
	}
	// Moves that were typed with commas run on past the header's last column.
	runOn := r.moveColumns[0] == len(r.header.Cells)-1
	for column := range row.Cells {
		if slices.Contains(r.moveColumns, column) || runOn && column >= len(r.header.Cells) {
			next, err := readMoves(at, row, column)
			if err != nil {
				return err
			}
			entry.next = append(entry.next, next...)
		}
	}
	return nil
}

// readMoves reads a cell of moves that are all from one position. A name may hold
// spaces and commas itself, so the longest one that fits is taken.
func readMoves(at island, row records.Record, column int) (next []adapter.Position, err error) {
	legal, err := at.Moves()
	if err != nil {
		return nil, err
	}
	for _, text := range spellings(row, column) {
		for _, m := range legal {
			if m.Name() == text || words.Visible(m.Name()) == text {
				return []adapter.Position{m.To.Position}, nil
			}
		}
	}
	typed := moveWords(row.Cell(column))
	for len(typed) > 0 {
		to, used := longestMove(legal, typed)
		if used == 0 {
			if to, err = at.Play(strings.TrimPrefix(typed[0], "'")); err != nil {
				return nil, errors.New(strings.TrimPrefix(err.Error(), "move 1, "))
			}
			if !slices.ContainsFunc(legal, func(m move) bool { return m.To.Position == to.Position }) {
				return nil, fmt.Errorf("%q is not one move; put spaces between moves", typed[0])
			}
			used = 1
		}
		next = append(next, to.Position)
		typed = typed[used:]
	}
	return next, nil
}

func moveWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
}

// longestMove finds the move whose name takes most of the first words, and says how many.
func longestMove(legal moves, typed []string) (to island, used int) {
	for _, m := range legal {
		name := moveWords(words.Visible(m.Name()))
		if len(name) <= used || len(name) > len(typed) {
			continue
		}
		if (typed[0] == name[0] || typed[0] == "'"+name[0]) && slices.Equal(name[1:], typed[1:len(name)]) {
			to, used = m.To, len(name)
		}
	}
	return to, used
}
