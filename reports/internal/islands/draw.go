package islands

import (
	"context"
	"math"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/render/layout"
)

const (
	textSize    = 8.0
	lineHeight  = 10.0
	bandHeight  = 14.0
	margin      = 8.0
	longestName = 60
)

var (
	bestPen  = drawing.Style{Stroke: drawing.Ink, Width: 1.9}
	otherPen = drawing.Style{Stroke: drawing.Muted, Width: 0.6}
)

// Draw lays the graph out and draws it under its legend.
func (g *Graph) Draw(ctx context.Context) (*drawing.Drawing, error) {
	placed := layout.Graph{Direction: g.Direction}
	var boxes, labels []*drawing.Drawing
	var best []bool
	cyclic := g.cyclic()
	for _, node := range g.Nodes {
		box := node.draw()
		boxes, placed.Nodes = append(boxes, box), append(placed.Nodes, layout.Node{Width: box.Width, Height: box.Height, Spine: node.onLine})
		for i, e := range node.edges {
			name := func(bold bool) *drawing.Drawing {
				return textBlock(e.label(), 90, drawing.Text{Size: textSize, Color: drawing.Ink, Bold: bold})
			}
			best, labels = append(best, node.marksBest(e)), append(labels, name(node.marksBest(e)))
			room := name(e.best) // the same in every round
			placed.Edges = append(placed.Edges, layout.Edge{
				From: node.number, To: e.to.number, LabelWidth: room.Width + 6, LabelHeight: room.Height,
				Backward: cyclic && e.to.number < node.number, Heavy: i == 0 && node.onLine,
			})
		}
	}
	if err := placed.Place(ctx); err != nil {
		return nil, err
	}
	body := &drawing.Drawing{}
	for i, e := range placed.Edges {
		body.Add(drawing.Group{Class: "edge", Title: g.Nodes[e.From].ID + "->" + g.Nodes[e.To].ID, Shapes: arrow(e.Curve, e.Tip, best[i])})
	}
	for i, e := range placed.Edges { // over every arrow, so that none strikes a name through
		x, y := e.Label.X-labels[i].Width/2, e.Label.Y-labels[i].Height/2
		body.Add(drawing.Rect{X: x, Y: y + 1, Width: labels[i].Width, Height: labels[i].Height - 2, Style: drawing.Style{Fill: drawing.Paper}}, labels[i].At(x, y))
	}
	for i, n := range placed.Nodes {
		group := boxes[i].At(n.Center.X-n.Width/2, n.Center.Y-n.Height/2)
		group.Class, group.Key, group.Title = "node", g.Nodes[i].ID, g.Nodes[i].Island.Name()
		body.Add(group)
	}
	key := legend(g.outcomes())
	d := &drawing.Drawing{Width: max(placed.Width, key.Width) + 2*margin, Height: placed.Height + key.Height + 3*margin, Alt: "Island diagram"}
	d.Add(key.At((d.Width-key.Width)/2, margin), body.At((d.Width-placed.Width)/2, key.Height+2*margin))
	return d, nil
}

// cyclic reports whether the drawn bridges form a cycle of more than one island.
func (g *Graph) cyclic() bool {
	const onPath, done = 1, 2
	state := make([]uint8, len(g.Nodes))
	var reachesPath func(*Node) bool
	reachesPath = func(n *Node) bool {
		if state[n.number] != 0 {
			return state[n.number] == onPath
		}
		state[n.number] = onPath
		found := slices.ContainsFunc(n.edges, func(e *edge) bool { return e.to != n && reachesPath(e.to) })
		state[n.number] = done
		return found
	}
	return slices.ContainsFunc(g.Nodes, reachesPath)
}

func arrow(curve []drawing.Point, tip drawing.Point, best bool) []drawing.Shape {
	pen, spread := otherPen, 0.32
	if best {
		pen, spread = bestPen, 0.48
	}
	base := curve[len(curve)-1]
	dx, dy := tip.X-base.X, tip.Y-base.Y
	if length := math.Hypot(dx, dy); length > 0 {
		dx, dy = dx*7*spread/length, dy*7*spread/length
	}
	return []drawing.Shape{
		drawing.Path{Points: curve, Curved: true, Style: pen},
		drawing.Path{Points: []drawing.Point{tip, {X: base.X - dy, Y: base.Y + dx}, {X: base.X + dy, Y: base.Y - dx}}, Style: drawing.Style{Fill: pen.Stroke}},
	}
}

// textBlock sets a name in centred lines, cutting a very long one.
func textBlock(text string, width float64, style drawing.Text) *drawing.Drawing {
	lines := fonts.Wrap(drawing.Shorten(words.Visible(text), longestName), width, func(s string) float64 {
		return fonts.Sans(style.Bold).Width(s, style.Size)
	})
	d := &drawing.Drawing{Height: lineHeight * float64(len(lines))}
	for _, style.Text = range lines {
		d.Width = max(d.Width, style.Width())
	}
	for i, line := range lines {
		style.Text, style.At = line, drawing.Point{X: d.Width / 2, Y: lineHeight * (float64(i) + 0.5)}
		d.Add(style)
	}
	return d
}

func (n *Node) draw() *drawing.Drawing {
	plain := drawing.Text{Size: textSize - 0.5, Color: drawing.Ink}
	turn, outcome := n.status()
	parts := []*drawing.Drawing{n.face(), textBlock(turn, 200, plain), textBlock(outcome, 200, plain)}
	if plain.Color = drawing.Muted; n.hidden > 0 {
		parts = append(parts, textBlock("+"+words.Number(n.hidden)+" not shown", 200, plain))
	}
	fill, onFill := drawing.Outcome(n.result())
	id := drawing.Text{Text: n.ID, Size: textSize, Color: onFill, Anchor: drawing.Start}
	label := drawing.Text{Text: n.Island.Label.String(), Size: textSize + 1, Color: onFill, Anchor: drawing.End, Bold: true}
	d := &drawing.Drawing{Width: id.Width() + label.Width() + 16, Height: bandHeight + 10}
	for _, part := range parts {
		d.Width, d.Height = max(d.Width, part.Width+8), d.Height+part.Height
	}
	if n.Waiting { // in a box of the final size, so that every round has the same layout
		label.Text, parts[2] = n.Label(), textBlock(NoLabel, 200, plain)
	}
	id.At, label.At = drawing.Point{X: 4, Y: bandHeight / 2}, drawing.Point{X: d.Width - 4, Y: bandHeight / 2}
	d.Add(drawing.Rect{Width: d.Width, Height: d.Height, Style: drawing.Style{Fill: drawing.Paper}},
		drawing.Rect{Width: d.Width, Height: bandHeight, Style: drawing.Style{Fill: fill}}, id, label)
	y := bandHeight + 4
	for i, part := range parts {
		d.Add(part.At((d.Width-part.Width)/2, y))
		if y += part.Height; i == 0 {
			y += 3
		}
	}
	border := drawing.Style{Stroke: drawing.Muted, Width: 0.7, Dashed: n.result() == games.Ongoing}
	if n.parent == nil {
		border.Stroke, border.Width = drawing.Ink, 2.2
	}
	d.Add(drawing.Rect{Width: d.Width, Height: d.Height, Style: border})
	return d
}

// face is the island's board, or else its name.
func (n *Node) face() *drawing.Drawing {
	if picture, ok := n.Island.Picture(); ok {
		return drawing.Board(picture, drawing.BoardStyle{Cell: drawing.CellToFit(picture, 39, 10, 15)})
	}
	return textBlock(n.boardName(), 110, drawing.Text{Size: textSize + 1, Color: drawing.Ink, Bold: true})
}

type legendEntry struct {
	text   string
	result games.Result
}

var (
	legendOutcomes = []legendEntry{{"White wins", games.WhiteWins}, {"Black wins", games.BlackWins}, {"draw", games.Draw}}
	legendNote     = "P: the player to move wins.  G: the player to move loses.  T: a draw.  Distances are in plies."
)

// outcomes are those of the legend.
func (g *Graph) outcomes() []legendEntry {
	if g.Round > 0 {
		return append(slices.Clone(legendOutcomes), legendEntry{NoLabel, games.Ongoing})
	}
	if slices.ContainsFunc(g.Nodes, func(n *Node) bool { return n.Island.Label.Assumed }) {
		return append(slices.Clone(legendOutcomes), legendEntry{"T?: unknown", games.Ongoing})
	}
	return legendOutcomes
}

func legend(outcomes []legendEntry) *drawing.Drawing {
	const swatch, middle = 18.0, 6.0
	d := &drawing.Drawing{Height: 26}
	entry := func(text string, sample ...drawing.Shape) {
		caption := drawing.Text{At: drawing.Point{X: swatch + 4, Y: middle}, Text: text, Size: textSize, Color: drawing.Ink, Anchor: drawing.Start}
		d.Add(drawing.Group{Offset: drawing.Point{X: d.Width}, Shapes: append(sample, caption)})
		d.Width += swatch + caption.Width() + 14
	}
	for _, outcome := range outcomes {
		fill, _ := drawing.Outcome(outcome.result)
		entry(outcome.text, drawing.Rect{Y: 1, Width: swatch, Height: 10, Style: drawing.Style{Fill: fill, Stroke: drawing.Muted, Width: 0.7, Dashed: outcome.result == games.Ongoing}})
	}
	entry("start", drawing.Rect{Y: 1, Width: swatch, Height: 10, Style: drawing.Style{Stroke: drawing.Ink, Width: 2.2}})
	from, base, tip := drawing.Point{Y: middle}, drawing.Point{X: swatch - 7, Y: middle}, drawing.Point{X: swatch, Y: middle}
	entry("best move", arrow([]drawing.Point{from, from, base, base}, tip, true)...)
	entry("other move", arrow([]drawing.Point{from, from, base, base}, tip, false)...)
	d.Add(drawing.Text{At: drawing.Point{X: d.Width/2 - 5, Y: 20}, Text: legendNote, Size: textSize, Color: drawing.Muted})
	return d
}

// Captioned is a drawing that can stand alone: on paper, under its title and
// its caption.
func Captioned(d *drawing.Drawing, title, caption string) *drawing.Drawing {
	whole := &drawing.Drawing{Width: d.Width, Height: margin, Alt: title}
	addLines := func(text string, style drawing.Text) {
		measure := func(s string) float64 { return fonts.Sans(style.Bold).Width(s, style.Size) }
		for _, style.Text = range fonts.Wrap(words.Visible(text), d.Width-2*margin, measure) {
			style.At = drawing.Point{X: d.Width / 2, Y: whole.Height + 0.7*style.Size}
			whole.Add(style)
			whole.Height += 1.4 * style.Size
		}
	}
	addLines(title, drawing.Text{Size: 13, Color: drawing.Ink, Bold: true})
	addLines(caption, drawing.Text{Size: textSize + 1, Color: drawing.Muted})
	whole.Add(d.At(0, whole.Height))
	whole.Height += d.Height
	whole.Shapes = slices.Insert(whole.Shapes, 0, drawing.Shape(drawing.Rect{Width: whole.Width, Height: whole.Height, Style: drawing.Style{Fill: drawing.Paper}}))
	return whole
}
