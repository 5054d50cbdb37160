package islands

import (
	"context"
	"slices"
	"strconv"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/layout"
)

// tagHeight is that of the strip below an island which tells its step.
const tagHeight = 14.0

// Draw lays the graph out once, and draws it for each solver.
func (t *Traced) Draw(ctx context.Context) (doc.Trace, error) {
	g := t.graph
	var boxes []*drawing.Drawing
	for _, node := range g.Nodes {
		for _, tag := range append(t.Tags(node), notVisited) {
			node.leastWidth = max(node.leastWidth, tagText(tag).Width()+margin)
		}
		boxes = append(boxes, tagged(node.draw(), ""))
	}
	placed, err := g.layOut(ctx, boxes)
	if err != nil {
		return doc.Trace{}, err
	}
	legend := g.legend()
	block := doc.Trace{Legend: legend}
	legend.Alt = "Legend"
	var stills []*drawing.Drawing
	meter := progress.Start(ctx, "drawing the searches", int64(len(t.panels)))
	for i, p := range t.panels {
		if err := meter.Update(int64(i)); err != nil {
			return doc.Trace{}, err
		}
		stills = append(stills, Captioned(p.draw(g, placed, false), p.Solver, p.caption))
		block.Panels = append(block.Panels, doc.TracePanel{
			Title: p.Solver, Caption: p.caption, Unit: p.unit(), Drawing: p.draw(g, placed, true),
		})
	}
	block.Whole = doc.Figure{Drawing: underLegend(sideBySide(stills), legend), Caption: g.Caption, Large: true}
	return block, nil
}

// draw greys what the solver never came to. For a slider, each island lies on its look from before its step.
func (p panel) draw(g *Graph, placed *layout.Graph, forSlider bool) *drawing.Drawing {
	body := &drawing.Drawing{Width: placed.Width, Height: placed.Height}
	arrows, names := g.drawBridges(placed)
	for i, route := range placed.Edges {
		from, to := p.steps[route.From], p.steps[route.To]
		if from == never || to == never {
			arrows[i].Shapes, names[i] = greyed(arrows[i].Shapes), greyed(names[i])
		} else if forSlider {
			arrows[i].Key = stepKey(max(from, to))
		}
		body.Add(arrows[i])
	}
	body.Add(slices.Concat(names...)...)
	for _, node := range g.Nodes {
		body.Add(node.place(p.drawIsland(node, forSlider), placed))
	}
	const leastWidth = 170 // for the caption
	d := &drawing.Drawing{Width: max(body.Width+2*margin, leastWidth), Height: body.Height + 2*margin}
	d.Alt = "The islands that " + p.Solver + " visits"
	d.Add(body.At((d.Width-body.Width)/2, margin))
	return d
}

func (p panel) drawIsland(n *Node, forSlider bool) *drawing.Drawing {
	step := p.steps[n.number]
	if step == never {
		return unvisited(n.draw(), notVisited)
	}
	visited := tagged(n.draw(), p.tag(n))
	if !forSlider {
		return visited
	}
	earlier := *n
	earlier.waiting = n.waiting || p.ByRounds
	d := unvisited(earlier.draw(), "not yet")
	d.Add(drawing.Group{Class: "step", Key: stepKey(step), Title: n.Island.Name(), Shapes: visited.Shapes})
	return d
}

func stepKey(step int) string {
	if step == last {
		return "last"
	}
	return strconv.Itoa(step)
}

func tagText(text string) drawing.Text {
	return drawing.Text{Text: text, Size: textSize + 1, Color: drawing.Paper, Bold: true}
}

// withStrip adds a strip with text below a box.
func withStrip(box *drawing.Drawing, style drawing.Style, text drawing.Text) *drawing.Drawing {
	text.At = drawing.Point{X: box.Width / 2, Y: box.Height + tagHeight/2}
	box.Add(drawing.Rect{Y: box.Height, Width: box.Width, Height: tagHeight, Style: style}, text)
	box.Height += tagHeight
	return box
}

func tagged(box *drawing.Drawing, tag string) *drawing.Drawing {
	return withStrip(box, drawing.Style{Fill: drawing.Ink, Stroke: drawing.Ink, Width: 0.7}, tagText(tag))
}

// unvisited says so in words and by a hollow strip, as well as by grey.
func unvisited(box *drawing.Drawing, tag string) *drawing.Drawing {
	box.Shapes = greyed(box.Shapes)
	hollow := drawing.Style{Fill: drawing.Paper, Stroke: drawing.Muted, Width: 0.5, Dashed: true}
	return withStrip(box, hollow, drawing.Text{Text: tag, Size: textSize, Color: drawing.Muted})
}

// greyed is a copy of the shapes in pale greys. Text stays dark enough to be read.
func greyed(shapes []drawing.Shape) (grey []drawing.Shape) {
	for _, shape := range shapes {
		switch s := shape.(type) {
		case drawing.Rect:
			s.Style = paled(s.Style)
			if s.Style.Fill == drawing.Rule { // a band, which has text on it
				s.Style.Fill = drawing.Shade
			}
			shape = s
		case drawing.Circle:
			s.Style = paled(s.Style)
			shape = s
		case drawing.Path:
			s.Style = paled(s.Style)
			shape = s
		case drawing.Text:
			s.Color = drawing.Muted
			shape = s
		case drawing.Group:
			s.Shapes = greyed(s.Shapes)
			shape = s
		}
		grey = append(grey, shape)
	}
	return grey
}

// paled keeps dark fills apart from light ones, so that the two sides' pieces still differ.
func paled(style drawing.Style) drawing.Style {
	if style.Stroke != 0 {
		style.Stroke = drawing.Rule
	}
	const dark, light = 3 * 0x80, 3 * 0xf8
	switch r, g, b := style.Fill.RGB(); {
	case style.Fill == 0:
	case r+g+b < dark:
		style.Fill = drawing.Rule
	case r+g+b < light:
		style.Fill = drawing.Shade
	default:
		style.Fill = drawing.Paper
	}
	return style
}

// sideBySide sets panels of one width in even rows of up to three, each in a frame and level at the bottom.
func sideBySide(panels []*drawing.Drawing) *drawing.Drawing {
	const maxInRow = 3
	rows := (len(panels) + maxInRow - 1) / maxInRow
	d := &drawing.Drawing{}
	for row := range slices.Chunk(panels, (len(panels)+rows-1)/rows) {
		height := 0.0
		for _, p := range row {
			height = max(height, p.Height)
		}
		for i, p := range row {
			x := float64(i) * (p.Width + margin)
			border := drawing.Style{Stroke: drawing.Rule, Width: 0.7}
			d.Add(p.At(x, d.Height+height-p.Height),
				drawing.Rect{X: x, Y: d.Height, Width: p.Width, Height: height, Style: border})
			d.Width = max(d.Width, x+p.Width)
		}
		d.Height += height + margin
	}
	d.Height -= margin
	return d
}
