package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/input/records"
)

// The titles that the columns of a strategy may have, the likeliest first.
var (
	positionTitles = []string{"position", "positions", "board"}
	moveTitles     = []string{"best", "best move", "moves", "move"}
)

// titled lists the columns that have one of the titles, those of the first title first.
func titled(row records.Record, titles ...string) (columns []int) {
	for _, title := range titles {
		for i, cell := range row.Cells {
			if strings.EqualFold(strings.Trim(cell, "' "), title) {
				columns = append(columns, i)
			}
		}
	}
	return columns
}

// findColumns reads the header, which may stand under a title, and returns the rows below it.
func (r *tableReader) findColumns(rows []records.Record) ([]records.Record, error) {
	isFence := func(row records.Record) bool { return strings.HasPrefix(row.Cell(0), "```") } // pasted from Markdown
	rows = slices.DeleteFunc(rows, isFence)
	var halfHeader error
	for i, row := range rows {
		positions := titled(row, positionTitles...)
		if len(positions) > 0 && len(titled(row, moveTitles...)) > 0 {
			r.header, r.positionColumn = row, positions[0]
			rows = rows[i+1:]
			break
		}
		if len(positions) > 0 {
			halfHeader = fmt.Errorf("line %d: the header has no column \"moves\" or \"best\"", row.Line)
		}
		if r.positionIn(row) >= 0 {
			break
		}
	}
	switch {
	case r.header.Cells == nil && halfHeader != nil:
		return nil, halfHeader
	case len(rows) == 0:
		return nil, errors.New("there are no rows; a strategy has the columns position,moves")
	case r.header.Cells == nil:
		r.guessColumns(rows)
		return rows, nil
	}
	// Tables may have been joined end to end.
	rows = slices.DeleteFunc(rows, func(row records.Record) bool { return slices.Equal(row.Cells, r.header.Cells) })
	if ids := titled(r.header, "id"); len(ids) > 0 {
		r.idColumn = ids[0]
	}
	return rows, r.chooseMoveColumn(rows)
}

// chooseMoveColumn takes the one column that holds moves. In a solution table that
// is "best", while "moves" counts them, unless someone has written moves there.
func (r *tableReader) chooseMoveColumn(rows []records.Record) error {
	columns := titled(r.header, moveTitles...)
	r.moveColumns = columns[:1]
	isSolutionTable := r.idColumn >= 0 && len(titled(r.header, "label")) > 0
	if len(columns) == 1 && !isSolutionTable {
		return nil
	}
	filled := slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return r.holdsNoMoves(rows, column) })
	if len(filled) == 0 {
		if slices.ContainsFunc(rows, func(row records.Record) bool { return row.Cell(columns[0]) != "" }) {
			return fmt.Errorf("line %d: the column %q counts the moves, and no column names them",
				r.header.Line, r.header.Cells[columns[0]])
		}
		return nil
	}
	r.moveColumns = filled[:1]
	for _, other := range filled[1:] {
		if row, ok := r.firstDifference(rows, filled[0], other); ok {
			first, second := r.header.Cells[filled[0]], r.header.Cells[other]
			return fmt.Errorf("line %d: it is ambiguous which column to grade, since %q has %q and %q has %q; "+
				"delete or rename the one that is not the strategy",
				row.Line, first, row.Cell(filled[0]), second, row.Cell(other))
		}
	}
	return nil
}

// firstDifference prefers a row that was edited to one that still has its count.
func (r *tableReader) firstDifference(rows []records.Record, a, b int) (records.Record, bool) {
	differs := func(row records.Record) bool { return row.Cell(a) != row.Cell(b) }
	at := slices.IndexFunc(rows, func(row records.Record) bool { return differs(row) && !r.isCount(row, b) })
	if at < 0 {
		at = slices.IndexFunc(rows, differs)
	}
	return rows[max(at, 0)], at >= 0
}

// holdsNoMoves reports a column that is empty, or is the count of a solution table.
func (r *tableReader) holdsNoMoves(rows []records.Record, column int) bool {
	mayCount := slices.Contains(titled(r.header, "moves"), column)
	return !slices.ContainsFunc(rows, func(row records.Record) bool {
		return row.Cell(column) != "" && (!mayCount || !r.isCount(row, column))
	})
}

// isCount reports a cell that holds the number of its row's legal moves.
func (r *tableReader) isCount(row records.Record, column int) bool {
	number, err := strconv.ParseFloat(row.Cell(column), 64)
	if err != nil {
		return false
	}
	at, err := r.islandOf(row)
	if err != nil || r.meter.Err() != nil {
		return true // reading the rows will tell what is wrong
	}
	legal, _ := at.Moves()
	return number == float64(len(legal))
}

// positionIn is the first column of a row that holds a position, or -1.
func (r *tableReader) positionIn(row records.Record) int {
	for column := range row.Cells {
		if _, err := r.find(row, column); err == nil {
			return column
		}
	}
	return -1
}

// guessColumns is for a table with no header. After the position, a column that
// has a legal move in some row is one of moves, and any other is a note.
func (r *tableReader) guessColumns(rows []records.Record) {
	r.positionColumn = max(r.positionIn(rows[0]), 0)
	for _, row := range rows {
		if r.meter.Err() != nil {
			break
		}
		at, err := r.islandOf(row)
		for column := r.positionColumn + 1; err == nil && column < len(row.Cells); column++ {
			if slices.Contains(r.moveColumns, column) {
				continue
			}
			if next, _ := readMoves(at, row, column); len(next) > 0 {
				r.moveColumns = append(r.moveColumns, column)
			}
		}
	}
	if r.moveColumns == nil {
		r.moveColumns = []int{r.positionColumn + 1}
	}
}
