package reports

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
)

// CrossCheck shows how the solvers did, and where they disagree. It can also be
// written as JSON, and its solvers as CSV.
func CrossCheck(report *crosscheck.Report) (_ *Document, err error) {
	defer adapter.Catch(&err)
	d := newDocument("", untitled(checkBlocks(report, true)...))
	record := checkRecordOf(report)
	offerRecords(d, "name,status,result,answered,disagreements,nodes,seconds,bytes", listed(record.Solvers))
	offerJSON(d, record)
	return d, nil
}

func outcomeName(result games.Result) string {
	if winner, won := result.Winner(); won {
		return words.Player(winner) + " wins"
	}
	return resultName(result)
}

func checkBlocks(report *crosscheck.Report, timings bool) []doc.Block {
	table := doc.Table{Columns: columns("Solver", "From the start", "Status", "Answered#", "Disagreements#", "Nodes#", "Time#", "Memory#")}
	var stops []doc.Block
	for _, row := range report.Solvers {
		cells := textCells(row.Name, outcomeName(row.Start), row.Status.String(),
			words.Number(row.Answered), words.Number(row.Disagreements), words.Number(row.Nodes), "", "")
		if !slices.ContainsFunc(report.Solvers, func(r crosscheck.Row) bool { return r.Start != games.Ongoing }) {
			cells[1].Text = "" // there is no single start
		}
		cells[2].Strong = row.Status != crosscheck.Agree
		if timings {
			cells[6].Text, cells[7].Text = words.Duration(row.Time), words.Bytes(row.Bytes)
		}
		table.Rows = append(table.Rows, cells)
		if row.Stopped != "" {
			stops = append(stops, doc.Paragraph{Text: fmt.Sprintf("%s stopped: %s.", row.Name, row.Stopped)})
		}
		if row.Name == "dst" {
			table.Note = "The dst row checks each label and best move against those one move on, and its nodes are islands. " +
				"For the other solvers a node is one visit to a position."
		}
	}
	blocks := append([]doc.Block{doc.Paragraph{Text: report.String(), Alert: report.Status() != crosscheck.Agree}, dropEmptyColumns(table)}, stops...)
	for _, d := range report.Disagreements {
		blocks = append(blocks, disagreementBlocks(d)...)
	}
	return blocks
}

func disagreementBlocks(d crosscheck.Disagreement) []doc.Block {
	board := boardOf(d.Island)
	board.Caption = meaning(d.Island)
	var facts doc.Facts
	switch {
	case len(d.Way) > 0:
		facts = doc.Facts{{Name: "Shortest way", Value: fmt.Sprintf("%s (from %s)", words.Moves(d.Way), d.From)}}
	case d.From != "":
		facts = doc.Facts{{Name: "Shortest way", Value: "this is a start"}}
	}
	for _, claim := range d.Claims {
		says := outcomeName(claim.Result)
		if claim.Fault != "" {
			says += " (disagrees: " + claim.Fault + ")"
		}
		facts = append(facts, doc.Fact{Name: claim.Solver, Value: says})
	}
	return []doc.Block{doc.Heading{Text: "Disagreement at " + d.Island.Name()}, doc.Boards{board}, facts}
}

type checkRecord struct {
	Agree     bool            `json:"agree"`
	Positions int64           `json:"positions"`
	Islands   int64           `json:"islands"`
	Sampled   bool            `json:"sampled"`
	Seed      uint64          `json:"seed"`
	Solvers   []solverRecord  `json:"solvers"`
	Examples  []exampleRecord `json:"examples"`
}

type solverRecord struct {
	Name          string  `json:"name"`
	Status        string  `json:"status"`
	Result        string  `json:"result"`
	Answered      int64   `json:"answered"`
	Disagreements int64   `json:"disagreements"`
	Nodes         int64   `json:"nodes"`
	Seconds       float64 `json:"seconds"`
	Bytes         int64   `json:"bytes"`
	Stopped       string  `json:"stopped,omitempty"`
}

func (r solverRecord) cells() []string {
	return []string{r.Name, r.Status, r.Result, decimal(r.Answered), decimal(r.Disagreements), decimal(r.Nodes),
		strconv.FormatFloat(r.Seconds, 'f', 6, 64), decimal(r.Bytes)}
}

type exampleRecord struct {
	outcome
	From     string            `json:"from"`
	Moves    []string          `json:"moves"`
	Verdicts map[string]string `json:"verdicts"`
	Faults   map[string]string `json:"faults"`
}

func checkRecordOf(report *crosscheck.Report) checkRecord {
	r := checkRecord{report.Status() == crosscheck.Agree, report.Positions, report.Islands, report.Sampled(), report.Seed, nil, []exampleRecord{}}
	for _, row := range report.Solvers {
		r.Solvers = append(r.Solvers, solverRecord{
			row.Name, row.Status.String(), resultName(row.Start), row.Answered, row.Disagreements, row.Nodes, row.Time.Seconds(), row.Bytes, row.Stopped,
		})
	}
	for _, d := range report.Disagreements {
		example := exampleRecord{outcomeOf(d.Island), d.From, append([]string{}, d.Way...), map[string]string{}, map[string]string{}}
		for _, claim := range d.Claims {
			if example.Verdicts[claim.Solver] = resultName(claim.Result); claim.Fault != "" {
				example.Faults[claim.Solver] = claim.Fault
			}
		}
		r.Examples = append(r.Examples, example)
	}
	return r
}
