package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
)

// Grade shows a strategy's blunders, its gaps and its shortest refutation. It
// can also be written as JSON, and its faults as CSV.
func Grade(grade *rules.Grade) (_ *Document, err error) {
	defer adapter.Catch(&err)
	side, refutation := words.Player(grade.Side), grade.Refutation()
	headline := doc.Paragraph{Text: "As " + side + ", the strategy is perfect: it always has a move, and every move keeps the value."}
	if refutation != nil {
		headline = doc.Paragraph{Alert: true, Text: "As " + side + ", the strategy " + flaws[refutation.Flaw].headline + "."}
	}
	d := newDocument(grade.Title, untitled(headline, doc.Facts{
		{Name: "Positions", Value: words.Number(grade.Positions) + " that play can reach with " + side + " to move"},
		{Name: "Blunders", Value: words.Number(grade.Blunders.Count)},
		{Name: "Gaps", Value: words.Number(grade.Gaps.Count)},
	}))
	record := gradeRecord{
		Title: grade.Title, Side: grade.Side.String(), Perfect: refutation == nil, Positions: grade.Positions,
		BlunderCount: grade.Blunders.Count, GapCount: grade.Gaps.Count, UnreachedCount: grade.Unreached.Count,
		Blunders: faultRecords("blunder", grade.Blunders), Gaps: faultRecords("gap", grade.Gaps), Unreached: faultRecords("unreached", grade.Unreached),
		Loop: wayNames(grade.Loop),
	}
	if refutation != nil {
		record.Flaw, record.From, record.Refutation = refutation.Flaw, refutation.Start.Name(), wayNames(&refutation.Way)
		d.model.Sections = append(d.model.Sections,
			doc.Section{Title: "Shortest refutation", Blocks: wayBlocks(refutation.Way, side+" "+flaws[refutation.Flaw].ending)})
	}
	for _, list := range []struct {
		title  string
		faults rules.Faults
	}{{"Blunders", grade.Blunders}, {"Gaps", grade.Gaps}, {"Blunders that play never reaches", grade.Unreached}} {
		if list.faults.Count > 0 {
			d.model.Sections = append(d.model.Sections, doc.Section{Title: list.title, Blocks: []doc.Block{faultTable(list.faults, grade.OfTable)}})
		}
	}
	offerRecords(d, "kind,position,line,result,wrong,right,way", listed(slices.Concat(record.Blunders, record.Gaps, record.Unreached)))
	offerJSON(d, record)
	return d, nil
}

var flaws = map[rules.Flaw]struct{ headline, ending string }{
	rules.Loss:    {"can lose a game that need not be lost", "follows the strategy, and loses"},
	rules.Blunder: {"can throw away a win or a draw", "loses value with the last move"},
	rules.Loop:    {"can go round for ever in a game that is won", "is back at a won position, and no nearer to winning"},
	rules.Gap:     {"has a gap", "is left with no move in the strategy"},
}

// wayBlocks tells and draws a game, after saying how it ends.
func wayBlocks(way rules.Way, ending string) []doc.Block {
	if len(way.Moves) == 0 {
		return []doc.Block{doc.Paragraph{Text: ending + ", at the start."}, doc.Boards{boardOf(way.Start)}}
	}
	text := fmt.Sprintf("%s: %s (%s).", ending, words.Moves(namesInOrder(way.Moves)), words.Plies(len(way.Moves)))
	// The first block of a best line says that it is best.
	return append([]doc.Block{doc.Paragraph{Text: text}}, lineBlocks(dst.Line[dst.Board]{Start: way.Start, Moves: way.Moves})[1:]...)
}

const faultsShown = 20

func faultTable(faults rules.Faults, ofTable bool) doc.Table {
	source := "Rule#"
	if ofTable {
		source = "Line#"
	}
	table := doc.Table{Columns: columns("Position", source, "Worth", "Plays", "Then", "Right moves", "Reached by")}
	for _, f := range faults.First[:min(len(faults.First), faultsShown)] {
		var then []string
		for _, m := range f.Wrong {
			then = append(then, outcomeName(m.To.Verdict.Result))
		}
		cells := textCells(f.Island.Name(), optional(lineOf(f), strconv.Itoa), outcomeName(f.Island.Verdict.Result), words.List(namesInOrder(f.Wrong), 6),
			strings.Join(adapter.Distinct(then), " or "), words.List(namesInOrder(f.Right), 6), words.Moves(wayNames(f.Way)))
		cells[0].Code = true
		table.Rows = append(table.Rows, cells)
	}
	if int64(len(table.Rows)) < faults.Count {
		table.Note = fmt.Sprintf("These are the first %d of %s. JSON and CSV list up to %s.", len(table.Rows), words.Number(faults.Count), words.Number(rules.FaultsKept))
	}
	return dropEmptyColumns(table)
}

func lineOf(f rules.Fault) *int {
	if f.Rule == 0 {
		return nil
	}
	return &f.Rule
}

type gradeRecord struct {
	Title          string        `json:"title"`
	Side           string        `json:"side"`
	Perfect        bool          `json:"perfect"`
	Positions      int64         `json:"positions"`
	BlunderCount   int64         `json:"blunder_count"`
	GapCount       int64         `json:"gap_count"`
	UnreachedCount int64         `json:"unreached_count"`
	Refutation     []string      `json:"refutation"`
	Flaw           rules.Flaw    `json:"flaw,omitempty"`
	From           string        `json:"from,omitempty"`
	Loop           []string      `json:"loop"`
	Blunders       []faultRecord `json:"blunders"`
	Gaps           []faultRecord `json:"gaps"`
	Unreached      []faultRecord `json:"unreached"`
}

type faultRecord struct {
	Kind     string   `json:"kind"`
	Position string   `json:"position"`
	Line     *int     `json:"line"`
	Result   string   `json:"result"`
	Wrong    []string `json:"wrong"`
	Right    []string `json:"right"`
	Way      []string `json:"way"`
}

func (r faultRecord) cells() []string {
	return []string{r.Kind, r.Position, optional(r.Line, strconv.Itoa), r.Result, strings.Join(r.Wrong, " "), strings.Join(r.Right, " "), strings.Join(r.Way, " ")}
}

func faultRecords(kind string, faults rules.Faults) []faultRecord {
	records := []faultRecord{}
	for _, f := range faults.First {
		records = append(records, faultRecord{kind, f.Island.Name(), lineOf(f), resultName(f.Island.Verdict.Result), namesInOrder(f.Wrong), namesInOrder(f.Right), wayNames(f.Way)})
	}
	return records
}
