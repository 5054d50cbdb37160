package reports

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/doc"
	"github.com/crab/crab/internal/play"
	"github.com/crab/crab/internal/words"
	"github.com/crab/crab/reports/internal/balance"
	"github.com/crab/crab/reports/internal/chart"
)

// Compare sets solved games side by side, in one table and one chart. Of the
// sections it heeds "findings" (the chart), "balance", "check" and "guide". It
// can also be written as JSON or CSV.
func Compare(ctx context.Context, solved []*analysis.Analysis, opts Options) (*Document, error) {
	return CompareEach(ctx, listed(solved), opts)
}

// CompareEach is Compare for games that are solved as they are needed, so that
// only one is in memory at a time.
func CompareEach(ctx context.Context, solved iter.Seq2[*analysis.Analysis, error], opts Options) (d *Document, err error) {
	defer play.Catch(&err)
	if d, err = opts.document("A comparison of games", "reports.Compare, from Go"); err != nil {
		return nil, err
	}
	var rows []comparedGame
	var settings dst.Settings
	for a, err := range solved {
		if err == nil {
			err = needWhole(a.Solution, "a comparison")
		}
		if err != nil {
			return nil, err
		}
		row, err := compareOne(ctx, a, opts)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.Name, err)
		}
		if rows, settings = append(rows, row), a.Settings(); row.check != nil && (d.check == nil || worse(row.check.Status(), d.check.Status())) {
			d.check = row.check
		}
	}
	if len(rows) == 0 {
		return nil, errors.New("there is no game to compare")
	}
	d.model.Subtitle = comparisonInWords(rows)
	d.model.Sections = []doc.Section{untitled(comparisonTable(rows, settings))}
	if opts.wants("findings") {
		d.model.Sections = append(d.model.Sections, untitled(comparisonChart(rows)))
	}
	if opts.wants("guide") {
		d.model.Sections = append(d.model.Sections, doc.Section{ID: "guide", Title: "How to read G, P and T", Blocks: guideBlocks(settings, nil)})
	}
	offerRecords(d, "game,label,result,plies,islands,G,P,T,longest_win,openings,good_openings,random_white,random_black,random_tie,check", listed(rows))
	return d, nil
}

func (o Options) wants(section string) bool {
	return len(o.Sections) == 0 || slices.Contains(o.Sections, section)
}

func worse(a, b crosscheck.Status) bool {
	return a == crosscheck.Disagree && b != a || a == crosscheck.Incomplete && b == crosscheck.Agree
}

type comparedGame struct {
	Game         string     `json:"game"`
	Label        *string    `json:"label"`
	Result       string     `json:"result"`
	Plies        *int       `json:"plies"`
	Islands      int64      `json:"islands"`
	Counts       dst.Counts `json:"counts"`
	LongestWin   int        `json:"longest_win"`
	Openings     int        `json:"openings"`
	GoodOpenings int        `json:"good_openings"`
	RandomWhite  *float64   `json:"random_white"`
	RandomBlack  *float64   `json:"random_black"`
	RandomTie    *float64   `json:"random_tie"`
	Check        string     `json:"check,omitempty"`

	verdict  dst.Verdict
	outcome  string
	lost     bool // by the player who opens, so that no opening is good
	byResult [4]int64
	games    int // played for the random figures; 0 if those are exact
	check    *crosscheck.Report
}

func (g comparedGame) cells() []string {
	return []string{g.Game, optional(g.Label, orDash), g.Result, optional(g.Plies, strconv.Itoa), decimal(g.Islands),
		decimal(g.Counts.G), decimal(g.Counts.P), decimal(g.Counts.T), strconv.Itoa(g.LongestWin), strconv.Itoa(g.Openings), strconv.Itoa(g.GoodOpenings),
		optional(g.RandomWhite, words.Decimal), optional(g.RandomBlack, words.Decimal), optional(g.RandomTie, words.Decimal), g.Check}
}

func compareOne(ctx context.Context, a *analysis.Analysis, opts Options) (g comparedGame, err error) {
	g = comparedGame{Game: a.Name, Islands: a.Totals().Islands, Counts: a.Totals().Counts, verdict: a.Verdict(), Result: resultName(a.Verdict().Result)}
	for at, err := range allIslands(ctx, a.Solution, "surveying islands") {
		if err != nil {
			return g, err
		}
		g.byResult[at.Verdict.Result]++
		g.LongestWin = max(g.LongestWin, at.Verdict.Plies)
	}
	o, err := openingOf(a.Solution)
	if err != nil {
		return g, err
	}
	if o.start != nil {
		start := outcomeOf(*o.start)
		g.Label, g.Plies, g.Openings, g.GoodOpenings, g.outcome = &start.Label, start.Plies, len(o.moves), keeping(o.moves), brief(g.verdict)
		g.lost = o.start.Label.Kind == dst.G && len(o.moves) > 0
	}
	if a.Totals().ManyStarts {
		g.outcome = startsVerdict(a.Totals()).Headline
	}
	if o.start != nil && opts.wants("balance") {
		random, err := balance.New(a.Solution, *o.start).Play(ctx, matches[0].Match)
		if err != nil {
			return g, err
		}
		g.RandomWhite, g.RandomBlack, g.RandomTie = &random.Chances[games.WhiteWins], &random.Chances[games.BlackWins], &random.Chances[games.Draw]
		g.games = random.Games
	}
	if opts.wants("check") {
		if g.check, err = a.Check(ctx, opts.checkOptions(a)); err != nil {
			return g, err
		}
		g.Check = g.check.Status().String()
	}
	return g, nil
}

func comparisonInWords(rows []comparedGame) string {
	var results [4]int
	for _, g := range rows {
		results[g.verdict.Result]++
	}
	text := fmt.Sprintf("Of these %s, with best play White wins %d, Black wins %d, and %s drawn.",
		words.Count(len(rows), "game", "games"), results[games.WhiteWins], results[games.BlackWins], words.Count(results[games.Draw], "is", "are"))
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
		row := textCells(g.Game, optional(g.Label, orDash), g.outcome, words.Number(g.Islands), words.Number(g.LongestWin),
			fmt.Sprintf("%d of %d", g.GoodOpenings, g.Openings), optional(g.RandomWhite, words.Percent), optional(g.RandomBlack, words.Percent), g.Check)
		row[0].Code, row[1].Badge, row[1].Result, row[8].Strong = true, g.Label != nil, g.verdict.Result, g.Check != crosscheck.Agree.String()
		if g.check != nil && g.check.Sampled() {
			row[8].Text += " (sample of " + words.Number(g.check.Positions) + ")"
		}
		if g.Label == nil {
			row[5].Text = ""
		} else if g.lost {
			row[5].Text = "all lose"
		}
		t.Rows, fewest = append(t.Rows, row), min(fewest, cmp.Or(g.games, math.MaxInt))
	}
	if slices.ContainsFunc(rows, func(g comparedGame) bool { return g.RandomWhite != nil }) {
		t.Note += " Random gives each side's wins when both move at random. " + precision(fewest)
	}
	return dropEmptyColumns(t)
}

func comparisonChart(rows []comparedGame) doc.Figure {
	c := chart.Chart{Title: "The share of each game's islands, by outcome", Shares: true}
	var notes []string
	for _, g := range rows {
		c.Categories, notes = append(c.Categories, g.Game), append(notes, words.Number(g.Islands))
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
