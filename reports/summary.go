package reports

import (
	"fmt"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/dataset"
	"github.com/crab/crab/reports/internal/phrase"
	"github.com/crab/crab/reports/internal/query"
)

// Summary shows the verdict, every move from the start, the best line and the
// totals. It can also be written as JSON, and its moves as CSV.
func Summary(solved Solved) (_ *Document, err error) {
	defer adapter.Catch(&err)
	s := solved.Untyped()
	o, err := openingOf(s)
	if err != nil {
		return nil, err
	}
	lead := []doc.Block{o.verdict}
	if h := s.Horizon(); h != nil {
		lead = append(lead, note("%s", horizonNotice(h)))
	}
	name := s.Description().Title
	d := newDocument(name, lead...)
	if len(o.Moves) > 0 {
		d.add("", "Moves, best first", o.table)
		d.add("", "Best line", lineInWords(o.Line))
	}
	var checked int64
	if a, ok := solved.(*analysis.Analysis); ok {
		name, checked = a.Name, a.Checked
	}
	d.add("", "Totals", totalsBlocks(s, checked)...)
	d.content.Records = dataset.Summary(name, s, o.Opening, checked)
	d.content.Cell = summaryInCell(d.model, s, o)
	return d, nil
}

// opening is the start, with its verdict and the table of its moves.
type opening struct {
	query.Opening
	verdict doc.Verdict
	table   doc.Table
}

func openingOf(s *solution) (o opening, err error) {
	if o.Opening, err = query.OpeningOf(s); err != nil {
		return o, err
	}
	if o.Start == nil {
		o.verdict.Headline = phrase.Starts(s.Totals())
		o.verdict.Reasons = []string{
			"This game has many starts and no usual one. Name a position to see its moves and its best line.",
		}
		return o, nil
	}
	if o.table, err = movesTable(o.Moves); err != nil {
		return o, err
	}
	o.verdict, err = verdictOf(*o.Start, o.Moves)
	return o, err
}

// horizonNotice says what kind of analysis follows.
func horizonNotice(h *dst.Horizon) string {
	if h.Whole {
		return "This analysis looks " + words.Plies(h.Depth) +
			" ahead. That covers the whole game, so every label is exact."
	}
	return "This analysis looks only " + words.Plies(h.Depth) + " ahead. " + plyNote +
		" A position that it does not settle is marked unknown. Every other result is proved."
}

// kindNames head the counts of islands.
type kindNames struct{ p, g, t, unknown string }

func kindNamesFor(settings dst.Settings) kindNames {
	if isPlain(settings) {
		return kindNames{"Won", "Lost", "Drawn", "Unsettled"}
	}
	return kindNames{"P", "G", "T", "T?"}
}

// totalsBlocks takes [analysis.Analysis.Checked].
func totalsBlocks(s *solution, checked int64) []doc.Block {
	totals := s.Totals()
	if h := s.Horizon(); h != nil {
		return []doc.Block{horizonTotals(totals, h, s.Settings())}
	}
	size := words.Number(totals.Islands) + " (positions, each with its player to move)"
	if query.HasClasses(s.Settings()) {
		size = fmt.Sprintf("%s classes %s, of %s positions; the counts below are of classes",
			words.Number(totals.Islands), phrase.Folds(s.Settings()), words.Number(totals.Positions))
	}
	if totals.WithImages && s.Settings().FoldColours {
		size += "; the positions include those that the start's images and its twin reach"
	} else if totals.WithImages {
		size += "; this includes those that the start's mirror images reach"
	}
	facts := doc.Facts{fact("Islands", size)}
	if totals.Bridges >= 0 {
		facts = append(facts, fact("Bridges", words.Number(totals.Bridges)+" (moves between them)"))
	}
	names := kindNamesFor(s.Settings())
	counted := func(n int64, meaning string) string {
		return fmt.Sprintf("%s (%s): %s", words.Number(n), words.Percent(float64(n)/float64(totals.Islands)), meaning)
	}
	facts = append(facts,
		fact(names.p, counted(totals.Counts.P, "the player to move wins")),
		fact(names.g, counted(totals.Counts.G, "the player to move loses")),
		fact(names.t, counted(totals.Counts.T, "a draw")),
		fact("Solver", "the DST, on its "+s.Effort().Engine+" path"))
	if checked > 0 {
		facts = append(facts, fact("Checked", auditExtent(s, checked)))
	}
	if !totals.ManyStarts {
		return []doc.Block{facts}
	}
	starts := newTable("Starts", "The mover wins (P)#", "The mover loses (G)#", "Drawn (T)#")
	if isPlain(s.Settings()) {
		starts = newTable("Starts", "The mover wins#", "The mover loses#", "Drawn#")
	}
	for player, c := range totals.Starts {
		mover := words.Player(games.Player(player)) + " to move"
		starts.Rows = append(starts.Rows, textCells(mover, words.Number(c.P), words.Number(c.G), words.Number(c.T)))
	}
	return []doc.Block{facts, starts}
}

func auditExtent(s *solution, checked int64) string {
	what := "the game's symmetry"
	if s.Effort().Engine == dst.Tuned.String() {
		what = "the game's index"
	}
	if checked == s.Totals().Islands {
		return what + ", at every island"
	}
	return fmt.Sprintf("%s, at a seeded sample of %s islands; crab verify checks them all", what, words.Number(checked))
}

func horizonTotals(totals dst.Totals, h *dst.Horizon, settings dst.Settings) doc.Facts {
	names := kindNamesFor(settings)
	facts := doc.Facts{fact("Horizon", words.Plies(h.Depth))}
	method := "the DST, by a search for each label that is shown"
	if !h.Searched {
		method = "the DST, over every island within the horizon"
		if h.Whole {
			facts[0].Value += ", which covers the whole game"
		}
		facts = append(facts,
			fact("Islands", words.Number(totals.Islands)+" within the horizon"),
			fact(names.p, words.Number(totals.Counts.P)+" (the player to move wins)"),
			fact(names.g, words.Number(totals.Counts.G)+" (the player to move loses)"),
			fact(names.t, words.Number(totals.Counts.T)+" (proved to be drawn)"),
			fact(names.unknown, words.Number(h.Assumed)+" (unknown)"))
	}
	return append(facts, fact("Seed", fmt.Sprint(h.Seed, " (it breaks ties)")), fact("Solver", method))
}
