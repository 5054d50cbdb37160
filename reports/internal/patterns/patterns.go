// Package patterns draws the abstract graphs of the Backward Algorithm: lines
// above, their cells in the middle, and the signs below.
package patterns

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/layout"
)

// Lengths are in points.
const (
	ringRadius = 7.5
	textSize   = 8.0
	cellSize   = 9.0
	boxHeight  = 14.0
	titleRoom  = 16.0
	gap        = 24.0
	phoneWidth = 260.0
)

var (
	thinPen   = drawing.Style{Stroke: drawing.Muted, Width: 0.7}
	actionPen = drawing.Style{Stroke: drawing.Ink, Width: 2.2}
)

// Rule draws a rule's input and output side by side, with its example board if
// that is not nil, and the patterns of its guard below. If that is too wide for a
// phone, narrow has them in more rows. Else it is nil.
func Rule(ctx context.Context, rule rules.Rule, example *drawing.Drawing) (d, narrow *drawing.Drawing, err error) {
	// One layout serves both, so that the eye finds the one edge in which they differ.
	placed, err := place(ctx, rule.Output(), rule.Role)
	if err != nil {
		return nil, nil, err
	}
	taken := uint64(1) << bits.TrailingZeros64(rule.Actions) // the output shows the first action
	panels := []*drawing.Drawing{
		titled("Input", placed.draw(marks{ringed: rule.Actions, unsigned: taken})),
		titled("Output", placed.draw(marks{ringed: taken, stressed: taken})),
	}
	if example != nil {
		panels = append(panels, titled("Example", example))
	}
	d = row(panels)
	var guards []*drawing.Drawing
	for _, guard := range rule.Unless {
		if placed, err = place(ctx, guard, rule.Role); err != nil {
			return nil, nil, err
		}
		guards = append(guards, titled("Unless", placed.draw(marks{})))
	}
	if guards != nil {
		addBelow(d, row(guards))
	}
	d.Alt = "The input and output graphs of the rule " + rule.Name
	if d.Width > phoneWidth {
		narrow = wrapped(slices.Concat(panels, guards))
		narrow.Alt = d.Alt
	}
	return d, narrow, nil
}

// wrapped sets panels in rows that fit a phone, as far as each alone does.
func wrapped(panels []*drawing.Drawing) *drawing.Drawing {
	d := &drawing.Drawing{}
	for len(panels) > 0 {
		n := 1
		for n < len(panels) && row(panels[:n+1]).Width <= phoneWidth {
			n++
		}
		addBelow(d, row(panels[:n]))
		panels = panels[n:]
	}
	return d
}

func addBelow(d, below *drawing.Drawing) {
	d.Add(below.At(0, d.Height))
	d.Width = max(d.Width, below.Width)
	d.Height += below.Height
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
		d.Width = d.Width + gap + panel.Width
		d.Height = max(d.Height, panel.Height)
	}
	return d
}

// node is a cell, or else a box with a label.
type node struct {
	cell  uint64
	label drawing.Text
	fill  drawing.Color
}

// placed is a graph with its layout. Nodes and nodes go together.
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
	p.nodes = append(p.nodes, n)
	p.Nodes = append(p.Nodes, size)
	return len(p.nodes) - 1
}

func place(ctx context.Context, g rules.Graph, you rules.Role) (*placed, error) {
	p := &placed{Graph: layout.Graph{Direction: "TB"}}
	cells := slices.Collect(combin.Members(g.Cells))
	for _, cell := range cells {
		p.add(node{cell: cell})
	}
	for i, line := range g.Lines {
		label := drawing.Text{Text: "line " + rules.LineName(i), Color: drawing.Ink}
		from := p.add(node{label: label, fill: drawing.Shade})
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

// marks are sets of cells: those that get a ring, those whose sign is left out, and those whose sign is stressed.
type marks struct{ ringed, unsigned, stressed uint64 }

func (p *placed) draw(m marks) *drawing.Drawing {
	d := &drawing.Drawing{Width: p.Width, Height: p.Height}
	fills := map[int]drawing.Color{}
	for _, e := range p.Edges {
		cell, pen := p.nodes[e.From].cell, thinPen
		if cell&m.unsigned != 0 {
			continue
		}
		fills[e.From] = p.nodes[e.To].fill
		if cell&m.stressed != 0 {
			pen = actionPen
		}
		from, to := p.Nodes[e.From], p.Nodes[e.To]
		d.Add(drawing.Line(from.Center.X, from.Center.Y+from.Height/2, to.Center.X, to.Center.Y-to.Height/2, pen))
	}
	for i, n := range p.nodes {
		at, style := p.Nodes[i], thinPen
		if n.cell == 0 {
			style.Fill = n.fill
			n.label.At = at.Center
			x, y := at.Center.X-at.Width/2, at.Center.Y-at.Height/2
			d.Add(drawing.Rect{X: x, Y: y, Width: at.Width, Height: at.Height, Style: style}, n.label)
			continue
		}
		if n.cell&m.ringed != 0 {
			d.Add(drawing.Circle{Center: at.Center, Radius: ringRadius, Style: drawing.Style{Fill: drawing.WhiteWins}})
		}
		style.Fill = cmp.Or(fills[i], drawing.Paper)
		d.Add(drawing.Circle{Center: at.Center, Radius: cellSize / 2, Style: style})
	}
	return d
}
