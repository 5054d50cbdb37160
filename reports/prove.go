package reports

import (
	"fmt"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

// Proof shows the outcome of one position, a move that keeps it, and what the
// search cost. It can also be written as JSON, or as one row of CSV.
func Proof(proof *analysis.Proof) (*Document, error) {
	d := newDocument(proof.Name, untitled(proofVerdict(proof), doc.Facts{
		{Name: "Position", Value: proof.PositionName},
		{Name: "Solver", Value: "WhoWillWin, memoised"},
		{Name: "Nodes", Value: words.Number(proof.Nodes) + " (visits to positions)"},
		{Name: "Memory", Value: words.Bytes(proof.Bytes)},
	}))
	record := proofRecord{
		Game: proof.Name, Position: proof.PositionName, Turn: proof.Position.Mover.String(),
		Result: resultName(proof.Result), Move: proof.MoveName, Nodes: proof.Nodes, Bytes: proof.Bytes,
	}
	if proof.Stopped != nil {
		record.Stopped = proof.Stopped.Error()
	}
	offerRecords(d, "game,position,turn,result,move,nodes,bytes,stopped", listed([]proofRecord{record}))
	offerJSON(d, record)
	return d, nil
}

func proofVerdict(proof *analysis.Proof) doc.Verdict {
	mover := words.Player(proof.Position.Mover)
	board := doc.Board{Position: proof.PositionName, Picture: proof.Picture, Result: proof.Result, Caption: mover + " is to move."}
	v := doc.Verdict{Headline: outcomeName(proof.Result), Result: proof.Result, Board: &board}
	switch {
	case proof.Result == games.Ongoing:
		v.Headline, v.Reasons = "The result is unknown", []string{fmt.Sprintf("The search stopped: %v.", proof.Stopped)}
	case proof.Over && proof.Result == games.Draw:
		v.Headline, board.Caption = "A tie", "The game is over."
	case proof.Over:
		board.Caption = "The game is over."
	case proof.Result == games.Draw:
		v.Headline, v.Reasons = "A draw: neither side can force a win", []string{fmt.Sprintf("%s keeps the draw with %s.", mover, proof.MoveName)}
	case proof.Result == proof.Position.Mover.Wins():
		v.Reasons = []string{fmt.Sprintf("%s wins with %s. Other moves may win too, and sooner.", mover, proof.MoveName)}
	default:
		v.Reasons = []string{fmt.Sprintf("Every move of %s's loses.", mover)}
	}
	return v
}

type proofRecord struct {
	Game     string `json:"game"`
	Position string `json:"position"`
	Turn     string `json:"turn"`
	Result   string `json:"result"`
	Move     string `json:"move,omitempty"`
	Nodes    int64  `json:"nodes"`
	Bytes    int64  `json:"bytes"`
	Stopped  string `json:"stopped,omitempty"`
}

func (r proofRecord) cells() []string {
	return []string{r.Game, r.Position, r.Turn, r.Result, r.Move, decimal(r.Nodes), decimal(r.Bytes), r.Stopped}
}
