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
	rows, columns := len(p.Cells), columnsOf(p)
	width, height := style.Cell, style.Cell
	for _, row := range p.Cells {
		for _, content := range row {
			if !isPiece(content) {
				width = max(width, cellText(content, height).Width()+0.3*height)
			}
		}
	}
	caption := Text{Size: min(max(0.45*height, 7), 9), Color: Muted}
	left, below := 1.0, 1.0
	showRows := style.Captions || p.Columns == nil
	for _, caption.Text = range p.Rows {
		if showRows {
			left = max(left, caption.Width()+4)
		}
	}
	if style.Captions && p.Columns != nil {
		below = caption.Size + 4
	}
	d := &Drawing{Width: left + width*float64(columns) + 1, Height: 1 + height*float64(rows) + below}
	d.Alt = strings.ReplaceAll(textgrid.Picture(games.Picture{Cells: p.Cells}), "\n", " / ")
	frame := Rect{left, 1, width * float64(columns), height * float64(rows), Style{Fill: Paper}}
	d.Add(frame)
	for r, row := range p.Cells {
		for c, content := range row {
			cell := Rect{left + width*float64(c), 1 + height*float64(r), width, height, Style{}}
			if cell.Style.Fill = cellFill(p, style.Before, r, c); cell.Style.Fill != 0 {
				d.Add(cell)
			}
			d.Add(piece(content, Point{cell.X + width/2, cell.Y + height/2}, height, p.Checkered)...)
		}
	}
	d.Add(gridLines(p, frame, rows, columns)...)
	for r := 0; r < min(rows, len(p.Rows)) && showRows; r++ {
		caption.At, caption.Text, caption.Anchor = Point{left - 3, 1 + height*(float64(r)+0.5)}, p.Rows[r], End
		d.Add(caption)
	}
	for c := 0; c < min(columns, len(p.Columns)) && style.Captions; c++ {
		caption.At, caption.Text, caption.Anchor = Point{left + width*(float64(c)+0.5), d.Height - caption.Size/2 - 1}, p.Columns[c], Middle
		d.Add(caption)
	}
	return d
}

func cellFill(p, before games.Picture, r, c int) Color {
	changed := r < len(before.Cells) && c < len(before.Cells[r]) && before.Cells[r][c] != p.Cells[r][c]
	switch {
	case changed && p.Checkered:
		return Highlight + 1 // which no style sheet darkens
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
	return append(append(thin, heavy...), frame)
}

func isPiece(content string) bool {
	return slices.Contains([]string{"", "x", "o", "○", "●", "⛁", "⛃"}, content)
}

const longestCellText = 24

func cellText(content string, size float64) Text {
	text := Text{Text: Shorten(content, longestCellText), Size: 0.62 * size, Color: Ink}
	if r := []rune(content); len(r) == 1 && r[0] >= '♔' && r[0] <= '♟' {
		text.Size = 0.76 * size
	}
	return text
}

func piece(content string, at Point, size float64, checkered bool) []Shape {
	ink := Ink
	if checkered {
		ink = Dark
	}
	pen, arm := Style{Stroke: ink, Width: max(0.09*size, 0.9)}, 0.24*size
	switch content {
	case "":
		return nil
	case "x":
		return []Shape{Line(at.X-arm, at.Y-arm, at.X+arm, at.Y+arm, pen), Line(at.X-arm, at.Y+arm, at.X+arm, at.Y-arm, pen)}
	case "o":
		return []Shape{Circle{at, 0.27 * size, pen}}
	case "○":
		return []Shape{Circle{at, 0.36 * size, Style{Fill: Light, Stroke: Dark, Width: 0.8}}}
	case "●":
		return []Shape{Circle{at, 0.36 * size, Style{Fill: Dark, Stroke: Muted, Width: 0.8}}}
	case "⛁":
		return append(piece("○", at, size, checkered), crown(at, size, Dark))
	case "⛃":
		return append(piece("●", at, size, checkered), crown(at, size, Light))
	}
	text := cellText(content, size)
	text.At, text.Color = at, ink
	return []Shape{text}
}

// crown marks a disc as a king.
func crown(at Point, size float64, color Color) Shape {
	var corners []Point
	for _, p := range []Point{{-18, 14}, {-23, -13}, {-10, -1}, {0, -20}, {10, -1}, {23, -13}, {18, 14}} {
		corners = append(corners, Point{at.X + p.X*size/100, at.Y + p.Y*size/100})
	}
	return Path{Points: corners, Style: Style{Fill: color}}
}

// Shorten cuts text to a number of characters, and shows that it did.
func Shorten(text string, characters int) string {
	if runes := []rune(text); len(runes) > characters {
		return string(runes[:characters-1]) + "…"
	}
	return text
}
