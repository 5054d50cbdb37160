// Package quixo is Quixo: take a border tile that is blank or yours, mark it as
// yours, and push it in from another end of its row or column. A full line
// wins; if both players have one, the player who has just moved loses.
//
// A position is its rows from the top and the mover: "x../.../..o x". The move
// "a1-a3" takes the tile at a1 and pushes it in at a3.
//
// The first player wins 3×3 in 7 plies and 4×4 in 21.
package quixo

import (
	"cmp"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/grid"
	"github.com/crab/crab/internal/gamekit/notation"
)

// Options chooses a game. The zero value is 5×5, from the empty board.
type Options struct {
	Size   int    `help:"tiles along a side"`
	Starts string `help:"all: every board, both sides to move"`
}

// Board holds the tiles of x (White) and of o, row by row from the bottom left.
type Board struct{ X, O uint32 }

// sides is the tiles of a player, then those of the opponent.
func (b Board) sides(player games.Player) (mine, theirs uint32) {
	if player == games.White {
		return b.X, b.O
	}
	return b.O, b.X
}

// packed puts o's tiles above x's, so that one shift moves both.
func (b Board) packed() uint64 { return uint64(b.X) | uint64(b.O)<<32 }

func unpack(tiles uint64) Board { return Board{uint32(tiles), uint32(tiles >> 32)} }

// tile is a player's tile on a cell of a packed board.
func tile(player games.Player, cell int) uint64 { return 1 << (32*int(player) + cell) }

// A slide is one player taking the tile at one cell and pushing it in at another.
// Its sets are those of a packed board.
type slide struct {
	taken, pushed, step int
	// own and blocker are the player's and the opponent's tile on the cell taken.
	own, blocker uint64
	// lane is the tiles that shift by step, still those that stay, and added the one pushed in.
	lane, still, added uint64
}

func newSlide(player games.Player, taken, pushed, step int) slide {
	s := slide{
		taken: taken, pushed: pushed, step: step,
		own: tile(player, taken), blocker: tile(player.Opponent(), taken), added: tile(player, pushed),
	}
	for cell := pushed; cell != taken; cell += step {
		s.lane |= tile(games.White, cell) | tile(games.Black, cell)
	}
	s.still = ^(s.lane | s.own | s.blocker)
	return s
}

func (s *slide) apply(tiles uint64) Board {
	return unpack(tiles&s.still | bits.RotateLeft64(tiles&s.lane, s.step) | s.added)
}

// Game is Quixo on some board.
type Game struct {
	options    Options
	allStarts  bool
	lines      grid.Lines
	symmetries []grid.Symmetry
	// slides holds each player's moves, and undos the slides that take them back.
	slides, undos [2][]slide
	// index is nil where the board is too large for one.
	index *lazyIndex
}

// New makes a game of size 3 to 5.
func New(o Options) (*Game, error) {
	if o.Size = cmp.Or(o.Size, 5); o.Size < 3 || o.Size > 5 {
		return nil, fmt.Errorf("size must be from 3 to 5, not %d", o.Size)
	}
	all, err := notation.AllStarts(o.Starts)
	if err != nil {
		return nil, err
	}
	lines, err := grid.NewLines(grid.Grid{Cols: o.Size, Rows: o.Size}, o.Size)
	if err != nil {
		return nil, err
	}
	g := &Game{options: o, allStarts: all, lines: lines, symmetries: lines.Symmetries(), index: indexes[o.Size]}
	last := o.Size - 1
	for cell := range lines.Cells() {
		col, row := cell%o.Size, cell/o.Size
		for _, end := range []struct{ cell, step int }{
			{col, o.Size}, {cell - col, 1}, {cell - col + last, -1}, {last*o.Size + col, -o.Size},
		} {
			if end.cell != cell && (col%last == 0 || row%last == 0) {
				for player := range games.Player(2) {
					g.slides[player] = append(g.slides[player], newSlide(player, cell, end.cell, end.step))
					g.undos[player] = append(g.undos[player], newSlide(player, end.cell, cell, -end.step))
				}
			}
		}
	}
	return g, nil
}

// Options are those of New, with the default filled in.
func (g *Game) Options() Options { return g.options }

// Start is the empty board.
func (*Game) Start() Board { return Board{} }

// LeastIslands implements [games.Sized]. Play reaches most of the 3^25 boards of the full game.
func (g *Game) LeastIslands() uint64 {
	if g.options.Size < 5 {
		return 0
	}
	return 847_288_609_443 / 2
}

// Starts implements [games.MultiStarter].
func (g *Game) Starts() iter.Seq2[Board, games.Player] {
	if !g.allStarts {
		return nil
	}
	return func(yield func(Board, games.Player) bool) {
		all := uint32(g.lines.All())
		for x := range all + 1 {
			for o, free := uint32(0), all&^x; ; o = (o - free) & free {
				if !yield(Board{x, o}, games.White) || !yield(Board{x, o}, games.Black) {
					return
				}
				if o == free {
					break
				}
			}
		}
	}
}

// Moves makes every slide that does not take a tile of the opponent.
func (g *Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	slides, tiles, n := g.slides[mover], board.packed(), len(buf)
	buf = slices.Grow(buf, len(slides))[:n+len(slides)]
	for i := range slides {
		// Writing every board and keeping some is faster than a branch.
		s := &slides[i]
		buf[n] = s.apply(tiles)
		n += oneIfEmpty(tiles & s.blocker)
	}
	return buf[:n]
}

// oneIfEmpty is 1 for an empty set of cells, and otherwise 0.
func oneIfEmpty(set uint64) int { return int((set - 1) >> 63) }

// Unmoves implements [games.Reversible]. A move stays in its tier when the tile
// taken was already the player's own.
func (g *Game) Unmoves(board Board, mover games.Player, buf []games.Position[Board]) []games.Position[Board] {
	last := mover.Opponent()
	undos, tiles, n := g.undos[last], board.packed(), len(buf)
	buf = slices.Grow(buf, len(undos))[:n+len(undos)]
	for i := range undos {
		s, before := &undos[i], &buf[n]
		before.Board, before.Mover = s.apply(tiles), last
		n += oneIfEmpty(s.own &^ tiles)
	}
	return buf[:n]
}

// Result looks first for a line of the mover, which the last move gave away.
func (g *Game) Result(board Board, mover games.Player) games.Result {
	switch mine, theirs := board.sides(mover); {
	case g.lines.In(uint64(mine)):
		return mover.Wins()
	case g.lines.In(uint64(theirs)):
		return mover.Opponent().Wins()
	}
	return games.Ongoing
}

// Images implements [games.Symmetric].
func (g *Game) Images(board Board, buf []Board) []Board {
	for _, s := range g.symmetries {
		buf = append(buf, Board{uint32(s.Of(uint64(board.X))), uint32(s.Of(uint64(board.O)))})
	}
	return buf
}

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
