package checkers

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/notation"
)

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	title := "Checkers"
	if g.options.Pieces != 0 {
		title = fmt.Sprintf("Checkers endings of up to %d pieces", g.options.Pieces)
	}
	return games.Description{
		Title: title,
		Sides: [2]string{"○", "●"},
		Rules: "English draughts, which Black opens. A man steps diagonally forwards, " +
			"or captures by jumping that way; a king goes backwards too. A player who can capture must, " +
			"and jumps on while that piece can. A man that reaches the far row is crowned, which ends the move. " +
			"A player with no move loses, and endless play is a draw.",
	}
}

// A move is the squares of a path and the board that it reaches.
type move struct {
	squares  []int
	captures bool
	to       Board
}

func legalMoves(board Board, mover games.Player) (moves []move) {
	captures := board.capturers(mover) != 0
	eachMove(board, mover, func(to Board, p path) { moves = append(moves, move{p.squares(), captures, to}) })
	return moves
}

func (m move) ends() []int { return []int{m.squares[0], m.squares[len(m.squares)-1]} }

func (m move) spell(squares []int) string {
	if m.captures {
		return notation.Join(squares, "x")
	}
	return notation.Join(squares, "-")
}

// matching lists the moves that some squares can stand for, one for each board: the
// move with just that path, or else those with these two ends.
func matching(moves []move, squares []int) (found []move) {
	for _, m := range moves {
		if slices.Equal(m.squares, squares) {
			return []move{m}
		}
		sameBoard := func(other move) bool { return other.to == m.to }
		if slices.Equal(m.ends(), squares) && !slices.ContainsFunc(found, sameBoard) {
			found = append(found, m)
		}
	}
	return found
}

// MoveName implements [games.MoveNamer]. It gives the whole path only where the
// ends are not enough.
func (*Game) MoveName(from Board, mover games.Player, to Board) string {
	moves := legalMoves(from, mover)
	for _, m := range moves {
		if m.to != to {
			continue
		}
		if found := matching(moves, m.ends()); len(found) == 1 && found[0].to == to {
			return m.spell(m.ends())
		}
		return m.spell(m.squares)
	}
	return ""
}

var (
	movePattern   = regexp.MustCompile(`^(\d+(?:[-–xX×:]\d+)+)[!?*]*$`)
	squarePattern = regexp.MustCompile(`\d+`)
)

// ParseMove implements [games.MoveParser]. As older books do, it takes "-" for a capture too.
func (*Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	if !movePattern.MatchString(text) {
		return from, errors.New("a move looks like 11-15, 15x24 or 15x24x31")
	}
	var typed []int
	for _, number := range squarePattern.FindAllString(text, -1) {
		square, err := parseSquare(number)
		if err != nil {
			return from, err
		}
		typed = append(typed, square)
	}
	moves := legalMoves(from, mover)
	found := matching(moves, typed)
	if len(found) == 0 {
		return from, whyIllegal(from, mover, moves, typed)
	}
	if len(found) == 1 {
		return found[0].to, nil
	}
	var paths []string
	for _, m := range found {
		paths = append(paths, m.spell(m.squares))
	}
	return from, fmt.Errorf("it is ambiguous: give the whole path, %s", strings.Join(paths, " or "))
}

func whyIllegal(board Board, mover games.Player, moves []move, typed []int) error {
	if mine, _ := board.sides(mover); mine>>(typed[0]-1)&1 == 0 {
		return fmt.Errorf("the mover has no piece on %d", typed[0])
	}
	for _, m := range moves {
		if len(m.squares) > len(typed) && slices.Equal(m.squares[:len(typed)], typed) {
			return fmt.Errorf("the capture must go on, as in %s", m.spell(m.squares))
		}
	}
	if board.capturers(mover) != 0 {
		return errors.New("a capture is forced, and that is not one of them")
	}
	return fmt.Errorf("the piece on %d cannot go there", typed[0])
}

// Clicks implements [games.Clicker]: every square of the path.
func (*Game) Clicks(from Board, mover games.Player, to Board) (ways [][]string) {
	for _, m := range legalMoves(from, mover) {
		if m.to != to {
			continue
		}
		var way []string
		for _, square := range m.squares {
			row, i := (square-1)/4, (square-1)%4
			way = append(way, fmt.Sprintf("%c%d", 'a'+2*i+1-row%2, 8-row))
		}
		ways = append(ways, way)
	}
	return ways
}

// Picture implements [games.Picturer]. White sits at the bottom, and each row's
// caption gives its squares.
func (*Game) Picture(board Board) games.Picture {
	picture := games.Picture{Checkered: true}
	for row := range 8 {
		cells := make([]string, 8)
		for i := range 4 {
			at := 4*row + i
			kind := board.White>>at&1 + 2*(board.Black>>at&1) + 2*(board.Kings>>at&1)
			cells[2*i+1-row%2] = [...]string{"", "○", "●", "⛁", "⛃"}[kind]
		}
		picture.Cells = append(picture.Cells, cells)
		picture.Rows = append(picture.Rows, fmt.Sprintf("%d-%d", 4*row+1, 4*row+4))
	}
	return picture
}
