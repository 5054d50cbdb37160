// Package layout places boxes and routes arrows with Graphviz's dot.
//
// Graphviz is told only sizes and numbers. No user's text reaches it, which
// rules out its many ways of misreading a label.
package layout

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/goccy/go-graphviz"

	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/layout/wasmcache"
)

func init() {
	wasmcache.Restore()
	serveIfAsked()
}

// Graph is boxes and arrows. Place fills in where they go.
type Graph struct {
	// Direction is the way that arrows point: "TB", "BT", "LR" or "RL".
	Direction string
	Nodes     []Node
	Edges     []Edge

	Width, Height float64
}

// Node is a box.
type Node struct {
	Width, Height float64
	// Spine asks for the box to be in a straight line with the others that have it.
	Spine bool

	Center drawing.Point
}

// Edge is an arrow, with room for a label if that has a width.
type Edge struct {
	From, To                int
	LabelWidth, LabelHeight float64
	// Backward is an arrow that closes a cycle, and so points against the direction.
	Backward bool
	Heavy    bool

	// Curve is a run of Béziers that ends at the base of the arrow's head.
	Curve      []drawing.Point
	Tip, Label drawing.Point
}

// quickLayout is the most boxes and arrows that Graphviz always lays out in a fraction of a second.
const quickLayout = 110

// Place lays the graph out, and stops when ctx ends.
func (g *Graph) Place(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	var out []byte
	var err error
	if len(g.Nodes)+len(g.Edges) <= quickLayout {
		out, err = run(g.dot())
	} else {
		out, err = runApart(ctx, g.dot())
	}
	if err == nil {
		err = g.read(out)
	}
	if err != nil {
		return fmt.Errorf("laying out the diagram with Graphviz: %w", err)
	}
	return context.Cause(ctx)
}

// dot is the graph in Graphviz's language. An edge's label is an empty table of its size.
func (g *Graph) dot() []byte {
	const inch = 72 // points
	var b bytes.Buffer
	gap := 0.25 // inches between ranks
	if len(g.Edges) > len(g.Nodes)*5/4 {
		gap = 0.75 // arrows that cross need room to be told apart
	}
	fmt.Fprintf(&b, "digraph{rankdir=%s;nodesep=0.2;ranksep=%g;"+
		"node[shape=box,fixedsize=true,label=\"\"];edge[arrowsize=0.7];\n", g.Direction, gap)
	for i, n := range g.Nodes {
		fmt.Fprintf(&b, "%d[width=%.3f,height=%.3f", i, n.Width/inch, n.Height/inch)
		if n.Spine {
			b.WriteString(",group=spine")
		}
		b.WriteString("];\n")
	}
	for i, e := range g.Edges {
		if e.Backward {
			fmt.Fprintf(&b, "%d->%d[dir=back,id=%d", e.To, e.From, i)
		} else {
			fmt.Fprintf(&b, "%d->%d[id=%d", e.From, e.To, i)
		}
		if e.Heavy {
			b.WriteString(",weight=4")
		}
		if e.LabelWidth > 0 {
			fmt.Fprintf(&b, `,label=<<TABLE BORDER="0" CELLPADDING="0" CELLSPACING="0">`+
				`<TR><TD FIXEDSIZE="TRUE" WIDTH="%.0f" HEIGHT="%.0f"></TD></TR></TABLE>>`,
				e.LabelWidth+0.5, e.LabelHeight+0.5)
		}
		b.WriteString("];\n")
	}
	b.WriteString("}")
	return b.Bytes()
}

// There is one Graphviz in the process, and concurrent calls corrupt it.
var (
	inUse  sync.Mutex
	engine = sync.OnceValues(func() (*graphviz.Graphviz, error) {
		graphviz.SetFileSystem(fstest.MapFS{})
		return graphviz.New(context.Background())
	})
)

func run(dot []byte) ([]byte, error) {
	inUse.Lock()
	defer inUse.Unlock()
	viz, err := engine()
	if err != nil {
		return nil, err
	}
	graph, err := graphviz.ParseBytes(dot)
	if err != nil || graph == nil {
		return nil, errors.Join(errors.New("it could not read the graph"), err)
	}
	defer graph.Close()
	var out bytes.Buffer
	err = viz.Render(context.Background(), graph, "json", &out)
	return out.Bytes(), err
}

// read takes the places from Graphviz's JSON, in which y runs up.
func (g *Graph) read(data []byte) error {
	var out struct {
		BB      string
		Objects []struct{ Name, Pos string }
		Edges   []struct{ ID, Pos, LP string }
	}
	if err := json.Unmarshal(data, &out); err != nil {
		return err
	}
	var left, bottom, right, top float64
	if _, err := fmt.Sscanf(out.BB, "%g,%g,%g,%g", &left, &bottom, &right, &top); err != nil {
		return err
	}
	g.Width, g.Height = right-left, top-bottom
	point := func(text string) drawing.Point {
		var x, y float64
		_, _ = fmt.Sscanf(text, "%g,%g", &x, &y) // an edge with no label has no place for it
		return drawing.Point{X: x - left, Y: top - y}
	}
	if len(out.Objects) != len(g.Nodes) || len(out.Edges) != len(g.Edges) {
		return errors.New("it left out part of the graph")
	}
	for i, object := range out.Objects {
		g.Nodes[i].Center = point(object.Pos)
	}
	for _, placed := range out.Edges {
		i, err := strconv.Atoi(placed.ID)
		if err != nil {
			return err
		}
		e := &g.Edges[i]
		e.Label = point(placed.LP)
		for field := range strings.FieldsSeq(placed.Pos) {
			if field[0] == 'e' || field[0] == 's' { // "e,x,y" is the tip of a head at the end, and "s,x,y" at the start
				e.Tip = point(field[2:])
			} else {
				e.Curve = append(e.Curve, point(field))
			}
		}
		if e.Backward {
			slices.Reverse(e.Curve)
		}
		if len(e.Curve) < 4 { // dot gives up on a route now and then
			from, to := g.Nodes[e.From].Center, g.Nodes[e.To].Center
			e.Curve, e.Tip = []drawing.Point{from, from, to, to}, to
		}
	}
	return nil
}
