package reports

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/chart"
	"github.com/crab/crab/internal/render/doc"
)

// Compare sets solved games side by side, in one table and one chart. Of the
// sections it heeds "findings" (the chart), "balance", "check" and "guide". It
// can also be written as JSON or CSV.
func Compare(ctx context.Context, solved []*analysis.Analysis, opts Options) (*Document, error) {
	return CompareEach(ctx, listed(solved), opts)
}

// CompareEach is Compare for games that are solved as they are needed, so that
// only one is in memory at a time.
//
// A game that reaches a limit is marked, and the others are still compared; see
// [Document.Stopped]. Yield such an error with an Analysis that has only its Name.
func CompareEach(ctx context.Context, solved iter.Seq2[*analysis.Analysis, error], opts Options) (d *Document, err error) {
	defer adapter.Catch(&err)
	if d, err = opts.document("A comparison of games", "reports.Compare, from Go"); err != nil {
		return nil, err
	}
	d.ctx = ctx
	var rows []comparedGame
	var settings dst.Settings
	for a, err := range solved {
		row := comparedGame{Game: fmt.Sprint("game ", len(rows)+1), Result: resultName(games.Ongoing)}
		if a != nil {
			row.Game = a.Name
		}
		if err == nil {
			settings = a.Settings()
			err = row.measure(ctx, a, opts)
		}
		if err := d.noteGame(&row, err); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	if !slices.ContainsFunc(rows, comparedGame.isSolved) {
		return nil, cmp.Or(d.stopped, errors.New("there is no game to compare"))
	}
	d.model.Subtitle = comparisonInWords(rows)
	d.model.Sections = []doc.Section{untitled(comparisonTable(rows, settings))}
	for _, row := range rows {
		if row.Stopped != "" {
			alert := doc.Paragraph{Alert: true, Text: fmt.Sprintf("%s is incomplete: %s.", row.Game, row.Stopped)}
			d.model.Sections[0].Blocks = append(d.model.Sections[0].Blocks, alert)
		}
	}
	if opts.wants("findings") && slices.ContainsFunc(rows, comparedGame.isSurveyed) {
		d.model.Sections = append(d.model.Sections, untitled(comparisonChart(rows)))
	}
	if opts.wants("guide") {
		guide := doc.Section{ID: "guide", Title: "How to read G, P and T", Blocks: guideBlocks(settings, nil)}
		d.model.Sections = append(d.model.Sections, guide)
	}
	offerRecords(d, comparisonHeader, listed(rows))
	return d, nil
}

// noteGame keeps the worst cross-check and the first limit. It returns any other failure.
func (d *Document) noteGame(g *comparedGame, failure error) error {
	if g.check != nil && (d.check == nil || worse(g.check.Status(), d.check.Status())) {
		d.check = g.check
	}
	if !errors.Is(failure, dst.ErrLimit) && !errors.Is(failure, context.DeadlineExceeded) {
		return failure
	}
	g.Stopped = limit.Cause(failure).Error()
	d.stopped = cmp.Or(d.stopped, failure)
	return nil
}

// Stopped is the first limit that left a game of a comparison incomplete, or nil.
func (d *Document) Stopped() error { return d.stopped }

func (o Options) wants(section string) bool {
	return len(o.Sections) == 0 || slices.Contains(o.Sections, section)
}

func worse(a, b crosscheck.Status) bool {
	return a == crosscheck.Disagree && b != a || a == crosscheck.Incomplete && b == crosscheck.Agree
}

func comparisonInWords(rows []comparedGame) string {
	var results [4]int
	unsolved := 0
	for _, g := range rows {
		if g.isSolved() {
			results[g.verdict.Result]++
		} else {
			unsolved++
		}
	}
	text := fmt.Sprintf("Of these %s, with best play White wins %d, Black wins %d, and %s drawn.",
		words.Count(len(rows), "game", "games"), results[games.WhiteWins], results[games.BlackWins], words.Count(results[games.Draw], "is", "are"))
	if unsolved > 0 {
		text += fmt.Sprintf(" %s not solved within the limits.", words.Count(unsolved, "was", "were"))
	}
	if results[games.Ongoing] > 0 {
		text += " The rest have no single start."
	}
	return text
}

func comparisonTable(rows []comparedGame, settings dst.Settings) doc.Table {
	t := doc.Table{Columns: columns("Game", "Label", "Outcome", "Islands#", "Longest win#", "Good openings#", "Random: White#", "Random: Black#", "Cross-check")}
	t.Note = "The longest win is in plies, from any island. A good opening keeps the outcome."
	if settings.Symmetry {
		t.Columns[3].Title = "Classes"
	}
	fewest := math.MaxInt
	for _, g := range rows {
		row := textCells(g.Game, optional(g.Label, orDash), cmp.Or(g.outcome, "not solved"),
			optional(g.Islands, words.Number), optional(g.LongestWin, words.Number), "",
			optional(g.RandomWhite, words.Percent), optional(g.RandomBlack, words.Percent), g.Check)
		row[0].Code, row[1].Badge, row[1].Result, row[8].Strong = true, g.Label != nil, g.verdict.Result, g.Check != crosscheck.Agree.String()
		if g.check != nil && g.check.Sampled() {
			row[8].Text += " (sample of " + words.Number(g.check.Positions) + ")"
		}
		if g.lost {
			row[5].Text = "all lose"
		} else if g.Label != nil {
			row[5].Text = fmt.Sprintf("%d of %d", *g.GoodOpenings, *g.Openings)
		}
		if g.RandomGames != nil {
			fewest = min(fewest, *g.RandomGames)
		}
		t.Rows = append(t.Rows, row)
	}
	if slices.ContainsFunc(rows, func(g comparedGame) bool { return g.RandomWhite != nil }) {
		t.Note += " Random gives each side's wins when both move at random. " + precision(fewest)
	}
	return dropEmptyColumns(t)
}

func comparisonChart(rows []comparedGame) doc.Figure {
	c := chart.Chart{Title: "The share of each game's islands, by outcome", Shares: true}
	var notes []string
	rows = slices.DeleteFunc(slices.Clone(rows), func(g comparedGame) bool { return !g.isSurveyed() })
	for _, g := range rows {
		c.Categories, notes = append(c.Categories, g.Game), append(notes, words.Number(*g.Islands))
	}
	for _, result := range []games.Result{games.WhiteWins, games.Draw, games.BlackWins} {
		series := outcomeSeries(result)
		for _, g := range rows {
			series.Values = append(series.Values, float64(g.byResult[result]))
		}
		c.Series = append(c.Series, series)
	}
	return doc.Figure{Drawing: c.Bars(notes)}
}
