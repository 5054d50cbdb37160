package dots

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/grid"
	"github.com/crab/crab/internal/gamekit/notation"
	"github.com/crab/crab/internal/gamekit/places"
)

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	return games.Description{
		Title: fmt.Sprintf("Dots and boxes on %d×%d", g.options.Cols, g.options.Rows),
		Sides: [2]string{"○", "●"},
		Rules: "The players take turns to draw a line between two dots. Whoever closes a box scores it and " +
			"moves again. When all the lines are drawn, the player with more boxes wins.",
	}
}

// ends names the two dots of a line.
func (s spot) ends() (first, second string) {
	name := func(x, y int) string { return places.Letters(x) + strconv.Itoa(y+1) }
	return name(s.x/2, s.y/2), name((s.x+1)/2, (s.y+1)/2)
}

func (s spot) name() string {
	first, second := s.ends()
	return first + "-" + second
}

// PositionName implements [games.PositionNamer].
func (g *Game) PositionName(board Board, mover games.Player) string {
	rows := make([]string, 2*g.options.Rows+1)
	for i, line := range g.lines {
		rows[line.y] += [...]string{".", "x"}[board.Lines>>i&1]
	}
	slices.Reverse(rows)
	return fmt.Sprintf("%s %d:%d %v", strings.Join(rows, "/"), board.Boxes[0], board.Boxes[1], mover)
}

// ParsePosition implements [games.PositionParser]. It also reads - and | for a drawn line. A score
// of 0:0 may be left out, and so may the mover White.
func (g *Game) ParsePosition(text string) (board Board, mover games.Player, err error) {
	text, mover, _ = notation.CutMover(text)
	rows, score, hasScore := strings.Cut(text, " ")
	boxes := []int{0, 0}
	if board.Lines, err = g.parseRows(rows); err == nil && hasScore {
		boxes, err = notation.Numbers(score, ":-", 2)
	}
	if err != nil {
		return board, mover, fmt.Errorf("%w; a position looks like %q", err, g.PositionName(Board{}, games.White))
	}
	isOpen := func(box spot) bool { return g.sides(box)&^board.Lines != 0 }
	closed := len(slices.DeleteFunc(g.boxes(), isOpen))
	if boxes[0] > closed || boxes[1] != closed-boxes[0] {
		return board, mover, fmt.Errorf("the score is %d:%d, but the lines close %d of the boxes",
			boxes[0], boxes[1], closed)
	}
	board.Boxes = [2]uint8{uint8(boxes[0]), uint8(boxes[1])}
	return board, mover, nil
}

func (g *Game) parseRows(text string) (lines uint64, err error) {
	rows := strings.Split(text, "/")
	if want := 2*g.options.Rows + 1; len(rows) != want {
		return 0, fmt.Errorf("want %d rows of lines separated by /, but got %d", want, len(rows))
	}
	for i, row := range rows {
		y, marks := len(rows)-1-i, []rune(row)
		if want := g.options.Cols + y%2; len(marks) != want {
			return 0, fmt.Errorf("row %d from the top has %d lines, not %d", i+1, len(marks), want)
		}
		for j, mark := range marks {
			if strings.ContainsRune("xX-|", mark) {
				lines |= 1 << slices.Index(g.lines, spot{2*j + 1 - y%2, y})
			} else if mark != '.' {
				return 0, fmt.Errorf("%q is not x or a dot", mark)
			}
		}
	}
	return lines, nil
}

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from Board, _ games.Player, to Board) string {
	return g.lines[grid.First(from.Lines^to.Lines)].name()
}

// ParseMove implements [games.MoveParser]. The dots may come in either order, and with no dash.
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	typed := strings.ToLower(strings.ReplaceAll(text, "-", ""))
	line := slices.IndexFunc(g.lines, func(line spot) bool {
		first, second := line.ends()
		return typed == first+second || typed == second+first
	})
	if line < 0 {
		return from, errors.New("a line joins two dots that are next to each other, as a1-a2 does")
	}
	if from.Lines>>line&1 != 0 {
		return from, errors.New("that line is drawn")
	}
	return g.draw(from, mover, line), nil
}

// Clicks implements [games.Clicker].
func (g *Game) Clicks(from Board, mover games.Player, to Board) [][]string {
	return [][]string{{g.MoveName(from, mover, to)}}
}
