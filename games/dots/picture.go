package dots

import (
	"slices"
	"strconv"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/places"
)

// step is the distance between two dots in the picture.
const step = 1.5

func (s spot) point() games.Point {
	return games.Point{X: float64(s.x) * step / 2, Y: float64(s.y) * step / 2}
}

// Picture implements [games.Picturer]. The score is above the board.
func (g *Game) Picture(board Board) games.Picture {
	var p games.Picture
	cols, rows := g.options.Cols, g.options.Rows
	for _, box := range g.boxes() {
		place := games.Place{At: box.point(), Shape: games.Bare, Width: 0.7, Height: 0.7}
		if g.sides(box)&^board.Lines == 0 {
			place.Piece = "■"
		}
		p.Places = append(p.Places, place)
	}
	for i, line := range g.lines {
		place := games.Place{Name: line.name(), At: line.point(), Shape: games.Edge, Width: step, Height: 0.5}
		drawn := "-"
		if line.y%2 == 1 {
			place.Width, place.Height, drawn = place.Height, place.Width, "|"
		}
		if board.Lines>>i&1 != 0 {
			place.Piece = drawn
		}
		p.Places = append(p.Places, place)
	}
	for y := range rows + 1 {
		for x := range cols + 1 {
			p.Places = append(p.Places, games.Place{At: spot{2 * x, 2 * y}.point(), Shape: games.Dot})
		}
	}
	p.Cells = g.text(p.Places, board)
	for x := range cols + 1 {
		at := spot{2 * x, -1}.point()
		p.Places = append(p.Places, games.Place{At: at, Shape: games.Caption, Piece: places.Letters(x)})
	}
	for y := range rows + 1 {
		at := spot{-1, 2 * y}.point()
		p.Places = append(p.Places, games.Place{At: at, Shape: games.Caption, Piece: strconv.Itoa(y + 1)})
	}
	for i, piece := range score(board) {
		at := games.Point{X: float64(cols)*step/2 + [...]float64{-1.1, -0.45, 0.45, 1.1}[i], Y: float64(rows)*step + 0.8}
		p.Places = append(p.Places, games.Place{At: at, Shape: games.Bare, Width: 0.9, Height: 0.8, Piece: piece})
	}
	for x := range 2*cols + 1 {
		p.Columns = append(p.Columns, [...]string{places.Letters(x / 2), ""}[x%2])
	}
	for y := 2 * rows; y >= 0; y-- {
		p.Rows = append(p.Rows, [...]string{strconv.Itoa(y/2 + 1), ""}[y%2])
	}
	p.Rows = slices.Insert(p.Rows, 0, "")
	return p
}

func score(board Board) []string {
	return []string{"○", strconv.Itoa(int(board.Boxes[0])), "●", strconv.Itoa(int(board.Boxes[1]))}
}

// text is the picture for a terminal: a row with the score, and then a cell for each dot, line and box.
func (g *Game) text(drawn []games.Place, board Board) [][]string {
	cells := make([][]string, 2*g.options.Rows+2)
	for i := range cells {
		cells[i] = slices.Repeat([]string{" "}, 2*g.options.Cols+1)
	}
	cells[0] = score(board)
	for _, place := range drawn {
		x, y := int(place.At.X*2/step+0.5), int(place.At.Y*2/step+0.5)
		switch cell := &cells[len(cells)-1-y][x]; {
		case place.Shape == games.Dot:
			*cell = "+"
		case place.Piece != "":
			*cell = place.Piece
		}
	}
	return cells
}
