package reports

import (
	"fmt"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/dataset"
	"github.com/crab/crab/reports/internal/phrase"
)

// Proof shows the outcome of one position, a move that keeps it, and what the
// search cost. It can also be written as JSON, or as one row of CSV.
func Proof(proof *analysis.Proof) (*Document, error) {
	d := newDocument(proof.Name, proofVerdict(proof), doc.Facts{
		fact("Position", proof.PositionName),
		fact("Solver", "WhoWillWin, memoised"),
		fact("Nodes", words.Number(proof.Nodes)+" (visits to positions)"),
		fact("Memory", words.Bytes(proof.Bytes)),
	})
	d.content.Records = dataset.Proof(proof)
	return d, nil
}

func proofVerdict(proof *analysis.Proof) doc.Verdict {
	mover, move := words.Player(proof.Position.Mover), words.Move(proof.MoveDisplayName)
	v := doc.Verdict{Headline: phrase.Outcome(proof.Result), Result: proof.Result, Board: &doc.Board{
		Position: proof.PositionName, Picture: proof.Picture, Result: proof.Result, Caption: mover + " is to move.",
	}}
	switch {
	case proof.Result == games.Ongoing:
		v.Headline = "The result is unknown"
		v.Reasons = []string{fmt.Sprintf("The search stopped: %v.", proof.Stopped)}
	case proof.Over:
		v.Board.Caption = gameOver
		if proof.Result == games.Draw {
			v.Headline = "A tie"
		}
	case proof.Result == games.Draw:
		v.Headline = phrase.DrawHeadline
		v.Reasons = []string{mover + " keeps the draw with " + move + "."}
	case proof.Result == proof.Position.Mover.Wins():
		v.Reasons = []string{mover + " wins with " + move + ". Other moves may win too, and sooner."}
	default:
		v.Reasons = []string{"Every move of " + mover + "'s loses."}
	}
	return v
}
