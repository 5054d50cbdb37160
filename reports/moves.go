package reports

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
)

const (
	// mostMovesShown cuts a list of moves that people read; data is never cut.
	mostMovesShown = 300
	// longestLine is how far a best line is followed.
	longestLine = 200
	// mostBoardsShown is how many boards of a line are drawn.
	mostBoardsShown = 41
)

// Moves shows a list of moves. It can also be written as JSON or CSV.
func Moves[B comparable](moves dst.Moves[B]) (_ *Document, err error) {
	defer adapter.Catch(&err)
	untyped := moves.Untyped()
	table, err := movesTable(untyped)
	if err != nil {
		return nil, err
	}
	d := newDocument("", untitled(table))
	records := moveRecords(untyped)
	offerRecords(d, moveHeader(records), listed(records))
	return d, nil
}

// Position shows an island: its board, its verdict and its moves.
func Position[B comparable](at dst.Island[B]) (_ *Document, err error) {
	defer adapter.Catch(&err)
	moves, err := at.Untyped().Moves()
	if err != nil {
		return nil, err
	}
	verdict, err := verdictOf(at.Untyped(), moves)
	if err != nil {
		return nil, err
	}
	table, err := movesTable(moves)
	if len(moves) == 0 {
		table.Note = ""
	}
	return newDocument("", untitled(verdict, table)), err
}

// Line shows a line of play as boards.
func Line[B comparable](line dst.Line[B]) (_ *Document, err error) {
	defer adapter.Catch(&err)
	return newDocument("", untitled(lineBlocks(line.Untyped())...)), nil
}

func movesTable(moves []move) (doc.Table, error) {
	t := doc.Table{Columns: columns("Move", "Board*", "Label", "Then", "Z#", "Rating")}
	if len(moves) == 0 {
		t.Note = "There is no move."
		return t, nil
	}
	if len(moves) > mostMovesShown {
		t.Note = fmt.Sprintf("These are the best %d of %s moves; JSON and CSV hold them all.", mostMovesShown, words.Number(len(moves)))
	}
	for _, m := range moves[:min(len(moves), mostMovesShown)] {
		score, err := scoreOf(m.To)
		if err != nil {
			return t, err
		}
		then := brief(m.To.Verdict)
		if m.Again && !m.To.Verdict.Over {
			then += "; " + words.Player(m.To.Mover) + " moves again"
		}
		before, _ := m.From().Picture()
		t.Rows = append(t.Rows, []doc.Cell{
			{Text: m.Name(), Code: true, Strong: m.Best, Key: m.To.ID()},
			{Picture: pictureOf(m.To), Before: before},
			labelCell(m.To), {Text: then}, {Text: optional(score, words.Decimal)}, {Text: rating(m), Strong: m.Best},
		})
	}
	return dropEmptyColumns(t), nil
}

// scoreOf is nil unless the island is a T.
func scoreOf(at island) (*float64, error) {
	if at.Label.Kind != dst.T {
		return nil, nil
	}
	score, err := at.Score()
	return &score, err
}

// rating says what a move costs against the best one.
func rating(m move) string {
	from := m.From()
	if rating, inDoubt := horizonRating(m); inDoubt && !m.Best {
		return rating
	}
	switch change := m.To.Verdict.Plies + 1 - from.Verdict.Plies; {
	case m.Best:
		return "best"
	case m.Value.Kind == dst.G:
		return "wins " + words.Plies(change) + " later"
	case from.Label.Kind == dst.G:
		return "loses " + words.Plies(-change) + " sooner"
	case from.Label.Kind == dst.T && m.Value.Kind == dst.T:
		return "keeps the draw"
	case from.Label.Kind == dst.T:
		return "mistake: loses a drawn game"
	case m.Value.Kind == dst.T:
		return "mistake: draws a won game"
	}
	return "mistake: loses a won game"
}

func lineInWords(line dst.Line[dst.Board]) doc.Paragraph {
	last := line.Last()
	switch {
	case line.End == dst.AtHorizon && len(line.Moves) > 0:
		return doc.Paragraph{Text: fmt.Sprintf("%v. That reaches the horizon, and what follows is unknown.", line)}
	case len(line.Moves) == 0:
		return doc.Paragraph{Text: words.Capital(last.Verdict.String()) + "."}
	case line.End == dst.Finished:
		text := fmt.Sprintf("%v. After %s %v.", line, words.Plies(len(line.Moves)), last.Verdict)
		if line.Start.Label.Assumed {
			text += " That is only one way for the game to go: its result is unknown."
		}
		return doc.Paragraph{Text: text}
	case line.End == dst.Repeats:
		first := "the start"
		for i, m := range line.Moves[:len(line.Moves)-1] {
			if m.To.Position == last.Position {
				first = "the position after ply " + strconv.Itoa(i+1)
			}
		}
		if last.Label.Assumed {
			return doc.Paragraph{Text: fmt.Sprintf("%v. That is %s again, whose result is unknown.", line, first)}
		}
		return doc.Paragraph{Text: fmt.Sprintf("%v. That is %s again, so the line repeats for ever.", line, first)}
	}
	return doc.Paragraph{Text: fmt.Sprintf("%v … These are the first %s; from there: %v.", line, words.Plies(len(line.Moves)), last.Verdict)}
}

func lineBlocks(line dst.Line[dst.Board]) []doc.Block {
	boards := doc.Boards{boardOf(line.Start)}
	boards[0].Title = "Start"
	for i, m := range line.Moves[:min(len(line.Moves), mostBoardsShown-1)] {
		board := boardOf(m.To)
		board.Title = fmt.Sprintf("%d. %s %s", i+1, words.Player(m.From().Mover), m.Name())
		if board.Picture == nil && len(m.Name()) > 12 { // the name only repeats the position
			board.Title = fmt.Sprintf("%d. %s", i+1, words.Player(m.From().Mover))
		}
		board.Before, _ = m.From().Picture()
		boards = append(boards, board)
	}
	blocks := []doc.Block{lineInWords(line), boards}
	if len(boards) <= len(line.Moves) {
		blocks = append(blocks, doc.Paragraph{Note: true, Text: "Only the first " + words.Plies(len(boards)-1) + " are drawn."})
	}
	return blocks
}

// moveRecord describes a move by the island that it reaches.
type moveRecord struct {
	Move string `json:"move"`
	outcome
	// Value is the label as the mover sees it, which differs if Again is set.
	Value string `json:"value"`
	Again bool   `json:"again"`
	Best  bool   `json:"best"`
}

func moveHeader(records []moveRecord) string {
	return "move," + outcomeHeader + ",value,again,best" + lastHeader(len(records) > 0 && records[0].Within != nil)
}

func (r moveRecord) cells() []string {
	return slices.Concat([]string{r.Move}, r.outcome.cells(),
		[]string{r.Value, strconv.FormatBool(r.Again), strconv.FormatBool(r.Best)}, r.lastCells())
}

func moveRecords(moves []move) []moveRecord {
	records := make([]moveRecord, len(moves))
	for i, m := range moves {
		records[i] = moveRecord{m.Name(), outcomeOf(m.To), m.Value.String(), m.Again, m.Best}
	}
	return records
}

func movesCSV(records []moveRecord) writeFunc {
	return func(_ context.Context, w io.Writer) error { return writeCSV(w, moveHeader(records), listed(records)) }
}
