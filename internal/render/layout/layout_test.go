package layout

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/crab/crab/internal/render/drawing"
)

// chain is boxes with an arrow from each to the next.
func chain(direction string, boxes int) *Graph {
	g := &Graph{Direction: direction}
	for i := range boxes {
		g.Nodes = append(g.Nodes, Node{Width: 40, Height: 20})
		if i > 0 {
			g.Edges = append(g.Edges, Edge{From: i - 1, To: i})
		}
	}
	return g
}

// touches reports whether a point is on a box, give or take a little.
func touches(p drawing.Point, n Node) bool {
	const slack = 3
	return math.Abs(p.X-n.Center.X) <= n.Width/2+slack && math.Abs(p.Y-n.Center.Y) <= n.Height/2+slack
}

func place(t *testing.T, g *Graph) {
	t.Helper()
	if err := g.Place(t.Context()); err != nil {
		t.Fatal(err)
	}
	for i, n := range g.Nodes {
		if n.Center.X <= 0 || n.Center.X >= g.Width || n.Center.Y <= 0 || n.Center.Y >= g.Height {
			t.Errorf("box %d is at %v, outside %v by %v", i, n.Center, g.Width, g.Height)
		}
	}
	for _, e := range g.Edges {
		if len(e.Curve)%3 != 1 || !touches(e.Curve[0], g.Nodes[e.From]) || !touches(e.Tip, g.Nodes[e.To]) {
			t.Errorf("%+v does not join its boxes", e)
		}
	}
}

func TestArrowsPointInTheDirection(t *testing.T) {
	for direction, way := range map[string]drawing.Point{"TB": {Y: 1}, "BT": {Y: -1}, "LR": {X: 1}, "RL": {X: -1}} {
		g := chain(direction, 3)
		g.Edges = append(g.Edges, Edge{From: 2, To: 0, Backward: true})
		place(t, g)
		first, last := g.Nodes[0].Center, g.Nodes[2].Center
		if (last.X-first.X)*way.X+(last.Y-first.Y)*way.Y < 40 {
			t.Errorf("%s: the chain runs from %v to %v", direction, first, last)
		}
	}
}

func TestALabelGetsRoomBetweenItsBoxes(t *testing.T) {
	g := chain("LR", 2)
	g.Edges[0].LabelWidth, g.Edges[0].LabelHeight = 100, 10
	place(t, g)
	x := g.Edges[0].Label.X
	if x-50 < g.Nodes[0].Center.X+20 || x+50 > g.Nodes[1].Center.X-20 {
		t.Errorf("the label is at %v, and the boxes are %+v", x, g.Nodes)
	}
}

func TestALargeGraphIsPlacedByASecondProcess(t *testing.T) {
	place(t, chain("TB", quickLayout))
}

func TestTheSecondProcessIsStoppedWithTheContext(t *testing.T) {
	stop := errors.New("stop")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(stop)
	if _, err := runApart(ctx, chain("TB", 2).dot()); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}
