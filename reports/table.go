package reports

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
)

// TableOptions chooses the rows of a solution table. The zero value is every
// island, in the order of the ids.
type TableOptions struct {
	// Labels keeps the islands that have one of these letters or labels, such as "G" or "P6".
	Labels []string
	// Result, unless it is Ongoing, keeps the islands that have it.
	Result games.Result
	// Turn, unless it is nil, keeps the islands with that player to move.
	Turn *games.Player
	// Depth, unless it is nil, keeps the islands within so many plies of the start.
	Depth *int
	// Sort is "id", "label", "plies", "depth", "moves", "z" or "score". A "-"
	// before it puts the highest first. Islands that lack the value come last.
	Sort string
	// Limit is the most rows, and -1 is no limit. At 0, what people read is cut
	// after 50 rows and says so, while JSON and CSV are whole.
	Limit int
	// Bridges lists the bridges that leave the islands, in their place.
	Bridges bool
}

const defaultRows = 50

// Table shows the solution table. It can also be written as JSON or CSV.
func Table(ctx context.Context, solved Solved, opts TableOptions) (_ *Document, err error) {
	defer adapter.Catch(&err)
	s := solved.Untyped()
	selected, err := newSelection(ctx, s, opts)
	if err != nil {
		return nil, err
	}
	d := newDocument("")
	d.ctx = ctx
	if opts.Bridges {
		offerRecordsOf(d, bridgeHeader, func(ctx context.Context) iter.Seq2[bridgeRecord, error] {
			return firstRows(bridgeRecords(selected.under(ctx).islands(opts.Limit)), opts.Limit)
		})
	} else {
		header := islandHeader + lastHeader(s.Horizon() != nil)
		offerRecordsOf(d, header, func(ctx context.Context) iter.Seq2[islandRecord, error] {
			return islandRecords(selected.under(ctx).islands(opts.Limit))
		})
	}
	d.fill = untilDone(func(ctx context.Context) error {
		table, err := selected.under(ctx).table(cmp.Or(opts.Limit, defaultRows))
		if errors.Is(err, dst.ErrLimit) && ctx.Err() == nil && len(table.Rows) > defaultRows {
			return fmt.Errorf("%w after %s; a table as CSV or JSON is written row by row, and needs no memory",
				err, words.Count(len(table.Rows), "row", "rows"))
		}
		d.model.Sections = []doc.Section{untitled(table)}
		return err
	})
	if opts.Limit < 0 || opts.Limit > defaultRows { // a long table is not built for the formats that stream
		return d, context.Cause(ctx)
	}
	return d, d.fill(ctx)
}

func (sel *selection) table(limit int) (t doc.Table, err error) {
	if sel.Bridges {
		return sel.bridgesTable(limit)
	}
	t.Columns = columns("Id", "Board*", "Position", "To move", "Label", "Outcome", "Best move", "Depth#", "Moves#", "Z#")
	for at, err := range sel.islands(limit) {
		if err != nil {
			return t, err
		}
		r, err := islandRecordOf(at)
		if err != nil {
			return t, err
		}
		t.Rows = append(t.Rows, []doc.Cell{
			{Text: r.ID, Key: r.ID}, {Picture: pictureOf(at)}, {Text: r.Position, Code: true}, {Text: words.Player(at.Mover)},
			labelCell(at), {Text: brief(at.Verdict)}, {Text: optional(r.Best, orDash), Code: true},
			{Text: optional(r.Depth, strconv.Itoa)}, {Text: optional(r.Moves, strconv.Itoa)}, {Text: optional(r.Score, words.Decimal)},
		})
	}
	total, err := sel.count()
	t.Note = sel.note(len(t.Rows), total, "island", "islands")
	return dropEmptyColumns(t), err
}

func (sel *selection) bridgesTable(limit int) (t doc.Table, err error) {
	t.Columns = columns("From", "Move", "To", "Label", "Then")
	total := int64(0)
	for m, err := range movesOf(sel.islands(-1)) {
		if err != nil {
			return t, err
		}
		if total++; limit < 0 || len(t.Rows) < limit {
			t.Rows = append(t.Rows, bridgeRow(m))
		} else if totals := sel.solution.Totals(); !sel.filtered() && !sel.solution.Settings().Symmetry && totals.Bridges >= 0 {
			total = totals.Bridges
			break
		}
	}
	t.Note = sel.note(len(t.Rows), total, "bridge", "bridges")
	return t, nil
}

func bridgeRow(m move) []doc.Cell {
	return []doc.Cell{{Text: m.From().ID()}, {Text: m.Name(), Code: true, Strong: m.Best}, {Text: m.To.ID()}, labelCell(m.To), {Text: brief(m.To.Verdict)}}
}

func (sel *selection) note(shown int, total int64, one, many string) string {
	all := words.Count(total, one, many)
	if sel.filtered() {
		all = words.Count(total, "matching "+one, "matching "+many)
	}
	if h := sel.solution.Horizon(); h != nil && h.Searched {
		all += ", of the start and its moves alone"
	} else if h != nil {
		all += " within the horizon"
	}
	if sel.solution.Settings().Symmetry {
		all += ", for one position of each class under symmetry"
	}
	if int64(shown) < total {
		return fmt.Sprintf("The table is cut: these are the first %s of %s. As CSV or JSON, or with a higher limit, it is whole.", words.Number(shown), all)
	}
	return all + "."
}

func firstRows[R any](rows iter.Seq2[R, error], limit int) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		n := 0
		for row, err := range rows {
			if n++; !yield(row, err) || n == limit {
				return
			}
		}
	}
}

type islandRecord struct {
	ID string `json:"id"`
	outcome
	Best  *string  `json:"best"`
	Depth *int     `json:"depth"`
	Moves *int     `json:"moves"`
	Z     *int     `json:"z"`
	Score *float64 `json:"score"`
}

const islandHeader = "id," + outcomeHeader + ",best,depth,moves,z,score"

func (r islandRecord) cells() []string {
	return slices.Concat([]string{r.ID}, r.outcome.cells(), []string{optional(r.Best, orDash), optional(r.Depth, strconv.Itoa),
		optional(r.Moves, strconv.Itoa), optional(r.Z, strconv.Itoa), optional(r.Score, words.Decimal)}, r.lastCells())
}

func islandRecordOf(at island) (islandRecord, error) {
	moves, err := at.Moves()
	if err != nil {
		return islandRecord{}, err
	}
	r := islandRecord{ID: at.ID(), outcome: outcomeOf(at)}
	if !at.OnFrontier() {
		r.Moves = new(len(moves))
	}
	if depth := at.Depth(); depth >= 0 {
		r.Depth = &depth
	}
	if len(moves) > 0 {
		r.Best = new(moves[0].Name())
	}
	if at.Verdict.Result == games.Draw {
		r.Z = &at.Label.Index
	}
	r.Score, err = scoreOf(at)
	return r, err
}

func islandRecords(islands iter.Seq2[island, error]) iter.Seq2[islandRecord, error] {
	return func(yield func(islandRecord, error) bool) {
		for at, err := range islands {
			var r islandRecord
			if err == nil {
				r, err = islandRecordOf(at)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// movesOf lists the moves from each island in turn. An error ends the list.
func movesOf(islands iter.Seq2[island, error]) iter.Seq2[move, error] {
	return func(yield func(move, error) bool) {
		for at, err := range islands {
			var moves []move
			if err == nil {
				moves, err = at.Moves()
			}
			if err != nil {
				yield(move{}, err)
				return
			}
			for _, m := range moves {
				if !yield(m, nil) {
					return
				}
			}
		}
	}
}

type bridgeRecord struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Move  string `json:"move"`
	Label string `json:"label"`
	Again bool   `json:"again"`
	Best  bool   `json:"best"`
}

const bridgeHeader = "from,to,move,label,again,best"

func (r bridgeRecord) cells() []string {
	return []string{r.From, r.To, r.Move, r.Label, strconv.FormatBool(r.Again), strconv.FormatBool(r.Best)}
}

func bridgeRecords(islands iter.Seq2[island, error]) iter.Seq2[bridgeRecord, error] {
	return func(yield func(bridgeRecord, error) bool) {
		for m, err := range movesOf(islands) {
			if !yield(bridgeRecord{m.From().ID(), m.To.ID(), m.Name(), m.To.Label.String(), m.Again, m.Best}, err) {
				return
			}
		}
	}
}
