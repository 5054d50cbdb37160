package reports

import (
	"fmt"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

// wholeSections are those that a report under a horizon leaves out.
var wholeSections = []string{"findings", "balance", "check"}

// needWhole refuses a solution that has a horizon.
func needWhole(s *solution, what string) error {
	if h := s.Horizon(); h != nil {
		return fmt.Errorf("%s needs a whole solution, and this one looks only %s ahead", what, words.Plies(h.Depth))
	}
	return nil
}

// horizonNotice says what kind of analysis follows.
func horizonNotice(h *dst.Horizon) string {
	if h.Whole {
		return fmt.Sprintf("This analysis looks %s ahead. That covers the whole game, so every label is exact.", words.Plies(h.Depth))
	}
	return fmt.Sprintf("This analysis looks only %s ahead. T? marks a position that it does not settle: the result there is unknown. "+
		"Every other label is proved.", words.Plies(h.Depth))
}

// fitHorizon drops the sections that need a whole solution, and gives the notice that says so.
func (b *builder) fitHorizon(h *dst.Horizon) doc.Section {
	notice, asked := horizonNotice(h), len(b.Sections)
	b.Sections = slices.DeleteFunc(slices.Clone(b.Sections), func(id string) bool { return slices.Contains(wholeSections, id) })
	if len(b.Sections) < asked {
		notice += " A report with a limited horizon has no findings, balance or cross-check."
	}
	return untitled(doc.Paragraph{Alert: !h.Whole, Text: notice})
}

// unsettledVerdict words the verdict of an island that is T?.
func unsettledVerdict(v doc.Verdict, at island, moves []move) doc.Verdict {
	if at.OnFrontier() {
		v.Headline, v.Reasons = "Unknown: this position is on the horizon", []string{"No move from here was looked at."}
		return v
	}
	v.Headline = "Unknown: neither side can force a win within " + words.Plies(at.Horizon().Depth-at.Depth())
	losing, equals := namesOf(moves, dst.P), slices.IndexFunc(moves, func(m move) bool { return !m.Best })
	if equals < 0 {
		equals = len(moves)
	}
	why := fmt.Sprintf("%s's choice is %s", words.Player(at.Mover), moves[0].Name())
	switch {
	case len(moves) == 1:
		why += ", the only move."
	case len(losing) == len(moves)-1:
		why += ", the only move that is not proved to lose."
	case equals > 1:
		why += fmt.Sprintf(", picked by the seed from the %s moves with the highest Z.", words.Number(equals))
	default:
		why += ", which has the highest Z."
	}
	if len(losing) > 0 {
		why += " " + words.List(losing, 4) + " would lose."
	}
	v.Reasons = []string{why, "Z counts the replies and weighs those that lose. It is a guess, and no proof. " + plyNote}
	return v
}

// horizonRating rates a move that is not the best, if the horizon leaves its cost in doubt.
func horizonRating(m move) (rating string, inDoubt bool) {
	from := m.From()
	rough := from.Verdict.Rough || m.To.Verdict.Rough
	switch {
	case m.Value.Assumed && from.Label.Kind == dst.P:
		return "no win found", true
	case m.Value.Assumed:
		return "not settled", true
	case from.Label.Assumed && m.Value.Kind == dst.T:
		return "draws", true
	case from.Label.Assumed:
		return "loses", true
	case rough && m.Value.Kind == dst.G:
		return "also wins", true
	case rough && from.Label.Kind == dst.G:
		return "also loses", true
	}
	return "", false
}

// horizonTotals takes the place of the totals.
func horizonTotals(s *solution, h *dst.Horizon) []doc.Block {
	facts := doc.Facts{{Name: "Horizon", Value: words.Plies(h.Depth)}}
	method := "the DST, by a search for each label that is shown"
	if totals := s.Totals(); !h.Searched {
		method = "the DST, over every island within the horizon"
		if h.Whole {
			facts[0].Value += ", which covers the whole game"
		}
		facts = append(facts,
			doc.Fact{Name: "Islands", Value: words.Number(totals.Islands) + " within the horizon"},
			doc.Fact{Name: "P", Value: words.Number(totals.Counts.P) + " (the player to move wins)"},
			doc.Fact{Name: "G", Value: words.Number(totals.Counts.G) + " (the player to move loses)"},
			doc.Fact{Name: "T", Value: words.Number(totals.Counts.T) + " (proved to be drawn)"},
			doc.Fact{Name: "T?", Value: words.Number(h.Assumed) + " (unknown)"})
	}
	return []doc.Block{append(facts, doc.Fact{Name: "Seed", Value: fmt.Sprint(h.Seed, " (it breaks ties)")}, doc.Fact{Name: "Solver", Value: method})}
}

// horizonTableNote says which islands a table under a horizon has.
func horizonTableNote(h *dst.Horizon, shown int, total int64) string {
	switch {
	case h.Searched:
		return "Only the start and its moves are listed, since the islands within the horizon are too many."
	case int64(shown) < total:
		return fmt.Sprintf("The table is cut: these are the first %d of the %s islands within the horizon.", shown, words.Number(total))
	}
	return "These are the islands within the horizon."
}

// horizonGuide is what the guide adds under a horizon.
var horizonGuide = doc.Facts{
	{Name: "T?", Value: "Not settled within the horizon: either side may yet win. It ranks as a T, by its Z, which is 0 on the horizon itself."},
	{Name: "Within", Value: "The win is proved, but a faster one may lie beyond the horizon."},
}

// within is nil unless the island is under a horizon, and then tells whether its plies are only an upper bound.
func within(at island) *bool {
	if at.Horizon() == nil {
		return nil
	}
	return new(at.Verdict.Rough && at.Verdict.Result != games.Draw)
}
