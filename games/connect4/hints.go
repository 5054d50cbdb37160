package connect4

import (
	"math/bits"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/grid"
)

// The hints of moves that settle the game within three plies.
const (
	hintWinsNow   = 1 << 20
	hintWinsNext  = 1 << 19
	hintLosesNext = -hintWinsNext
)

// Hint implements [games.Hinter]. It puts a win first, and last a move that
// fails to block or plays under a threat. The rest go by the threats that they
// leave the mover with, and then from the centre outwards.
func (g *Game) Hint(from Board, mover games.Player, to Board) int {
	if g.lines.In(to[mover]) {
		return hintWinsNow
	}
	taken := to[0] | to[1]
	if g.completing(to[mover.Opponent()])&g.landings(taken) != 0 {
		return hintLosesNext
	}
	return g.rate(from[mover]^to[mover], to[mover], taken)
}

// rate is the hint of a disc that neither wins nor loses at once. It is among own and taken.
func (g *Game) rate(disc, own, taken uint64) int {
	cols := g.lines.Cols
	threats := g.completing(own) & g.all &^ taken
	// Two threats at once cannot be blocked, nor can one with another above it.
	if now := threats & g.landings(taken); now&(now-1) != 0 || now<<(cols&63)&threats != 0 {
		return hintWinsNext
	}
	return 2*cols*bits.OnesCount64(threats) - int(g.offCentre[grid.First(disc)&63])
}

// completing is the cells of every line of which the set lacks just one. Some
// may lie above the board.
func (g *Game) completing(set uint64) uint64 {
	cols, k := g.lines.Cols, g.lines.K
	origins := g.origins
	if k == 4 && cols == 7 { // the usual game, where constant shifts are much faster
		return nearlyFour(set, ^uint64(0), 7) | nearlyFour(set, origins, 1) |
			nearlyFour(set, origins, 8) | nearlyFour(set, origins<<3, 6)
	}
	cells := nearlyFull(set, ^uint64(0), cols, k)
	if k > cols {
		return cells
	}
	cells |= nearlyFull(set, origins, 1, k)
	return cells | nearlyFull(set, origins, cols+1, k) | nearlyFull(set, origins<<(k-1), cols-1, k)
}

// nearlyFour is nearlyFull for lines of four.
func nearlyFour(a, origins uint64, step uint) uint64 {
	b, c, d := a>>step, a>>(2*step), a>>(3*step)
	low, high := origins&a&b, origins&c&d
	return high&b | (high&a)<<step | (low&d)<<(2*step) | (low&c)<<(3*step)
}

// nearlyFull is completing for the lines of k cells, step apart, from these origins.
func nearlyFull(set, origins uint64, step, k int) (cells uint64) {
	full, lacksOne := origins, uint64(0)
	for range k {
		full, lacksOne = full&set, lacksOne&set|full&^set
		set >>= step & 63
	}
	for range k {
		cells = cells<<(step&63) | lacksOne
	}
	return cells
}
