package reports

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/islands"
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

const mostDiagramNodes = 2000

var directions = map[string]string{"": "TB", "down": "TB", "up": "BT", "right": "LR", "left": "RL", "tb": "TB", "bt": "BT", "lr": "LR", "rl": "RL"}

// Validate reports options that [Diagram] would refuse for any game.
func (o DiagramOptions) Validate() error {
	switch {
	case o.Depth < 0:
		return fmt.Errorf("a diagram cannot be %d plies deep", o.Depth)
	case o.Round < 0:
		return fmt.Errorf("the rounds of the DST count from 1, so there is no round %d", o.Round)
	case o.MaxIslands < 0 || o.MaxIslands > mostDiagramNodes:
		return fmt.Errorf("a diagram holds from 1 to %d islands, not %d; a map holds the whole game", mostDiagramNodes, o.MaxIslands)
	case directions[strings.ToLower(o.Direction)] == "":
		return fmt.Errorf("the direction is %q, but must be down, up, right or left", o.Direction)
	}
	return nil
}

// Diagram draws the islands and their bridges. It can also be written as SVG, PNG or
// DOT, and its PDF is one page of its own size.
func Diagram(ctx context.Context, solved Solved, opts DiagramOptions) (_ *Document, err error) {
	defer adapter.Catch(&err)
	graph, err := chooseIslands(solved.Untyped(), opts)
	if err != nil {
		return nil, err
	}
	figure, err := figureOf(ctx, graph)
	if err != nil {
		return nil, err
	}
	d := newDocument("", untitled(figure))
	title := solved.Untyped().Description().Title
	d.showAs(islands.Captioned(figure.Drawing, title, figure.Caption), title)
	d.ctx = ctx
	d.own[DOT] = func(_ context.Context, w io.Writer) error { return graph.WriteDOT(w) }
	return d, nil
}

func chooseIslands(s *solution, opts DiagramOptions) (*islands.Graph, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if err := needWhole(s, "a diagram of one round"); err != nil && opts.Round > 0 {
		return nil, err
	}
	roots, err := diagramRoots(s, opts.Root)
	if err != nil {
		return nil, err
	}
	return islands.Choose(s, roots, islands.Options{
		Depth: opts.Depth, MaxIslands: opts.MaxIslands, Round: opts.Round, BestOnly: opts.BestOnly,
		Fold: opts.Fold || s.Settings().Symmetry, Direction: directions[strings.ToLower(opts.Direction)],
	})
}

// diagramRoots lists the usual start first, then others as far as they could be drawn.
func diagramRoots(s *solution, root string) (roots []island, err error) {
	if root != "" {
		at, err := s.Find(root)
		return []island{at}, err
	}
	if start, err := s.Start(); err == nil {
		roots = append(roots, start)
	}
	for p := range s.Starts() {
		if len(roots) > mostDiagramNodes {
			break
		}
		if slices.ContainsFunc(roots, func(at island) bool { return at.Position == p }) {
			continue
		}
		at, err := s.At(p.Board, p.Mover)
		if err != nil {
			return nil, err
		}
		roots = append(roots, at)
	}
	return roots, nil
}

func figureOf(ctx context.Context, graph *islands.Graph) (doc.Figure, error) {
	drawn, err := graph.Draw(ctx)
	figure := doc.Figure{Drawing: drawn, Caption: graph.Caption, Large: true}
	figure.Twin.Columns = columns("Id", "Position", "Label", "Meaning", "Bridges (best marked *)")
	for _, node := range graph.Nodes {
		means := meaning(node.Island)
		if node.Waiting {
			means = islands.NoLabel
		}
		figure.Twin.Rows = append(figure.Twin.Rows,
			textCells(node.ID, node.Island.Name(), node.Label(), means, graph.Exits(node)))
	}
	return figure, err
}
