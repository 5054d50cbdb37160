package rules

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/play"
	"github.com/crab/crab/internal/progress"
	"github.com/crab/crab/internal/records"
	"github.com/crab/crab/internal/textfile"
)

// The titles of the two columns, the preferred one first. In a solution table,
// "best" is a move and "moves" is a count.
var (
	positionTitles = []string{"position", "positions", "board"}
	moveTitles     = []string{"best", "moves", "move"}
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
	r := &tableReader{Table: &Table{solution: solved.Untyped(), byPlace: map[play.Position]*tableRow{}}}
	if err := r.read(ctx, table.Rows); err != nil {
		return nil, err
	}
	return r.Table, nil
}

type tableReader struct {
	*Table
	// named spares a game with no parser a search for each row. It has nil for a name that two share.
	named map[string]*play.Position
	// header is empty if the file has none.
	header         records.Record
	positionColumn int
	moveColumns    []int
}

// mostNamed is the largest solution whose names are worth indexing.
const mostNamed = 1 << 18

func (r *tableReader) read(ctx context.Context, rows []records.Record) (err error) {
	defer play.Catch(&err)
	if err := r.indexNames(); err != nil {
		return err
	}
	if rows, err = r.findColumns(rows); err != nil {
		return err
	}
	meter := progress.Start(ctx, "reading the strategy", int64(len(rows)))
	for i, row := range rows {
		if err := meter.Update(int64(i)); err != nil {
			return err
		}
		if slices.Equal(row.Cells, r.header.Cells) { // tables that were joined end to end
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

func (r *tableReader) indexNames() error {
	r.named = map[string]*play.Position{}
	if r.solution.Totals().Islands > mostNamed {
		return nil
	}
	for at, err := range r.solution.Islands() {
		if err != nil {
			return err
		}
		name, position := at.Name(), new(at.Position)
		if _, shared := r.named[name]; shared {
			position = nil
		}
		r.named[name] = position
	}
	return nil
}

func (r *tableReader) find(name string) (island, error) {
	for _, name := range []string{name, strings.TrimPrefix(name, "'")} {
		if p := r.named[name]; p != nil {
			return r.solution.At(p.Board, p.Mover)
		}
	}
	return r.solution.Find(name)
}

func titled(row records.Record, titles []string) int {
	for _, title := range titles {
		if i := slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(strings.Trim(cell, "' "), title) }); i >= 0 {
			return i
		}
	}
	return -1
}

// findColumns reads the header, which may stand under a title, and returns the rows below it.
func (r *tableReader) findColumns(rows []records.Record) ([]records.Record, error) {
	rows = slices.DeleteFunc(rows, func(row records.Record) bool { return strings.HasPrefix(row.Cell(0), "```") }) // pasted from Markdown
	var halfHeader error
	for i, row := range rows {
		position, moves := titled(row, positionTitles), titled(row, moveTitles)
		if position >= 0 && moves >= 0 {
			r.header, r.positionColumn, r.moveColumns, rows = row, position, []int{moves}, rows[i+1:]
			break
		}
		if position >= 0 {
			halfHeader = fmt.Errorf("line %d: the header has no column \"moves\" or \"best\"", row.Line)
		}
		if r.positionIn(row) >= 0 {
			break
		}
	}
	if r.header.Cells == nil && halfHeader != nil {
		return nil, halfHeader
	}
	if len(rows) == 0 {
		return nil, errors.New("there are no rows; a strategy has the columns position,moves")
	}
	if r.header.Cells == nil {
		r.guessColumns(rows)
	}
	return rows, nil
}

func (r *tableReader) positionIn(row records.Record) int {
	return slices.IndexFunc(row.Cells, func(cell string) bool {
		_, err := r.find(cell)
		return err == nil
	})
}

// guessColumns is for a table with no header. After the position, a column that
// has a legal move in some row is one of moves, and any other is a note.
func (r *tableReader) guessColumns(rows []records.Record) {
	r.positionColumn = max(r.positionIn(rows[0]), 0)
	for _, row := range rows {
		at, err := r.find(row.Cell(r.positionColumn))
		for column := r.positionColumn + 1; err == nil && column < len(row.Cells); column++ {
			if !slices.Contains(r.moveColumns, column) {
				if next, _ := readMoves(at, row.Cells[column]); len(next) > 0 {
					r.moveColumns = append(r.moveColumns, column)
				}
			}
		}
	}
	if r.moveColumns == nil {
		r.moveColumns = []int{r.positionColumn + 1}
	}
}

func (r *tableReader) add(row records.Record) error {
	at, err := r.find(row.Cell(r.positionColumn))
	if err != nil {
		return err
	}
	entry := r.byPlace[at.Position]
	if entry == nil {
		entry = &tableRow{line: row.Line, at: at.Position}
		r.byPlace[at.Position], r.rows = entry, append(r.rows, entry)
	}
	for column, cell := range row.Cells {
		// Moves that were typed with commas run on past the header's last column.
		if slices.Contains(r.moveColumns, column) || r.moveColumns[0] == len(r.header.Cells)-1 && column >= len(r.header.Cells) {
			next, err := readMoves(at, cell)
			if err != nil {
				return err
			}
			entry.next = append(entry.next, next...)
		}
	}
	return nil
}

func moveWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
}

// readMoves reads moves that are all from one position. A name may hold spaces
// and commas itself, so the longest one that fits is taken.
func readMoves(at island, text string) (next []play.Position, err error) {
	legal, err := at.Moves()
	if err != nil {
		return nil, err
	}
	for _, m := range legal {
		if m.Name() == text {
			return []play.Position{m.To.Position}, nil
		}
	}
	for typed := moveWords(text); len(typed) > 0; {
		var to island
		used := 0
		for _, m := range legal {
			if name := moveWords(m.Name()); len(name) > used && len(name) <= len(typed) &&
				(typed[0] == name[0] || typed[0] == "'"+name[0]) && slices.Equal(name[1:], typed[1:len(name)]) {
				to, used = m.To, len(name)
			}
		}
		if used == 0 {
			if to, err = at.Play(strings.TrimPrefix(typed[0], "'")); err != nil {
				return nil, errors.New(strings.TrimPrefix(err.Error(), "move 1, "))
			}
			if used = 1; !slices.ContainsFunc(legal, func(m move) bool { return m.To.Position == to.Position }) {
				return nil, fmt.Errorf("%q is not one move; put spaces between moves", typed[0])
			}
		}
		next, typed = append(next, to.Position), typed[used:]
	}
	return next, nil
}
