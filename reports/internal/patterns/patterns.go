// Package patterns draws the abstract graphs of the Backward Algorithm: lines
// above, their cells in the middle, and the signs below.
package patterns

import (
	"context"
	"slices"

	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/layout"
)

const (
	textSize  = 8.0
	cellSize  = 9.0
	boxHeight = 14.0
	titleRoom = 16.0
	gap       = 24.0
)

var (
	thinPen   = drawing.Style{Stroke: drawing.Muted, Width: 0.7}
	actionPen = drawing.Style{Stroke: drawing.Ink, Width: 2.2}
)

// Rule draws a rule's input and output side by side, with its example board if
// that is not nil, and the patterns of its guard below.
func Rule(ctx context.Context, rule rules.Rule, example *drawing.Drawing) (*drawing.Drawing, error) {
	// One layout serves both, so that the eye finds the one edge in which they differ.
	placed, err := place(ctx, rule.Output(), rule.Role)
	if err != nil {
		return nil, err
	}
	taken := rule.Actions & -rule.Actions
	panels := []*drawing.Drawing{titled("Input", placed.draw(rule.Actions, taken, 0)), titled("Output", placed.draw(taken, 0, taken))}
	if example != nil {
		panels = append(panels, titled("Example", example))
	}
	d := row(panels)
	var guards []*drawing.Drawing
	for _, guard := range rule.Unless {
		if placed, err = place(ctx, guard, rule.Role); err != nil {
			return nil, err
		}
		guards = append(guards, titled("Unless", placed.draw(0, 0, 0)))
	}
	if guards != nil {
		below := row(guards)
		d.Add(below.At(0, d.Height))
		d.Width, d.Height = max(d.Width, below.Width), d.Height+below.Height
	}
	d.Alt = "The input and output graphs of the rule " + rule.Name
	return d, nil
}

func titled(title string, body *drawing.Drawing) *drawing.Drawing {
	text := drawing.Text{Text: title, Size: textSize, Color: drawing.Muted, Bold: true}
	d := &drawing.Drawing{Width: max(body.Width, text.Width()) + 8, Height: body.Height + titleRoom + 4}
	text.At = drawing.Point{X: d.Width / 2, Y: textSize * 0.8}
	d.Add(text, body.At((d.Width-body.Width)/2, titleRoom))
	return d
}

func row(panels []*drawing.Drawing) *drawing.Drawing {
	d := &drawing.Drawing{Width: -gap}
	for _, panel := range panels {
		d.Add(panel.At(d.Width+gap, 0))
		d.Width, d.Height = d.Width+gap+panel.Width, max(d.Height, panel.Height)
	}
	return d
}

// node is a cell, or else a box with a label.
type node struct {
	cell  uint64
	label drawing.Text
	fill  drawing.Color
}

type placed struct {
	layout.Graph
	nodes []node
}

func (p *placed) add(n node) int {
	size := layout.Node{Width: cellSize, Height: cellSize}
	if n.cell == 0 {
		n.label.Size = textSize
		size = layout.Node{Width: n.label.Width() + 8, Height: boxHeight}
	}
	p.nodes, p.Nodes = append(p.nodes, n), append(p.Nodes, size)
	return len(p.nodes) - 1
}

func place(ctx context.Context, g rules.Graph, you rules.Role) (*placed, error) {
	p := &placed{Graph: layout.Graph{Direction: "TB"}}
	cells := slices.Collect(combin.Members(g.Cells))
	for _, cell := range cells {
		p.add(node{cell: cell})
	}
	for i, line := range g.Lines {
		from := p.add(node{label: drawing.Text{Text: "line " + rules.LineName(i), Color: drawing.Ink}, fill: drawing.Shade})
		for cell := range combin.Members(line) {
			p.Edges = append(p.Edges, layout.Edge{From: from, To: slices.Index(cells, cell)})
		}
	}
	for sign, marked := range g.Signs {
		if marked == 0 {
			continue
		}
		box := node{label: drawing.Text{Text: "opponent", Color: drawing.Paper}, fill: drawing.Muted}
		if rules.Role(sign) == you {
			box = node{label: drawing.Text{Text: "you", Color: drawing.Paper, Bold: true}, fill: drawing.Ink}
		}
		to := p.add(box)
		for cell := range combin.Members(marked) {
			p.Edges = append(p.Edges, layout.Edge{From: slices.Index(cells, cell), To: to})
		}
	}
	return p, p.Place(ctx)
}

// draw marks some cells, leaves out the sign of others, and stresses the sign of yet others.
func (p *placed) draw(marked, unsigned, stressed uint64) *drawing.Drawing {
	d := &drawing.Drawing{Width: p.Width, Height: p.Height}
	fills := map[int]drawing.Color{}
	for _, e := range p.Edges {
		cell, pen := p.nodes[e.From].cell, thinPen
		if cell&unsigned != 0 {
			continue
		}
		if fills[e.From] = p.nodes[e.To].fill; cell&stressed != 0 {
			pen = actionPen
		}
		from, to := p.Nodes[e.From], p.Nodes[e.To]
		d.Add(drawing.Line(from.Center.X, from.Center.Y+from.Height/2, to.Center.X, to.Center.Y-to.Height/2, pen))
	}
	for i, n := range p.nodes {
		at, style := p.Nodes[i], thinPen
		if n.cell == 0 {
			style.Fill, n.label.At = n.fill, at.Center
			d.Add(drawing.Rect{X: at.Center.X - at.Width/2, Y: at.Center.Y - at.Height/2, Width: at.Width, Height: at.Height, Style: style}, n.label)
			continue
		}
		if n.cell&marked != 0 {
			d.Add(drawing.Circle{Center: at.Center, Radius: cellSize/2 + 3, Style: drawing.Style{Fill: drawing.WhiteWins}})
		}
		if style.Fill = fills[i]; style.Fill == 0 {
			style.Fill = drawing.Paper
		}
		d.Add(drawing.Circle{Center: at.Center, Radius: cellSize / 2, Style: style})
	}
	return d
}
