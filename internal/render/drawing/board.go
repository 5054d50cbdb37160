package drawing

import (
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/textgrid"
)

// BoardStyle says how to draw a board.
type BoardStyle struct {
	// Cell is the height of a cell. A cell is wider if its text needs that.
	Cell float64
	// Captions adds the names of the columns. Those of the rows are also drawn
	// without it when the columns have none, for then they tell whose row it is.
	Captions bool
	// Before, if it has cells, is the board a move earlier. What differs is marked.
	Before games.Picture
}

// CellToFit is the cell size, between the limits, that makes the board's longer side about this long.
func CellToFit(p games.Picture, side, smallest, largest float64) float64 {
	return min(max(side/float64(max(len(p.Cells), columnsOf(p), 1)), smallest), largest)
}

func columnsOf(p games.Picture) (columns int) {
	for _, row := range p.Cells {
		columns = max(columns, len(row))
	}
	return columns
}

// Board draws a game's picture.
func Board(p games.Picture, style BoardStyle) *Drawing {
	if !style.Captions && p.Columns != nil {
		p.Rows, p.Columns = nil, nil
	}
	rows, columns := len(p.Cells), columnsOf(p)
	width, height := cellWidth(p, style.Cell), style.Cell
	caption := Text{Size: min(max(0.45*height, 7), 9), Color: Muted}
	left, below := 1.0, 1.0 // the margins, which hold the captions
	for _, name := range p.Rows {
		caption.Text = name
		left = max(left, caption.Width()+4)
	}
	if p.Columns != nil {
		below = caption.Size + 4
	}
	frame := Rect{X: left, Y: 1, Width: width * float64(columns), Height: height * float64(rows)}
	frame.Style.Fill = Paper
	d := &Drawing{Width: left + frame.Width + 1, Height: 1 + frame.Height + below}
	d.Alt = strings.ReplaceAll(textgrid.Picture(games.Picture{Cells: p.Cells}), "\n", " / ")
	d.Add(frame)
	for r, row := range p.Cells {
		for c, content := range row {
			x, y := left+width*float64(c), 1+height*float64(r)
			if fill := cellFill(p, style.Before, r, c); fill != 0 {
				d.Add(Rect{X: x, Y: y, Width: width, Height: height, Style: Style{Fill: fill}})
			}
			d.Add(piece(content, Point{x + width/2, y + height/2}, height, p.Checkered)...)
		}
	}
	d.Add(gridLines(p, frame, rows, columns)...)
	caption.Anchor = End
	for r, name := range p.Rows[:min(rows, len(p.Rows))] {
		caption.Text = name
		caption.At = Point{left - 3, 1 + height*(float64(r)+0.5)}
		d.Add(caption)
	}
	caption.Anchor = Middle
	for c, name := range p.Columns[:min(columns, len(p.Columns))] {
		caption.Text = name
		caption.At = Point{left + width*(float64(c)+0.5), d.Height - caption.Size/2 - 1}
		d.Add(caption)
	}
	return d
}

// cellWidth is the height of a cell, or more if some text needs it.
func cellWidth(p games.Picture, height float64) float64 {
	width := height
	for _, row := range p.Cells {
		for _, content := range row {
			if !isPiece(content) {
				width = max(width, cellText(content, height).Width()+0.3*height)
			}
		}
	}
	return width
}

func cellFill(p, before games.Picture, r, c int) Color {
	changed := r < len(before.Cells) && c < len(before.Cells[r]) && before.Cells[r][c] != p.Cells[r][c]
	switch {
	case changed && p.Checkered:
		return markedSquare
	case changed:
		return Highlight
	case p.Checkered && (len(p.Cells)-r+c)%2 == 1:
		return DarkSquare
	case p.Checkered:
		return LightSquare
	}
	return 0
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
