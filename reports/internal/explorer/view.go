package explorer

import (
	"fmt"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/reports/internal/phrase"
	"github.com/crab/crab/reports/internal/query"
	"github.com/crab/crab/reports/internal/search"
)

// View is one position, as a server sends it to templates/sources.js.
type View struct {
	// Pack holds the position alone, so all its moves leave it.
	Pack *pack `json:"pack"`
	// Moves has the name by which to ask for the position after each.
	Moves []string `json:"moves"`
	// Note says what a search has proved. Open reports that a longer one might prove more.
	Note string `json:"note"`
	Open bool   `json:"open"`
}

// ViewOfIsland shows an island of a solution that has no horizon.
func ViewOfIsland(s *solution, at island) (*View, error) {
	moves, err := at.Moves()
	if err != nil {
		return nil, err
	}
	own, err := scoredValueOf(at)
	if err != nil {
		return nil, err
	}
	rated := make([]ratedMove, len(moves))
	for i, m := range moves {
		rated[i] = ratedMove{move: m, rating: phrase.Rating(m)}
		if rated[i].to, err = scoredValueOf(m.To); err != nil {
			return nil, err
		}
	}
	return newView(newPack(s.Description(), s.Settings()), at, own, rated), nil
}

// ViewOfStudy shows what a search has found.
func ViewOfStudy(about games.Description, labels dst.LabelStyle, study *search.Study) *View {
	found := func(f search.Finding, mover games.Player) value {
		return value{label: f.Label, verdict: f.Verdict, mover: mover, unmeasured: f.Unmeasured}
	}
	rated := make([]ratedMove, len(study.Moves))
	for i, m := range study.Moves {
		rated[i] = ratedMove{move: m.Move, to: found(m.Finding, m.Move.To.Mover)}
		if m.Best {
			rated[i].rating = phrase.Best
		}
	}
	v := newView(newPack(about, dst.Settings{Labels: labels}), study.At, found(study.Finding, study.At.Mover), rated)
	v.Pack.IDs[0] = "" // only a solution numbers its islands
	v.Note, v.Open = noteOn(study), study.Unknown() > 0 || lacksDistances(study)
	return v
}

type ratedMove struct {
	move   move
	to     value
	rating string
}

func newView(p *pack, at island, own value, rated []ratedMove) *View {
	v := &View{Pack: p, Moves: make([]string, len(rated))}
	moves, exits := make([]move, len(rated)), make([]packedMove, len(rated))
	for i, m := range rated {
		moves[i] = m.move
		v.Moves[i] = words.Visible(m.move.Name())
		exits[i] = p.newMove(m.move, m.rating)
		exits[i].beyond = p.beyond(m.to)
	}
	p.addsCaptions = query.NamedFromPicture(moves)
	p.addIsland(at, own)
	p.setMoves(0, exits)
	p.finish()
	return v
}

func lacksDistances(study *search.Study) bool {
	return slices.ContainsFunc(study.Moves, search.Move.LacksDistance)
}

// noteOn says what is proved, and how.
func noteOn(study *search.Study) string {
	all, unknown := len(study.Moves), study.Unknown()
	if all == 0 {
		return ""
	}
	note := "The search looked " + words.Plies(study.Depth) + " ahead"
	if lacksDistances(study) {
		note += ", and then found proofs that give no distance"
	}
	switch unknown {
	case 0:
		return note + ". The result of every move is proved."
	case all:
		return note + ". No move's result is proved: either side may yet win."
	}
	return fmt.Sprintf("%s. Of %s, %s proved and %s unknown.", note, words.Count(all, "move", "moves"),
		words.Count(all-unknown, "is", "are"), words.Count(unknown, "is", "are"))
}
