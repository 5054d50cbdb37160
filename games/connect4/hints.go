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
	cols, taken := g.lines.Cols, to[0]|to[1]
	landings := g.landings(taken)
	if g.completing(to[mover.Opponent()])&landings != 0 {
		return hintLosesNext
	}
	threats := g.completing(to[mover]) & g.lines.All() &^ taken
	// Two threats at once cannot be blocked, nor can one with another above it.
	if now := threats & landings; now&(now-1) != 0 || now<<cols&threats != 0 {
		return hintWinsNext
	}
	offCentre := 2*int(uint8(grid.First(from[mover]^to[mover]))%uint8(cols)) - (cols - 1)
	return 2*cols*bits.OnesCount64(threats) - max(offCentre, -offCentre)
}

// completing is the cells of every line of which the set lacks just one. Some
// may lie above the board.
func (g *Game) completing(set uint64) uint64 {
	cols, k := g.lines.Cols, g.lines.K
	cells := nearlyFull(set, ^uint64(0), cols, k)
	if k > cols {
		return cells
	}
	// The columns from which a line fits to the right.
	origins := g.columns[0] * (1<<(cols-k+1) - 1)
	cells |= nearlyFull(set, origins, 1, k)
	return cells | nearlyFull(set, origins, cols+1, k) | nearlyFull(set, origins<<(k-1), cols-1, k)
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
