// Package connect4 is Connect Four: x and o take turns to drop a disc into a
// column, and the first with k in a row wins. A full board is a tie.
//
// A position is its rows from the top, and a move is a column, from 1.
//
// The options cols, rows and k are 7, 6 and 4 unless they are set.
//
// The 5×4 game has 3,945,711 positions and is a draw (John Tromp's tables).
package connect4

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
	"github.com/crab/crab/internal/gamekit/grid"
	"github.com/crab/crab/internal/gamekit/notation"
)

// Options chooses a game. The zero value is four in a row on 7 columns and 6 rows.
type Options struct {
	Cols int `help:"columns"`
	Rows int `help:"rows"`
	K    int `help:"discs in a row that win"`
}

// Board holds the discs of x and of o, row by row from the bottom left.
type Board [2]uint64

// Game is Connect Four on some board.
type Game struct {
	lines   grid.Lines
	columns []uint64
	mirror  grid.Symmetry
	index   *index // nil on a large board

	// These are sets of cells: the board, its bottom row, and those from which a line fits to the right.
	all, bottom, origins uint64
	// lowerCells has the lower of each pair, when the cells of a column are paired from the top.
	lowerCells uint64
	// offCentre is twice each cell's distance from the middle column.
	offCentre [64]uint8
}

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.MoveParser[Board]
	games.MoveSplitter
	games.Symmetric[Board]
	games.Hinter[Board]
	games.Pruner[Board]
	games.Bounder[Board]
	games.Tiered[Board]
	games.Indexed[Board]
	games.Folded[Board]
	games.SlotPlayer
} = (*Game)(nil)

// New makes a game of at most 64 cells.
func New(o Options) (*Game, error) {
	lines, err := grid.NewLines(grid.Grid{Cols: cmp.Or(o.Cols, 7), Rows: cmp.Or(o.Rows, 6)}, cmp.Or(o.K, 4))
	if err != nil {
		return nil, err
	}
	g := &Game{lines: lines, mirror: lines.Symmetries()[1], index: newIndex(lines.Grid)}
	for col := range lines.Cols {
		g.columns = append(g.columns, lines.Column(col))
	}
	g.all, g.bottom, g.origins = lines.All(), 1<<lines.Cols-1, lines.Origins(lines.K-1, 0)
	for cell := range lines.Cells() {
		col, row := cell%lines.Cols, cell/lines.Cols
		g.offCentre[cell] = uint8(max(2*col-(lines.Cols-1), lines.Cols-1-2*col))
		if (lines.Rows-row)%2 == 0 {
			g.lowerCells |= 1 << cell
		}
	}
	return g, nil
}

// Options are those of New, with the defaults filled in.
func (g *Game) Options() Options { return Options{g.lines.Cols, g.lines.Rows, g.lines.K} }

// Start is the empty board.
func (*Game) Start() Board { return Board{} }

// landings is the cells that a disc can drop to.
func (g *Game) landings(taken uint64) uint64 {
	return (taken<<(g.lines.Cols&63) | g.bottom) &^ taken & g.all
}

// Moves drops a disc into each column that has room.
func (g *Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	landings := g.landings(board[0] | board[1])
	for _, column := range g.columns {
		if cell := landings & column; cell != 0 {
			buf = append(buf, board)
			buf[len(buf)-1][mover] |= cell
		}
	}
	return buf
}

// Result looks for a line of the player who has just moved.
func (g *Game) Result(board Board, mover games.Player) games.Result {
	if g.lines.In(board[mover.Opponent()]) {
		return mover.Opponent().Wins()
	}
	if board[0]|board[1] == g.all {
		return games.Draw
	}
	return games.Ongoing
}

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	name := "Connect Four"
	if g.lines.K != 4 {
		name = fmt.Sprintf("Connect %d", g.lines.K)
	}
	return games.Description{
		Title: fmt.Sprintf("%s on %d×%d", name, g.lines.Cols, g.lines.Rows),
		Sides: grid.Sides,
		Rules: fmt.Sprintf("The players take turns to drop a disc into a column. "+
			"The first with %d in a row, across, down or diagonally, wins. A full board is a tie.", g.lines.K),
	}
}

// PositionName implements [games.PositionNamer].
func (g *Game) PositionName(board Board, _ games.Player) string {
	return g.lines.Format(board[0], board[1])
}

// ParsePosition implements [games.PositionParser].
func (g *Game) ParsePosition(text string) (Board, games.Player, error) {
	board, mover, err := g.lines.ParseGame(text, func(taken uint64) uint64 { return taken &^ (taken >> g.lines.Cols) })
	taken := board[0] | board[1]
	if gaps := taken >> g.lines.Cols &^ taken; gaps != 0 {
		err = fmt.Errorf("a disc floats above an empty cell in column %d", grid.First(gaps)%g.lines.Cols+1)
	}
	return board, mover, err
}

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from Board, mover games.Player, to Board) string {
	return strconv.Itoa(grid.First(from[mover]^to[mover])%g.lines.Cols + 1)
}

// ParseMove implements [games.MoveParser].
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	col, err := strconv.Atoi(text)
	if err != nil || col < 1 || col > g.lines.Cols {
		return from, fmt.Errorf("the columns are 1 to %d", g.lines.Cols)
	}
	cell := g.landings(from[0]|from[1]) & g.columns[col-1]
	if cell == 0 {
		return from, errors.New("that column is full")
	}
	from[mover] |= cell
	return from, nil
}

// SplitMoves implements [games.MoveSplitter], so that "4455" is four moves.
func (g *Game) SplitMoves(text string) []string { return notation.Digits(text, g.lines.Cols) }

// Clicks implements [games.Clicker]: where the disc comes to rest, or any other cell of its column.
func (g *Game) Clicks(from Board, mover games.Player, to Board) [][]string {
	rest := grid.First(from[mover] ^ to[mover])
	ways := make([][]string, g.lines.Rows)
	for i := range ways {
		ways[i] = []string{g.lines.Name((rest + i*g.lines.Cols) % g.lines.Cells())}
	}
	return ways
}

// Picture implements [games.Picturer].
func (g *Game) Picture(board Board) games.Picture {
	picture := g.lines.DrawMarks(board[0], board[1])
	for col := range picture.Columns {
		picture.Columns[col] = strconv.Itoa(col + 1)
	}
	picture.Rows = nil
	return picture
}

// Images implements [games.Symmetric].
func (g *Game) Images(board Board, buf []Board) []Board {
	return append(buf, board, Board{g.mirror.Of(board[0]), g.mirror.Of(board[1])})
}

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
