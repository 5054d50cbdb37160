package reports

import (
	"errors"
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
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
	d := newDocument(s.Description().Title, untitled(o.verdict))
	if h := s.Horizon(); h != nil {
		d.model.Sections[0].Blocks = append(d.model.Sections[0].Blocks, doc.Paragraph{Note: true, Text: horizonNotice(h)})
	}
	if len(o.moves) > 0 {
		d.model.Sections = append(d.model.Sections,
			doc.Section{Title: "Moves, best first", Blocks: []doc.Block{o.table}},
			doc.Section{Title: "Best line", Blocks: []doc.Block{lineInWords(o.line)}})
	}
	d.model.Sections = append(d.model.Sections, doc.Section{Title: "Totals", Blocks: totalsBlocks(s)})
	record := summaryOf(nameOf(solved), s, o)
	offerJSON(d, record)
	d.own[CSV] = movesCSV(record.Moves)
	return d, nil
}

// opening is what is said of the start.
type opening struct {
	start   *island // nil if there is no usual start
	moves   []move
	line    dst.Line[dst.Board]
	verdict doc.Verdict
	table   doc.Table
}

func openingOf(s *solution) (o opening, err error) {
	start, err := s.Start()
	if errors.Is(err, dst.ErrNoStart) {
		return opening{verdict: startsVerdict(s.Totals())}, nil
	}
	o.start = &start
	if o.moves, err = start.Moves(); err != nil {
		return o, err
	}
	if o.line, err = start.BestLine(longestLine); err != nil {
		return o, err
	}
	if o.table, err = movesTable(o.moves); err != nil {
		return o, err
	}
	o.verdict, err = verdictOf(start, o.moves)
	return o, err
}

func totalsBlocks(s *solution) []doc.Block {
	if h := s.Horizon(); h != nil {
		return horizonTotals(s, h)
	}
	totals := s.Totals()
	islands := words.Number(totals.Islands) + " (positions, each with its player to move)"
	if s.Settings().Symmetry {
		islands = fmt.Sprintf("%s classes under symmetry, of %s positions; the counts below are of classes",
			words.Number(totals.Islands), words.Number(totals.Positions))
	}
	counted := func(n int64, meaning string) string {
		return fmt.Sprintf("%s (%s): %s", words.Number(n), words.Percent(float64(n)/float64(totals.Islands)), meaning)
	}
	if totals.WithImages {
		islands += "; this includes those that the start's mirror images reach"
	}
	facts := doc.Facts{{Name: "Islands", Value: islands}}
	if totals.Bridges >= 0 {
		facts = append(facts, doc.Fact{Name: "Bridges", Value: words.Number(totals.Bridges) + " (moves between them)"})
	}
	blocks := []doc.Block{append(facts,
		doc.Fact{Name: "P", Value: counted(totals.Counts.P, "the player to move wins")},
		doc.Fact{Name: "G", Value: counted(totals.Counts.G, "the player to move loses")},
		doc.Fact{Name: "T", Value: counted(totals.Counts.T, "a draw")},
		doc.Fact{Name: "Solver", Value: "the DST, on its " + s.Effort().Engine + " path"},
	)}
	if !totals.ManyStarts {
		return blocks
	}
	starts := doc.Table{Columns: columns("Starts", "The mover wins (P)#", "The mover loses (G)#", "Drawn (T)#")}
	for player, c := range totals.Starts {
		starts.Rows = append(starts.Rows, textCells(words.Player(games.Player(player))+" to move", words.Number(c.P), words.Number(c.G), words.Number(c.T)))
	}
	return append(blocks, starts)
}

type summaryRecord struct {
	Game     string  `json:"game"`
	Position *string `json:"position"`
	Turn     *string `json:"turn"`
	Label    *string `json:"label"`
	Result   string  `json:"result"`
	Plies    *int    `json:"plies"`
	Endless  bool    `json:"endless"`
	Within   *bool   `json:"within,omitempty"`
	Verdict  string  `json:"verdict"`

	*horizonRecord
	*totalsRecord

	Moves   []moveRecord `json:"moves"`
	Line    []string     `json:"line"`
	LineEnd string       `json:"line_end,omitempty"`
}

type horizonRecord struct {
	// Move is the one that was chosen.
	Move  *string `json:"move"`
	Depth int     `json:"depth"`
	Seed  uint64  `json:"seed"`
}

type totalsRecord struct {
	Islands     int64                 `json:"islands"`
	Bridges     *int64                `json:"bridges"`
	Symmetry    bool                  `json:"symmetry"`
	Positions   int64                 `json:"positions"`
	WithImages  bool                  `json:"with_images,omitempty"`
	Counts      dst.Counts            `json:"counts"`
	StartCounts map[string]dst.Counts `json:"start_counts,omitempty"`
	Engine      string                `json:"engine"`
}

func summaryOf(name string, s *solution, o opening) summaryRecord {
	totals := s.Totals()
	r := summaryRecord{
		Game: name, Result: resultName(games.Ongoing), Verdict: o.verdict.Headline,
		totalsRecord: &totalsRecord{
			Islands: totals.Islands, Symmetry: s.Settings().Symmetry, Positions: totals.Positions, Counts: totals.Counts, WithImages: totals.WithImages, Engine: s.Effort().Engine,
		},
		Moves: moveRecords(o.moves), Line: []string{},
	}
	if totals.Bridges >= 0 {
		r.Bridges = &totals.Bridges
	}
	if totals.ManyStarts {
		r.StartCounts = map[string]dst.Counts{"white": totals.Starts[games.White], "black": totals.Starts[games.Black]}
	}
	if o.start != nil {
		at := outcomeOf(*o.start)
		r.Position, r.Turn, r.Label, r.Result, r.Plies, r.Endless = &at.Position, &at.Turn, &at.Label, at.Result, at.Plies, at.Endless
		r.Verdict, r.LineEnd, r.Within = o.start.String(), o.line.End.String(), at.Within
	}
	for _, m := range o.line.Moves {
		r.Line = append(r.Line, m.Name())
	}
	if h := s.Horizon(); h != nil {
		if r.horizonRecord = (&horizonRecord{Depth: h.Depth, Seed: h.Seed}); len(r.Moves) > 0 {
			r.Move = &r.Moves[0].Move
		}
		if !h.Whole {
			r.totalsRecord = nil
		}
	}
	return r
}
