package reports

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/balance"
)

// Balance shows what a game's designer wants to know: how it goes between
// imperfect players, how long it lasts, and how much choice it gives.
func Balance(ctx context.Context, solved Solved) (_ *Document, err error) {
	defer adapter.Catch(&err)
	s := solved.Untyped()
	o, err := openingOf(s)
	if err != nil {
		return nil, err
	}
	v, err := surveyOf(ctx, s, true)
	if err != nil {
		return nil, err
	}
	blocks, err := balanceBlocks(ctx, o, v)
	return newDocument("", untitled(blocks...)), err
}

var matches = []struct {
	name string
	balance.Match
}{
	{"Both at random", balance.Match{1, 1}},
	{"Both fallible", balance.Match{0.1, 0.1}},
	{"White perfect, Black at random", balance.Match{0, 1}},
	{"White at random, Black perfect", balance.Match{1, 0}},
}

func tenths(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) }

func balanceBlocks(ctx context.Context, o opening, v *survey) ([]doc.Block, error) {
	var facts doc.Facts
	if v.examined > 0 {
		branching := fmt.Sprintf("%s moves on average in an unfinished position, and at most %s", tenths(float64(v.moves)/float64(v.examined)), words.Number(v.mostMoves))
		if v.examined < v.unfinished {
			branching += ", in a sample of " + words.Number(v.examined)
		}
		facts = append(facts, doc.Fact{Name: "Branching", Value: branching})
	}
	if len(o.moves) == 0 {
		return []doc.Block{facts, doc.Paragraph{Note: true, Text: "The other figures need a start from which there is a move."}}, nil
	}
	openings := fmt.Sprintf("%s of %s keep the outcome (%s)", words.Number(keeping(o.moves)), words.Number(len(o.moves)),
		words.Percent(float64(keeping(o.moves))/float64(len(o.moves))))
	if o.start.Label.Kind == dst.G {
		openings += ", which is a loss"
	}
	facts = append(facts, doc.Fact{Name: "Opening moves", Value: openings}, doc.Fact{Name: "Length", Value: bestLength(o)})
	table, err := matchesTable(ctx, v.model)
	return []doc.Block{facts, table}, err
}

func bestLength(o opening) string {
	switch {
	case o.start.Label.Kind != dst.T:
		return words.Plies(o.start.Verdict.Plies) + " with best play"
	case o.line.End == dst.Finished:
		return words.Plies(len(o.line.Moves)) + " in the best line"
	case o.line.End == dst.Cut:
		return "more than " + words.Plies(len(o.line.Moves)) + " in the best line"
	}
	return "the best line never ends"
}

func matchesTable(ctx context.Context, model *balance.Model) (doc.Table, error) {
	t := doc.Table{Columns: columns("Players", "White wins#", "Black wins#", "Tie#", "Unfinished#", "Mean plies#")}
	fewest, unfinished := math.MaxInt, false
	for _, match := range matches {
		o, err := model.Play(ctx, match.Match)
		if err != nil {
			return t, err
		}
		if o.Games > 0 {
			fewest = min(fewest, o.Games)
		}
		plies := "–"
		if unfinished = unfinished || o.Chances[games.Ongoing] > 1e-6; o.Plies > 0 {
			plies = tenths(o.Plies)
		}
		t.Rows = append(t.Rows, textCells(match.name, words.Percent(o.Chances[games.WhiteWins]), words.Percent(o.Chances[games.BlackWins]),
			words.Percent(o.Chances[games.Draw]), words.Percent(o.Chances[games.Ongoing]), plies))
	}
	t.Note = "A perfect player picks evenly among the best moves, and a random one among all. A fallible player moves at random one time in ten. "
	if unfinished {
		t.Note += fmt.Sprintf("Unfinished is still going after %s; the mean is of the games that end. ", words.Plies(balance.Horizon))
	} else {
		for _, row := range t.Rows {
			row[4].Text = ""
		}
	}
	t.Note += precision(fewest)
	return dropEmptyColumns(t), nil
}

// precision says how far figures from so many games can be trusted; from math.MaxInt, wholly.
func precision(games int) string {
	if games == math.MaxInt {
		return "The figures are exact."
	}
	return fmt.Sprintf("The figures are estimates from at least %s seeded games, within %s points 19 times in 20.",
		words.Number(games), tenths(98/math.Sqrt(float64(games))))
}
