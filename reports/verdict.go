package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

const plyNote = "A ply is one move by one player."

// verdictOf says who wins from an island, and why, to someone who has never
// heard of the DST.
func verdictOf(at island, moves []move) (doc.Verdict, error) {
	board := boardOf(at)
	board.Caption = words.Capital(meaning(at)) + "."
	v := doc.Verdict{Headline: words.Capital(at.Verdict.String()), Result: at.Verdict.Result, Board: &board}
	if at.Label.Assumed {
		return unsettledVerdict(v, at, moves), nil
	}
	if len(moves) == 0 {
		board.Caption = "The game is over."
		return v, nil
	}
	replies, err := moves[0].To.Moves()
	if err != nil {
		return v, err
	}
	switch moves[0].Value.Kind {
	case dst.G:
		v.Reasons = []string{whyWon(at, moves, replies), plyNote}
	case dst.P:
		v.Reasons = []string{whyLost(at, moves, replies), plyNote}
	default:
		v.Headline, v.Reasons = "A draw: neither side can force a win", whyDrawn(at, moves, replies)
	}
	return v, nil
}

// meaning is an island's label in words, without the label.
func meaning(at island) string {
	_, text, _ := strings.Cut(at.String(), ": ")
	return text
}

func unsettled(m move) bool { return m.Value.Assumed }

func namesOf(moves []move, kind dst.Kind) (names []string) {
	for _, m := range moves {
		if m.Value.Kind == kind {
			names = append(names, m.Name())
		}
	}
	return names
}

// share says how many of a player's moves do something: "3 of White's 9 moves win".
func share(n int, player games.Player, moves []move, noun, nouns, verb, verbs string) string {
	whose := words.Player(player) + "'s"
	switch {
	case len(moves) == 1:
		return fmt.Sprintf("%s only %s %s", whose, noun, verbs)
	case n == 2 && len(moves) == 2:
		return fmt.Sprintf("both of %s %s %s", whose, nouns, verb)
	case n == len(moves):
		return fmt.Sprintf("all %s of %s %s %s", words.Number(n), whose, nouns, verb)
	case n == 1:
		return fmt.Sprintf("only 1 of %s %s %s %s", whose, words.Number(len(moves)), nouns, verbs)
	}
	return fmt.Sprintf("%s of %s %s %s %s", words.Number(n), whose, words.Number(len(moves)), nouns, verb)
}

func whyWon(at island, moves, replies []move) string {
	best, wins := moves[0], namesOf(moves, dst.G)
	why := words.Capital(share(len(wins), at.Mover, moves, "move", "moves", "win", "wins"))
	switch {
	case len(wins) > 1 && at.Verdict.Rough, slices.ContainsFunc(moves, unsettled):
		why = fmt.Sprintf("%s wins with %s. ", words.Player(at.Mover), best.Name())
		if !at.Verdict.Rough {
			why += "No move wins sooner. "
		}
	case len(wins) == 1:
		why += ": " + best.Name() + ". "
	default:
		why += ", and none sooner than " + best.Name() + ". "
	}
	switch {
	case len(replies) == 0:
		return why + "It ends the game."
	case best.Again:
		return why + fmt.Sprintf("%s then moves again, and goes on with %s.", words.Player(at.Mover), replies[0].Name())
	}
	return why + "After it, " + share(len(replies), best.To.Mover, replies, "reply", "replies", "lose", "loses") + "."
}

func whyLost(at island, moves, replies []move) string {
	best, winner := moves[0], words.Player(at.Mover.Opponent())
	why := words.Capital(share(len(moves), at.Mover, moves, "move", "moves", "lose", "loses"))
	switch {
	case len(moves) == 1:
		why += ": " + best.Name() + ". "
	case at.Verdict.Rough:
		why += ", and " + best.Name() + " seems to hold out longest. "
	default:
		why += ", and none holds out longer than " + best.Name() + ". "
	}
	switch {
	case len(replies) == 0:
		return why + "It ends the game in " + winner + "'s favour."
	case best.Again:
		return why + words.Player(at.Mover) + " then moves again, but every way on loses."
	}
	return why + fmt.Sprintf("%s answers %s, and wins whatever follows.", winner, replies[0].Name())
}

func whyDrawn(at island, moves, replies []move) []string {
	best, losing := moves[0], namesOf(moves, dst.P)
	why := fmt.Sprintf("%s has no winning move. %s", words.Player(at.Mover),
		words.Capital(share(len(moves)-len(losing), at.Mover, moves, "move", "moves", "keep the draw", "keeps the draw")))
	if slices.ContainsFunc(moves, unsettled) {
		why = fmt.Sprintf("%s has no winning move, and keeps the draw with %s", words.Player(at.Mover), best.Name())
	}
	if len(losing) > 0 {
		why += "; " + words.List(losing, 4) + " would lose"
	}
	why += "."
	if safe := namesOf(replies, dst.T); len(safe) > 0 && !best.Again && !slices.ContainsFunc(replies, unsettled) {
		why += fmt.Sprintf(" After %s, %s", best.Name(), share(len(safe), best.To.Mover, replies, "reply", "replies", "keep it", "keeps it"))
		if len(safe) < len(replies) {
			why += " (" + words.List(safe, 4) + ")"
		}
		why += "."
	}
	if at.Verdict.Rough {
		return []string{why}
	}
	if at.Verdict.Endless {
		return []string{why, "Unless someone makes a mistake, the game never ends."}
	}
	return []string{why, "Without a mistake on either side, the game can be played out to a tie."}
}

// startsVerdict is the verdict of a game that has no usual start.
func startsVerdict(totals dst.Totals) doc.Verdict {
	white, black := totals.Starts[games.White], totals.Starts[games.Black]
	return doc.Verdict{
		Headline: fmt.Sprintf("White wins from %s, Black from %s, and %s drawn",
			words.Count(white.P+black.G, "start", "starts"), words.Number(white.G+black.P), words.Count(white.T+black.T, "is", "are")),
		Reasons: []string{"This game has many starts and no usual one. Name a position to see its moves and its best line."},
	}
}

func pictureOf(at island) *games.Picture {
	if picture, ok := at.Picture(); ok {
		return &picture
	}
	return nil
}

func boardOf(at island) doc.Board {
	return doc.Board{
		Position: at.Name(), Picture: pictureOf(at), Key: at.ID(),
		Label: at.Label.String(), Result: at.Verdict.Result, Caption: brief(at.Verdict),
	}
}

// brief is a verdict for a cell or a caption.
func brief(v dst.Verdict) string {
	switch {
	case v.Result != games.Draw:
		return v.String()
	case v.Over:
		return "tie, game over"
	case v.Rough:
		return "draw"
	case v.Endless:
		return "draw, endless"
	}
	return "draw, can tie"
}

func labelCell(at island) doc.Cell {
	return doc.Cell{Text: at.Label.String(), Badge: true, Result: at.Verdict.Result}
}

func textCells(texts ...string) []doc.Cell {
	cells := make([]doc.Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// columns reads titles. One that ends in # is of numbers, and one that ends in
// * is of pictures.
func columns(titles ...string) []doc.Column {
	list := make([]doc.Column, len(titles))
	for i, title := range titles {
		list[i].Title, list[i].Numeric = strings.CutSuffix(title, "#")
		list[i].Title, list[i].Pictures = strings.CutSuffix(list[i].Title, "*")
	}
	return list
}

// dropEmptyColumns removes the columns that say nothing in any row.
func dropEmptyColumns(t doc.Table) doc.Table {
	for i := len(t.Columns) - 1; i >= 0; i-- {
		empty := true
		for _, row := range t.Rows {
			empty = empty && row[i].Text == "" && row[i].Picture == nil
		}
		if !empty {
			continue
		}
		t.Columns = append(t.Columns[:i:i], t.Columns[i+1:]...)
		for r, row := range t.Rows {
			t.Rows[r] = append(row[:i], row[i+1:]...)
		}
	}
	return t
}
