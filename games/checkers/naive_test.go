package checkers_test

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/checkers"
)

// naive is the rules again, on a plain 8×8 array with no code of the game.
type naive struct{}

// A diagram holds w and b for men, W and B for kings, and 0 elsewhere.
type diagram [8][8]byte

// darkSquares is the row and column of each square, in reading order.
var darkSquares = func() (list [][2]int) {
	for cell := range 64 {
		if (cell/8+cell%8)%2 == 1 {
			list = append(list, [2]int{cell / 8, cell % 8})
		}
	}
	return list
}()

func diagramOf(b checkers.Board) (d diagram) {
	for i, at := range darkSquares {
		king := b.Kings >> i & 1
		if b.White>>i&1 == 1 {
			d[at[0]][at[1]] = "wW"[king]
		} else if b.Black>>i&1 == 1 {
			d[at[0]][at[1]] = "bB"[king]
		}
	}
	return d
}

func (d diagram) board() (b checkers.Board) {
	for i, at := range darkSquares {
		piece := d[at[0]][at[1]]
		if owns(games.White, piece) {
			b.White |= 1 << i
		}
		if owns(games.Black, piece) {
			b.Black |= 1 << i
		}
		if piece == 'W' || piece == 'B' {
			b.Kings |= 1 << i
		}
	}
	return b
}

func owns(player games.Player, piece byte) bool {
	return piece == "wb"[player] || piece == "WB"[player]
}

func ways(piece byte) [][2]int {
	all := [][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
	switch piece {
	case 'w':
		return all[:2]
	case 'b':
		return all[2:]
	}
	return all
}

func (d diagram) free(row, col int) bool {
	return row >= 0 && row < 8 && col >= 0 && col < 8 && d[row][col] == 0
}

// landed ends a move: it puts the piece down and lifts the captured ones.
func (d diagram) landed(piece byte, row, col int, captured [][2]int) checkers.Board {
	if piece == 'w' && row == 0 || piece == 'b' && row == 7 {
		piece -= 'a' - 'A'
	}
	for _, at := range captured {
		d[at[0]][at[1]] = 0
	}
	d[row][col] = piece
	return d.board()
}

func (d diagram) jumps(mover games.Player, piece byte, row, col int, captured [][2]int) (boards []checkers.Board) {
	for _, way := range ways(piece) {
		over, toRow, toCol := [2]int{row + way[0], col + way[1]}, row+2*way[0], col+2*way[1]
		if d.free(toRow, toCol) && owns(mover.Opponent(), d[over[0]][over[1]]) && !slices.Contains(captured, over) {
			boards = append(boards, d.jumps(mover, piece, toRow, toCol, append(slices.Clone(captured), over))...)
		}
	}
	if boards == nil && captured != nil {
		boards = append(boards, d.landed(piece, row, col, captured))
	}
	return boards
}

func (naive) Start() checkers.Board { return checkers.Board{} }

func (naive) Result(checkers.Board, games.Player) games.Result { return games.Ongoing }

func (naive) Moves(board checkers.Board, mover games.Player, buf []checkers.Board) []checkers.Board {
	var steps, jumps []checkers.Board
	whole := diagramOf(board)
	for _, at := range darkSquares {
		row, col := at[0], at[1]
		piece := whole[row][col]
		if !owns(mover, piece) {
			continue
		}
		lifted := whole
		lifted[row][col] = 0
		jumps = append(jumps, lifted.jumps(mover, piece, row, col, nil)...)
		for _, way := range ways(piece) {
			if lifted.free(row+way[0], col+way[1]) {
				steps = append(steps, lifted.landed(piece, row+way[0], col+way[1], nil))
			}
		}
	}
	if jumps != nil {
		return append(buf, jumps...)
	}
	return append(buf, steps...)
}
