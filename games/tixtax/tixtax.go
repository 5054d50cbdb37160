// Package tixtax is ultimate tic-tac-toe, as solution-to-tixtax plays it. There
// are nine small boards, and the cell that is played sends the opponent to the
// small board in the same place. A won or full board is closed, and a player who
// is sent there may play in any open one. Three won boards in a line win, and
// otherwise the game is a tie when all are closed.
//
// A position is its nine rows from the top, then the small board to play in:
// top-left, top, …, centre, …, bottom-right, or any. A move is a cell, from a1 at
// the bottom left to i9.
//
// The game has no options. It is too large to solve from the start, but late positions are not.
// There are 33,782,544 paths of seven plies, as the tests of several engines agree.
package tixtax

import (
	"math/bits"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
	"github.com/crab/crab/internal/gamekit/grid"
)

// The small boards and the large one are all sets of nine, so tables of 512 entries tell whether
// any of them has a line, and what would complete one. A move changes only its own small board.

// Board holds sets of nine: the cells of a small board, or the small boards
// themselves. In each, bit 0 is the bottom left and bit 1 is to its right. Get
// one from Start, Moves or ParsePosition.
type Board struct {
	marks  [2][9]uint16
	won    [2]uint16
	closed uint16
	// playable is where the mover may play. Keeping that, rather than the last
	// move, makes all the ways to be given the same choice one board.
	playable uint16
}

const all = 1<<9 - 1

// completing holds, for each set, what would make a line with it. hasLine holds
// whether it has one already.
var completing, hasLine = lineTables()

func lineTables() (completing [all + 1]uint16, hasLine [all + 1]bool) {
	for set := range uint16(all + 1) {
		// An octal digit is a row.
		for _, line := range [...]uint16{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421} {
			switch missing := line &^ set; bits.OnesCount16(missing) {
			case 0:
				hasLine[set] = true
			case 1:
				completing[set] |= missing
			}
		}
	}
	return completing, hasLine
}

func first(set uint16) int { return bits.TrailingZeros16(set) }

func (b *Board) empty(small int) uint16 { return all &^ (b.marks[0][small] | b.marks[1][small]) }

// settle closes a small board if the player has won it or it is full.
func (b *Board) settle(player games.Player, small int) {
	if hasLine[b.marks[player][small]] {
		b.won[player] |= 1 << small
		b.closed |= 1 << small
	} else if b.empty(small) == 0 {
		b.closed |= 1 << small
	}
}

// sentBy is where a player may play after the opponent has marked this cell.
func (b *Board) sentBy(cell int) uint16 {
	switch {
	case hasLine[b.won[0]] || hasLine[b.won[1]]:
		return 0
	case b.closed>>cell&1 != 0:
		return all &^ b.closed
	}
	return 1 << cell
}

func (b *Board) mark(player games.Player, small, cell int) {
	b.marks[player][small] |= 1 << cell
	b.settle(player, small)
	b.playable = b.sentBy(cell)
}

// played finds the move between two boards.
func played(from, to *Board, mover games.Player) (small, cell int) {
	small = first(from.playable)
	for small < 8 && from.marks[mover][small] == to.marks[mover][small] {
		small++
	}
	return small, first(from.marks[mover][small] ^ to.marks[mover][small])
}

// OpenCells counts the empty cells of the small boards that are not closed. The
// game lasts at most that many more plies.
func (b Board) OpenCells() (count int) {
	for open := all &^ b.closed; open != 0; open &= open - 1 {
		count += bits.OnesCount16(b.empty(first(open)))
	}
	return count
}

// Game is TixTax.
type Game struct{ symmetries []grid.Symmetry }

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.MoveParser[Board]
	games.Symmetric[Board]
	games.Hinter[Board]
} = (*Game)(nil)

// New makes the game.
func New() *Game { return &Game{grid.Grid{Cols: 3, Rows: 3}.Symmetries()} }

// Start is the empty board, where x may play anywhere.
func (*Game) Start() Board { return Board{playable: all} }

// Moves marks each empty cell of the small boards that the mover may play in.
func (*Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	for playable := board.playable; playable != 0; playable &= playable - 1 {
		small := first(playable)
		for empty := board.empty(small); empty != 0; empty &= empty - 1 {
			buf = append(buf, board)
			buf[len(buf)-1].mark(mover, small, first(empty))
		}
	}
	return buf
}

// Result looks for a line of small boards of the player who has just moved.
func (*Game) Result(board Board, mover games.Player) games.Result {
	switch {
	case hasLine[board.won[mover.Opponent()]]:
		return mover.Opponent().Wins()
	case board.closed == all:
		return games.Draw
	}
	return games.Ongoing
}

// Describe implements [games.Describer].
func (*Game) Describe() games.Description {
	return games.Description{
		Title: "TixTax",
		Sides: grid.Sides,
		Rules: "Ultimate tic-tac-toe, on nine small boards. " +
			"The cell that a player marks sends the opponent to the small board in the same place. " +
			"A small board that is won or full is closed, and a player who is sent there may play in any open one. " +
			"Three won boards in a line win. If all are closed without that, the game is a tie.",
	}
}

// Images implements [games.Symmetric]. A symmetry moves the small boards and
// their cells alike.
func (g *Game) Images(board Board, buf []Board) []Board {
	for _, s := range g.symmetries {
		of := func(set uint16) uint16 { return uint16(s.Of(uint64(set))) }
		image := Board{closed: of(board.closed), playable: of(board.playable)}
		image.won = [2]uint16{of(board.won[0]), of(board.won[1])}
		for small := range 9 {
			to := first(of(1 << small))
			image.marks[0][to] = of(board.marks[0][small])
			image.marks[1][to] = of(board.marks[1][small])
		}
		buf = append(buf, image)
	}
	return buf
}

// Hint implements [games.Hinter]. It puts a win first, and last a move that
// lets the opponent win at once. Between them it likes to win small boards, and
// to leave the opponent few moves, of which none wins one.
func (*Game) Hint(from Board, mover games.Player, to Board) int {
	const (
		decisive = 1000
		// The other weights are in moves left to the opponent.
		givesBoard, winsBoard = 8, 10
		largeLine, smallLine  = 6, 2 // for a threat that is made or blocked
	)
	if hasLine[to.won[mover]] {
		return decisive
	}
	opponent, hint := mover.Opponent(), 0
	var winnable uint16
	for playable := to.playable; playable != 0; playable &= playable - 1 {
		small := first(playable)
		if completing[to.marks[opponent][small]]&to.empty(small) != 0 {
			winnable |= 1 << small
		}
		hint -= bits.OnesCount16(to.empty(small))
	}
	if winnable&completing[to.won[opponent]] != 0 {
		return -decisive
	}
	if winnable != 0 {
		hint -= givesBoard
	}
	if taken := to.won[mover] &^ from.won[mover]; taken != 0 {
		threats, blocked := completing[to.won[mover]]&^to.closed, taken&completing[to.won[opponent]]
		hint += winsBoard + largeLine*bits.OnesCount16(threats|blocked)
	}
	small, cell := played(&from, &to, mover)
	if completing[to.marks[mover][small]]&to.empty(small) != 0 {
		hint += smallLine
	}
	return hint + smallLine*int(completing[to.marks[opponent][small]]>>cell&1)
}

func (b *Board) count(player games.Player) (marks int) {
	for _, set := range b.marks[player] {
		marks += bits.OnesCount16(set)
	}
	return marks
}

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
