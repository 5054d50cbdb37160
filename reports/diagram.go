package reports

import (
	"context"
	"io"
	"strings"

	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/islands"
	"github.com/crab/crab/reports/internal/query"
)

// DiagramOptions chooses what a diagram shows. The zero value is the whole game
// if it is small, and else the part around the best line.
type DiagramOptions struct {
	// Root is a position to draw from, in the place of the start.
	Root string
	// Depth, unless it is 0, is the most plies from the root.
	Depth int
	// MaxIslands is the most islands to draw, up to 2,000. At 0, a game of up to
	// 50 is drawn whole, and 30 islands of a larger one.
	MaxIslands int
	// BestOnly draws no move but the best ones.
	BestOnly bool
	// Fold draws symmetric islands as one. A solution with symmetry always does.
	Fold bool
	// Direction is the way that play runs: "down" (the default), "up", "right" or "left".
	Direction string
	// Round, unless it is 0, shows only the labels that the DST has given after so
	// many rounds. Round 1 labels the finished games, and round n gives Gn and Pn.
	// The other draws are what no round reaches. Every round has the same layout.
	Round int
}

// Validate reports options that [Diagram] would refuse for any game.
func (o DiagramOptions) Validate() error { return islands.Options(o).Validate() }

// Diagram draws the islands and their bridges. It can also be written as SVG, PNG or
// DOT, and its PDF is one page of its own size. Its LaTeX is one picture of TikZ.
func Diagram(ctx context.Context, solved Solved, opts DiagramOptions) (_ *Document, err error) {
	defer adapter.Catch(&err)
	s := solved.Untyped()
	graph, figure, err := drawDiagram(ctx, s, opts)
	if err != nil {
		return nil, err
	}
	d := newDocument("", figure)
	d.ctx = ctx
	d.content.Picture = islands.Captioned(figure.Drawing, s.Description().Title, figure.Caption)
	d.content.Graph = graph.WriteDOT
	return d, nil
}

func drawDiagram(ctx context.Context, s *solution, opts DiagramOptions) (*islands.Graph, doc.Figure, error) {
	graph, err := islands.Choose(s, islands.Options(opts))
	if err != nil {
		return nil, doc.Figure{}, err
	}
	drawn, err := graph.Draw(ctx)
	table := newTable("Id", "Position", "Label", "Meaning", "Bridges (best marked *)")
	for _, node := range graph.Nodes {
		table.Rows = append(table.Rows,
			textCells(node.ID, node.Island.Name(), node.Label(), node.Meaning(), node.Exits()))
	}
	if isPlain(s.Settings()) {
		table = dropEmptyColumns(table)
	}
	table.Note = strings.Join(strings.Fields(strings.Join(graph.Notes(), " ")), " ")
	return graph, doc.Figure{Drawing: drawn, Caption: graph.Caption, Large: true, Twin: table}, err
}

// Map is the whole game as a map of the Game of the Two Pirates, which solves
// to the same labels. It can be written only as DOT.
//
// Each island is named by its id, and shows its position as its label.
func Map(ctx context.Context, solved Solved) (*Document, error) {
	s := solved.Untyped()
	if err := query.NeedWhole(s, "a map"); err != nil {
		return nil, err
	}
	d := &Document{ctx: ctx}
	d.content.Graph = func(ctx context.Context, w io.Writer) error { return islands.WriteMap(ctx, w, s) }
	return d, nil
}
