package dataset

import (
	"github.com/crab/crab/analysis"
	"github.com/crab/crab/internal/render/formats"
	"github.com/crab/crab/reports/internal/phrase"
)

type proof struct {
	Game     string `json:"game"`
	Position string `json:"position"`
	Turn     string `json:"turn"`
	Result   string `json:"result"`
	Move     string `json:"move,omitempty"`
	Nodes    int64  `json:"nodes"`
	Bytes    int64  `json:"bytes"`
	Stopped  string `json:"stopped,omitempty"`
	Solver   string `json:"solver"`
}

type measuredProof struct {
	proof
	Plies *int `json:"plies"`
}

func proofOf(p *analysis.Proof) *measuredProof {
	r := proof{
		Game: p.Name, Position: p.PositionName, Turn: p.Position.Mover.String(),
		Result: phrase.Result(p.Result), Move: p.MoveName, Nodes: p.Nodes, Bytes: p.Bytes, Solver: p.Solver,
	}
	if p.Stopped != nil {
		r.Stopped = p.Stopped.Error()
	}
	return &measuredProof{r, p.Plies}
}

// Proof is one object as JSON, and one row as CSV.
func Proof(p *analysis.Proof) *formats.Records {
	r := proofOf(p)
	if p.Distance {
		return formats.List([]measuredProof{*r}, r)
	}
	records := formats.List([]proof{r.proof}, r.proof)
	records.Omit = "solver" // the columns are those of the first release
	return records
}

type batchLine struct {
	Line  int    `json:"line"`
	Input string `json:"input"`
	*measuredProof
	Error string `json:"error,omitempty"`
}

// Batch is an object on each line as JSON, and a row for each as CSV.
func Batch(batch *analysis.Batch) *formats.Records {
	rows := make([]batchLine, len(batch.Lines))
	for i, line := range batch.Lines {
		rows[i] = batchLine{Line: line.Number, Input: line.Text}
		if line.Proof != nil {
			rows[i].measuredProof = proofOf(line.Proof)
		} else {
			rows[i].Error = line.Err.Error()
		}
	}
	records := formats.List(rows, nil)
	records.Lines = true
	return records
}
