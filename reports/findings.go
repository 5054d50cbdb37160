package reports

import (
	"context"
	"fmt"

	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/chart"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

// Findings shows charts of the outcomes, the longest wins, the deepest traps and
// the positions with only one good move.
func Findings(ctx context.Context, solved Solved) (_ *Document, err error) {
	defer adapter.Catch(&err)
	v, err := surveyOf(ctx, solved.Untyped(), false)
	if err != nil {
		return nil, err
	}
	return newDocument("", untitled(v.blocks(solved.Untyped())...)), nil
}

func (v *survey) blocks(s *solution) (blocks []doc.Block) {
	unit := "Islands"
	if s.Settings().Symmetry {
		unit = "Classes of islands"
	}
	if !v.noDepths {
		blocks = append(blocks, v.byDepth.figure(unit+" by outcome, at each ply", "Plies from the start", true,
			games.WhiteWins, games.Draw, games.BlackWins))
	}
	if len(v.byDistance.bins) > 0 {
		blocks = append(blocks, v.byDistance.figure(unit+" that are won, by distance", "Plies to the end, with best play", false,
			games.WhiteWins, games.BlackWins))
	}
	blocks = append(blocks, v.longestWins.blocks("The longest wins", "", func(l leader) string { return meaning(l.island) })...)
	if v.examined < v.unfinished {
		blocks = append(blocks, doc.Paragraph{Note: true, Text: fmt.Sprintf("What follows is from a seeded sample of %s of the %s unfinished islands.",
			words.Number(v.examined), words.Number(v.unfinished))})
	}
	blocks = append(blocks, v.traps.blocks("The deepest traps", "These are draws in which a mistake takes longest to be punished.", func(l leader) string {
		return fmt.Sprintf("%s to move; %s loses in %s", words.Player(l.Mover), l.move.Name(), words.Plies(l.move.To.Verdict.Plies+1))
	})...)
	blocks = append(blocks, v.highestZ.blocks("The highest Z", "These are the draws with the most ways, and the deepest, to go wrong.", func(l leader) string {
		return fmt.Sprintf("Z = %s; %s holds with %s", words.Decimal(l.value), words.Player(l.Mover), l.move.Name())
	})...)
	narrow := fmt.Sprintf("Of the %s where the player to move has a choice and is not lost, %s (%s) leave just one move that keeps the outcome.",
		words.Count(v.choices, "island", "islands"), words.Number(v.narrow), words.Percent(float64(v.narrow)/float64(max(v.choices, 1))))
	return append(blocks, v.narrowest.blocks("Only one good move", narrow, func(l leader) string {
		verb := "wins"
		if l.Verdict.Result == games.Draw {
			verb = "draws"
		}
		return fmt.Sprintf("of %s's %d moves, only %s %s", words.Player(l.Mover), int(l.value), l.move.Name(), verb)
	})...)
}

func (l leaders) blocks(heading, introduction string, caption func(leader) string) []doc.Block {
	if len(l) == 0 {
		return nil
	}
	var boards doc.Boards
	for _, leader := range l {
		board := boardOf(leader.island)
		board.Title, board.Caption = leader.ID(), caption(leader)
		boards = append(boards, board)
	}
	if introduction == "" {
		return []doc.Block{doc.Heading{Text: heading}, boards}
	}
	return []doc.Block{doc.Heading{Text: heading}, doc.Paragraph{Text: introduction}, boards}
}

func outcomeSeries(result games.Result) chart.Series {
	fill, _ := drawing.Outcome(result)
	return chart.Series{Name: outcomeName(result), Color: fill}
}

func (h histogram) figure(title, axis string, shares bool, results ...games.Result) doc.Figure {
	c, twin := chart.Chart{Title: title, Shares: shares}, doc.Table{Columns: columns(axis + "#")}
	for _, result := range results {
		c.Series, twin.Columns = append(c.Series, outcomeSeries(result)), append(twin.Columns, columns(words.Capital(outcomeName(result))+"#")...)
	}
	for i, bin := range h.bins {
		name := words.Number(i << h.shift)
		if c.Categories = append(c.Categories, name); h.shift > 0 {
			name += " to " + words.Number((i+1)<<h.shift-1)
		}
		row := textCells(name)
		for k, result := range results {
			c.Series[k].Values, row = append(c.Series[k].Values, float64(bin[result])), append(row, doc.Cell{Text: words.Number(bin[result])})
		}
		twin.Rows = append(twin.Rows, row)
	}
	if h.shift > 0 {
		axis += fmt.Sprintf(" (%s to a bar)", words.Number(1<<h.shift))
	}
	return doc.Figure{Drawing: c.Columns(axis), Twin: twin}
}

// effortFigure sets the solvers' nodes side by side. The table above it is its twin.
func effortFigure(report *crosscheck.Report, timings bool) doc.Figure {
	c := chart.Chart{Title: "Nodes visited by each solver", Series: []chart.Series{{Color: drawing.Rule}}}
	var notes []string
	for _, row := range report.Solvers {
		note := words.Number(row.Nodes)
		if timings {
			note += " in " + words.Duration(row.Time)
		}
		if row.Stopped != "" {
			note += ", and stopped"
		}
		c.Categories, c.Series[0].Values, notes = append(c.Categories, row.Name), append(c.Series[0].Values, float64(row.Nodes)), append(notes, note)
	}
	return doc.Figure{Drawing: c.Bars(notes)}
}
