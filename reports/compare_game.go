package reports

import (
	"context"
	"fmt"
	"strconv"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/reports/internal/balance"
)

// comparedGame is a row of a comparison. What is not known is nil.
type comparedGame struct {
	Game         string      `json:"game"`
	Label        *string     `json:"label"`
	Result       string      `json:"result"`
	Plies        *int        `json:"plies"`
	Islands      *int64      `json:"islands"`
	Counts       *dst.Counts `json:"counts"`
	LongestWin   *int        `json:"longest_win"`
	Openings     *int        `json:"openings"`
	GoodOpenings *int        `json:"good_openings"`
	RandomWhite  *float64    `json:"random_white"`
	RandomBlack  *float64    `json:"random_black"`
	RandomTie    *float64    `json:"random_tie"`
	Check        string      `json:"check,omitempty"`
	// RandomGames is how many were played, if the random figures are estimates.
	RandomEstimated *bool  `json:"random_estimated"`
	RandomGames     *int   `json:"random_games"`
	CheckSampled    *bool  `json:"check_sampled"`
	Stopped         string `json:"stopped,omitempty"`

	verdict  dst.Verdict
	outcome  string
	lost     bool // by the player who opens, so that no opening is good
	byResult [4]int64
	check    *crosscheck.Report
}

const comparisonHeader = "game,label,result,plies,islands,G,P,T,longest_win,openings,good_openings," +
	"random_white,random_black,random_tie,check,random_estimated,random_games,check_sampled,stopped"

func (g comparedGame) cells() []string {
	counts := make([]string, 3)
	if c := g.Counts; c != nil {
		counts = []string{decimal(c.G), decimal(c.P), decimal(c.T)}
	}
	return []string{
		g.Game, optional(g.Label, orDash), g.Result, optional(g.Plies, strconv.Itoa), optional(g.Islands, decimal),
		counts[0], counts[1], counts[2],
		optional(g.LongestWin, strconv.Itoa),
		optional(g.Openings, strconv.Itoa), optional(g.GoodOpenings, strconv.Itoa),
		optional(g.RandomWhite, words.Decimal), optional(g.RandomBlack, words.Decimal),
		optional(g.RandomTie, words.Decimal),
		g.Check, optional(g.RandomEstimated, strconv.FormatBool), optional(g.RandomGames, strconv.Itoa),
		optional(g.CheckSampled, strconv.FormatBool), g.Stopped,
	}
}

func (g comparedGame) isSolved() bool { return g.Islands != nil }

func (g comparedGame) isSurveyed() bool { return g.LongestWin != nil }

// measure fills in the row, the cheapest figures first, as far as the limits allow.
func (g *comparedGame) measure(ctx context.Context, a *analysis.Analysis, opts Options) error {
	if err := needWhole(a.Solution, "a comparison"); err != nil {
		return err
	}
	o, err := openingOf(a.Solution)
	if err == nil {
		g.noteOpening(a, o)
		err = g.survey(ctx, a)
	}
	if err == nil && o.start != nil && opts.wants("balance") {
		err = g.playAtRandom(ctx, a, *o.start)
	}
	if err == nil && opts.wants("check") {
		err = g.crossCheck(ctx, a, opts)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", a.Name, err)
	}
	return nil
}

func (g *comparedGame) noteOpening(a *analysis.Analysis, o opening) {
	totals := a.Totals()
	g.Islands, g.Counts = &totals.Islands, &totals.Counts
	g.verdict, g.Result = a.Verdict(), resultName(a.Verdict().Result)
	g.Openings, g.GoodOpenings = new(len(o.moves)), new(keeping(o.moves))
	if o.start != nil {
		start := outcomeOf(*o.start)
		g.Label, g.Plies, g.outcome = &start.Label, start.Plies, brief(g.verdict)
		g.lost = o.start.Label.Kind == dst.G && len(o.moves) > 0
	}
	if g.lost {
		*g.GoodOpenings = 0
	}
	if totals.ManyStarts {
		g.outcome = startsVerdict(totals).Headline
	}
}

func (g *comparedGame) survey(ctx context.Context, a *analysis.Analysis) error {
	longest := 0
	for at, err := range allIslands(ctx, a.Solution, "surveying islands") {
		if err != nil {
			return err
		}
		g.byResult[at.Verdict.Result]++
		longest = max(longest, at.Verdict.Plies)
	}
	g.LongestWin = &longest
	return nil
}

func (g *comparedGame) playAtRandom(ctx context.Context, a *analysis.Analysis, start island) error {
	random, err := balance.New(a.Solution, start).Play(ctx, matches[0].Match)
	if err != nil {
		return err
	}
	g.RandomWhite, g.RandomBlack = &random.Chances[games.WhiteWins], &random.Chances[games.BlackWins]
	g.RandomTie = &random.Chances[games.Draw]
	g.RandomEstimated = new(random.Games > 0)
	if random.Games > 0 {
		g.RandomGames = &random.Games
	}
	return nil
}

func (g *comparedGame) crossCheck(ctx context.Context, a *analysis.Analysis, opts Options) (err error) {
	if g.check, err = a.Check(ctx, opts.checkOptions(a)); err != nil {
		return err
	}
	g.Check, g.CheckSampled = g.check.Status().String(), new(g.check.Sampled())
	return nil
}
