package reports

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

// record is a row of data. Its JSON fields are its CSV columns.
type record interface{ cells() []string }

// offerRecords lets the document be written as CSV, or as a JSON array. The
// rows are streamed.
func offerRecords[R record](d *Document, header string, rows iter.Seq2[R, error]) {
	offerRecordsOf(d, header, func(context.Context) iter.Seq2[R, error] { return rows })
}

// offerRecordsOf is for rows that take a context to make.
func offerRecordsOf[R record](d *Document, header string, rows func(context.Context) iter.Seq2[R, error]) {
	d.own[CSV] = func(ctx context.Context, w io.Writer) error { return writeCSV(w, header, rows(ctx)) }
	d.own[JSON] = func(ctx context.Context, w io.Writer) error {
		out := bufio.NewWriter(w)
		separator := "[\n"
		for row, err := range rows(ctx) {
			if err != nil {
				return err
			}
			line, err := json.Marshal(row)
			if err != nil {
				return err
			}
			if _, err := out.WriteString(separator + string(line)); err != nil {
				return err
			}
			separator = ",\n"
		}
		if separator == "[\n" {
			out.WriteString("[")
		}
		out.WriteString("\n]\n")
		return out.Flush()
	}
}

func listed[R any](rows []R) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}

func writeCSV[R record](w io.Writer, header string, rows iter.Seq2[R, error]) error {
	out := csv.NewWriter(w)
	if err := out.Write(strings.Split(header, ",")); err != nil {
		return err
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		cells := row.cells()
		for i, cell := range cells {
			cells[i] = inert(cell)
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// inert keeps a spreadsheet from running a cell as a formula, and a terminal
// from obeying it.
func inert(cell string) string {
	cell = words.Visible(cell)
	if bare := strings.TrimLeft(cell, " "); bare == "" || strings.IndexByte("=+-@", bare[0]) < 0 {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil {
		return cell
	}
	return "'" + cell
}

// offerJSON lets the document be written as one JSON object.
func offerJSON[V any](d *Document, value V) {
	d.own[JSON] = func(_ context.Context, w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(value)
	}
}

func resultName(result games.Result) string {
	if result == games.Ongoing {
		return "unknown"
	}
	return result.String()
}

// outcome is the part of a record that tells how the game ends from an island.
type outcome struct {
	Position string `json:"position"`
	Turn     string `json:"turn"`
	Label    string `json:"label"`
	Result   string `json:"result"`
	Plies    *int   `json:"plies"`
	// Endless tells a draw that can only go on from one that can end in a tie.
	Endless bool `json:"endless"`
	// Within is there only under a horizon, and reports that Plies is an upper bound.
	Within *bool `json:"within,omitempty"`
}

const outcomeHeader = "position,turn,label,result,plies"

func outcomeOf(at island) outcome {
	o := outcome{at.Name(), at.Mover.String(), at.Label.String(), resultName(at.Verdict.Result), nil, at.Verdict.Endless, within(at)}
	if _, won := at.Verdict.Result.Winner(); won {
		o.Plies = &at.Verdict.Plies
	}
	return o
}

// lastHeader names the columns of lastCells.
func lastHeader(underHorizon bool) string {
	if underHorizon {
		return ",endless,within"
	}
	return ",endless"
}

func (o outcome) lastCells() []string {
	if o.Within == nil {
		return []string{strconv.FormatBool(o.Endless)}
	}
	return []string{strconv.FormatBool(o.Endless), strconv.FormatBool(*o.Within)}
}

// cells leaves out lastCells, with which each record ends.
func (o outcome) cells() []string {
	return []string{o.Position, o.Turn, o.Label, o.Result, optional(o.Plies, strconv.Itoa)}
}

func optional[T any](value *T, format func(T) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// orDash fills an empty cell of a table that people read.
func orDash(text string) string { return cmp.Or(text, "–") }
