package grid

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/gamekit/notation"
)

// Sides holds the marks of White and Black.
var Sides = [2]string{"x", "o"}

// Name is a cell's column letter and row number.
func (g Grid) Name(cell int) string {
	return string(rune('a'+cell%g.Cols)) + strconv.Itoa(cell/g.Cols+1)
}

// Cell reads a name in either letter case.
func (g Grid) Cell(name string) (int, error) {
	for cell := range g.Cells() {
		if strings.EqualFold(name, g.Name(cell)) {
			return cell, nil
		}
	}
	return 0, fmt.Errorf("the cells are a1 to %s", g.Name(g.Cells()-1))
}

// holder is 0 for an empty cell, 1 for x, 2 for o, and 3 for a cell in both sets.
func holder(x, o uint64, cell int) uint64 { return x>>cell&1 + 2*(o>>cell&1) }

// Mark is what a picture shows in a cell.
func Mark(x, o uint64, cell int) string { return [...]string{"", "x", "o", "?"}[holder(x, o, cell)] }

// Format writes the rows from the top, as "x../.o./..x".
func (g Grid) Format(x, o uint64) string {
	text := make([]byte, 0, g.Cells()+g.Rows)
	for row := g.Rows - 1; row >= 0; row-- {
		for cell := row * g.Cols; cell < (row+1)*g.Cols; cell++ {
			text = append(text, ".xo?"[holder(x, o, cell)])
		}
		text = append(text, '/')
	}
	return string(text[:len(text)-1])
}

// Parse undoes Format. It takes either letter case, "-" or "_" for an empty
// cell, and spaces anywhere.
func (g Grid) Parse(text string) (x, o uint64, err error) {
	rows := strings.Split(strings.Join(strings.Fields(text), ""), "/")
	if len(rows) != g.Rows {
		return 0, 0, fmt.Errorf("want %d rows separated by /, as in %s, but got %d", g.Rows, g.Format(0, 0), len(rows))
	}
	for i, row := range rows {
		cells := []rune(row)
		if len(cells) != g.Cols {
			return 0, 0, fmt.Errorf("row %d from the top has %d cells, not %d", i+1, len(cells), g.Cols)
		}
		for col, mark := range cells {
			bit := uint64(1) << ((g.Rows-1-i)*g.Cols + col)
			switch mark {
			case 'x', 'X':
				x |= bit
			case 'o', 'O':
				o |= bit
			case '.', '-', '_':
			default:
				return 0, 0, fmt.Errorf("%q is not x, o or a dot", mark)
			}
		}
	}
	return x, o, nil
}

// CutMover is [notation.CutMover] with the sides x and o, except that the last
// cell of a board typed with spaces is not taken for the mover.
func (g Grid) CutMover(text string) (rest string, mover games.Player, found bool) {
	if _, _, err := g.Parse(text); err == nil {
		return text, games.White, false
	}
	return notation.CutMover(text, "x", "o")
}

// Draw makes a picture with the usual captions.
func (g Grid) Draw(content func(cell int) string) games.Picture {
	p := games.Picture{Cells: make([][]string, g.Rows)}
	for col := range g.Cols {
		p.Columns = append(p.Columns, string(rune('a'+col)))
	}
	for i := range g.Rows {
		row := g.Rows - 1 - i
		p.Rows = append(p.Rows, strconv.Itoa(row+1))
		p.Cells[i] = make([]string, g.Cols)
		for col := range g.Cols {
			p.Cells[i][col] = content(row*g.Cols + col)
		}
	}
	return p
}

// DrawMarks is Draw for two sets of cells, shown as x and o.
func (g Grid) DrawMarks(x, o uint64) games.Picture {
	return g.Draw(func(cell int) string { return Mark(x, o, cell) })
}

// The refusals that the games which place marks share.
var (
	ErrTaken      = errors.New("that cell is taken")
	ErrNoLastMove = errors.New("no last move can have led here from a game that was still going on")
)

// MoverAfter tells whose turn it is when x and o have placed so many marks.
// Any player who is said to move must be that one.
func MoverAfter(xs, os int, said ...games.Player) (games.Player, error) {
	if xs != os && xs != os+1 {
		return games.White, fmt.Errorf("there are %d x and %d o, but x moves first and turns alternate", xs, os)
	}
	mover := games.Player(xs - os)
	if slices.Contains(said, mover.Opponent()) {
		return mover, fmt.Errorf("with %d x and %d o it is %v to move", xs, os, mover)
	}
	return mover, nil
}

// ParseGame reads a position of a game in which x and o place marks in turn
// until one has a line. It refuses one that play cannot have led to. lastOf
// gives those cells of a full set that could have been filled last.
func (l *Lines) ParseGame(text string, lastOf func(taken uint64) uint64) ([2]uint64, games.Player, error) {
	var said []games.Player
	text, named, isNamed := l.CutMover(text)
	if isNamed {
		said = append(said, named)
	}
	x, o, err := l.Parse(text)
	marks := [2]uint64{x, o}
	if err != nil {
		return marks, games.White, err
	}
	mover, err := MoverAfter(bits.OnesCount64(x), bits.OnesCount64(o), said...)
	last := marks[mover.Opponent()]
	if err != nil || last == 0 {
		return marks, mover, err
	}
	if l.In(marks[mover]) {
		return marks, mover, errors.New("the player to move has a line, so the game ended before the last move")
	}
	for cell := range combin.Members(last & lastOf(x|o)) {
		if !l.In(last &^ cell) {
			return marks, mover, nil
		}
	}
	return marks, mover, ErrNoLastMove
}
