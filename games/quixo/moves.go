package quixo

import (
	"math/bits"
	"slices"

	"github.com/crab/crab/games"
)

// Every possible slide is worked out once, as a few masks. A move then costs one rotation of
// a word that holds both players' tiles, and no branch.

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

// addSlides lets each tile of the border be pushed in at each other end of its column and row.
func (g *Game) addSlides(size int) {
	last := size - 1
	for cell := range size * size {
		col, row := cell%size, cell/size
		onBorder := col%last == 0 || row%last == 0
		for _, end := range []struct{ cell, step int }{
			{col, size}, {cell - col, 1}, {cell - col + last, -1}, {last*size + col, -size},
		} {
			if onBorder && end.cell != cell {
				for player := range games.Player(2) {
					g.slides[player] = append(g.slides[player], newSlide(player, cell, end.cell, end.step))
					g.undos[player] = append(g.undos[player], newSlide(player, end.cell, cell, -end.step))
				}
			}
		}
	}
}

// Moves makes every slide that does not take a tile of the opponent.
func (g *Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	slides, tiles := g.slides[mover], board.packed()
	n := len(buf)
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
	undos, tiles := g.undos[last], board.packed()
	n := len(buf)
	buf = slices.Grow(buf, len(undos))[:n+len(undos)]
	for i := range undos {
		s, before := &undos[i], &buf[n]
		before.Board, before.Mover = s.apply(tiles), last
		n += oneIfEmpty(s.own &^ tiles)
	}
	return buf[:n]
}
