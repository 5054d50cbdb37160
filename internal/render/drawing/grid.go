package drawing

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/places"
)

func layOutGrid(p games.Picture, style BoardStyle) *Layout {
	if !style.Captions && p.Columns != nil {
		p.Rows, p.Columns = nil, nil
	}
	rows, columns := len(p.Cells), places.Columns(p)
	form := Form{Width: cellWidth(p, style.Cell), Height: style.Cell, Size: style.Cell, Tinted: p.Checkered}
	caption := Text{Size: captionSize(style.Cell), Color: Muted}
	left, below := 1.0, 1.0 // the margins, which hold the captions
	for _, name := range p.Rows {
		caption.Text = name
		left = max(left, caption.Width()+4)
	}
	if p.Columns != nil {
		below = caption.Size + 4
	}
	frame := Rect{X: left, Y: 1, Width: form.Width * float64(columns), Height: form.Height * float64(rows)}
	frame.Style.Fill = Paper
	l := &Layout{Width: left + frame.Width + 1, Height: 1 + frame.Height + below, Under: []Shape{frame}}
	for r := range rows {
		for c := range columns {
			x, y := left+form.Width*float64(c), 1+form.Height*float64(r)
			center := Point{x + form.Width/2, y + form.Height/2}
			l.Spots = append(l.Spots, Spot{center, form})
			if p.Checkered {
				shade := [...]Color{LightSquare, DarkSquare}[(rows-r+c)%2]
				l.Under = append(l.Under, form.outline(center, Style{Fill: shade}))
			}
		}
	}
	l.Over = gridLines(p, frame, rows, columns)
	caption.Anchor = End
	for r, name := range p.Rows[:min(rows, len(p.Rows))] {
		caption.Text = name
		caption.At = Point{left - 3, 1 + form.Height*(float64(r)+0.5)}
		l.Over = append(l.Over, caption)
	}
	caption.Anchor = Middle
	for c, name := range p.Columns[:min(columns, len(p.Columns))] {
		caption.Text = name
		caption.At = Point{left + form.Width*(float64(c)+0.5), l.Height - caption.Size/2 - 1}
		l.Over = append(l.Over, caption)
	}
	return l
}

// cellWidth is the height of a cell, or more if some text needs it.
func cellWidth(p games.Picture, height float64) float64 {
	width := height
	for _, row := range p.Cells {
		for _, content := range row {
			if !isShape(content) {
				width = max(width, cellText(content, height).Width()+0.3*height)
			}
		}
	}
	return width
}

func gridLines(p games.Picture, frame Rect, rows, columns int) []Shape {
	var thin, heavy []Shape
	add := func(i int, x1, y1, x2, y2 float64) {
		if p.Block > 0 && i%p.Block == 0 {
			heavy = append(heavy, Line(x1, y1, x2, y2, Style{Stroke: Ink, Width: 1}))
		} else if !p.Checkered {
			thin = append(thin, Line(x1, y1, x2, y2, Style{Stroke: Rule, Width: 0.6}))
		}
	}
	for r := 1; r < rows; r++ {
		y := frame.Y + frame.Height*float64(r)/float64(rows)
		add(r, frame.X, y, frame.X+frame.Width, y)
	}
	for c := 1; c < columns; c++ {
		x := frame.X + frame.Width*float64(c)/float64(columns)
		add(c, x, frame.Y, x, frame.Y+frame.Height)
	}
	frame.Style = Style{Stroke: Muted, Width: 0.7}
	return slices.Concat(thin, heavy, []Shape{frame})
}
