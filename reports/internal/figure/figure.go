// Package figure draws one position as a picture of its own, and can mark its moves with their outcomes.
package figure

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

const (
	margin     = 3.0
	textSize   = 8.0
	lineHeight = 12.0
	// leastWidth is the room for text below a narrow board.
	leastWidth = 170.0
)

// Position is what there is to draw. Its name stands in for a missing picture.
type Position struct {
	Name    string
	Picture *games.Picture
}

// Board draws the position alone.
func Board(p Position) *drawing.Drawing {
	board, _ := p.draw()
	return stack(p.Name, board)
}

// draw gives no layout if there is no picture.
func (p Position) draw() (*drawing.Drawing, *drawing.Layout) {
	if p.Picture == nil {
		const longest = 400
		style := drawing.Text{Size: 10, Color: drawing.Ink}
		return paragraph(drawing.Shorten(p.Name, longest), 2*leastWidth, style), nil
	}
	style := drawing.BoardStyle{Cell: drawing.CellToFit(*p.Picture, 180, 22, 36), Captions: true}
	layout := drawing.LayOut(*p.Picture, style)
	return layout.Draw(*p.Picture, games.Picture{}), layout
}

func paragraph(text string, width float64, style drawing.Text) *drawing.Drawing {
	measure := func(line string) float64 {
		style.Text = line
		return style.Width()
	}
	d := &drawing.Drawing{}
	for _, line := range fonts.Wrap(words.Visible(text), width, measure) {
		d.Width = max(d.Width, measure(line))
		style.At, style.Anchor = drawing.Point{Y: d.Height + lineHeight/2}, drawing.Start
		d.Add(style)
		d.Height += lineHeight
	}
	return d
}

// stack centres the parts below each other, on white so that they show on any page.
func stack(title string, parts ...*drawing.Drawing) *drawing.Drawing {
	d := &drawing.Drawing{Alt: title, Height: margin}
	for _, part := range parts {
		d.Width = max(d.Width, part.Width+2*margin)
	}
	var shapes []drawing.Shape
	for _, part := range parts {
		if len(part.Shapes) > 0 {
			shapes = append(shapes, part.At((d.Width-part.Width)/2, d.Height))
			d.Height += part.Height + margin
		}
	}
	d.Add(drawing.Rect{Width: d.Width, Height: d.Height, Style: drawing.Style{Fill: drawing.Paper}})
	d.Add(shapes...)
	return d
}
