package connect4

import (
	"math/bits"

	"github.com/crab/crab/games"
)

// safeLandings is those after which the opponent cannot win at once.
func (g *Game) safeLandings(opponent, taken uint64) uint64 {
	landings, threats := g.landings(taken), g.completing(opponent)&g.all
	forced := landings & threats
	if isSeveral(forced) {
		return 0
	}
	if forced != 0 {
		landings = forced
	}
	return landings &^ (threats >> (g.lines.Cols & 63))
}

func isSeveral(cells uint64) bool { return cells&(cells-1) != 0 }
func lowest(cells uint64) uint64  { return cells & -cells }

// cellsToTry is one that wins, or else those that do not lose at once, or else any one.
func (g *Game) cellsToTry(own, taken uint64) uint64 {
	if wins := g.completing(own) & g.landings(taken); wins != 0 {
		return lowest(wins)
	}
	if safe := g.safeLandings(taken^own, taken); safe != 0 {
		return safe
	}
	return lowest(g.landings(taken))
}

// MovesToTry implements [games.Pruner]. The moves are in the order of their hints.
func (g *Game) MovesToTry(board Board, mover games.Player, buf []games.Position[Board]) []games.Position[Board] {
	own, taken := board[mover&1], board[0]|board[1]
	cells := g.cellsToTry(own, taken)
	hasChoice := isSeveral(cells)
	// A board has at most 26 columns.
	var discs [26]uint64
	var hints [26]int32
	count := 0
	for ; cells != 0; cells &= cells - 1 {
		disc, i := lowest(cells), count
		var hint int32
		if hasChoice {
			hint = int32(g.rate(disc, own|disc, taken|disc))
		}
		for ; i > 0 && hints[i-1] < hint; i-- {
			hints[i], discs[i] = hints[i-1], discs[i-1]
		}
		hints[i], discs[i] = hint, disc
		count++
	}
	for _, disc := range discs[:count] {
		buf = append(buf, games.Position[Board]{Board: board, Mover: mover.Opponent()})
		buf[len(buf)-1].Board[mover&1] |= disc
	}
	return buf
}

// SoonestWin implements [games.Bounder]. It sees two plies ahead, and whether any line is still to be had.
func (g *Game) SoonestWin(board Board, mover, winner games.Player) (plies int, possible bool) {
	own, taken := board[winner&1], board[0]|board[1]
	switch {
	case winner == mover && g.completing(own)&g.landings(taken) != 0:
		return 1, true
	case winner == mover:
		plies = 3
	case g.safeLandings(own, taken) == 0:
		return 2, true
	default:
		plies = 4
	}
	empty := bits.OnesCount64(g.all &^ taken)
	attainable := g.all
	// The player of the last disc can answer each move with the cell above it, or else with
	// the odd cell of another column. That leaves the winner only the lower cell of each pair.
	if hasLastDisc := (empty%2 == 1) == (winner == mover); !hasLastDisc {
		attainable = g.lowerCells | g.landings(taken)
	}
	return plies, plies <= empty && g.lines.In(own|attainable&^taken)
}
