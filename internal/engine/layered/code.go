package layered

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/bulk"
)

// code is a label from the view of the player to move. From the lowest bit up it holds two bits of
// kind, the mark of a finished game, and the index. 0 is no label, since a win has an index.
type code uint32

// The kinds of code.
const (
	win code = iota
	loss
	tie     // a draw that can end in a tie
	endless // one that cannot
)

const (
	kindBits code = 3
	overBit  code = 4
	onePly   code = 8
	maxIndex      = 1<<27 - 1
	// labelBits is all of the above.
	labelBits code = 1<<30 - 1
)

func (c code) kind() code   { return c & kindBits }
func (c code) index() code  { return c & labelBits / onePly }
func (c code) isOver() bool { return c&overBit != 0 }

// endings has the code of a game by its mover and its result: P1, G1, T0, or none.
var endings = [2][4]code{
	games.White: {games.WhiteWins: wonNow, games.BlackWins: lostNow, games.Draw: tiedNow},
	games.Black: {games.WhiteWins: lostNow, games.BlackWins: wonNow, games.Draw: tiedNow},
}

const (
	wonNow  = onePly + overBit + win
	lostNow = onePly + overBit + loss
	tiedNow = overBit + tie
)

// seenFrom is a successor's code from the view of the player who moves there.
func (c code) seenFrom(again bool) code {
	isDecided := ^c >> 1 & 1
	return c ^ isDecided&^code(bulk.Count(again)) // swaps a win and a loss, with no branch
}

// results is by the mover and the kind.
var results = [2][4]games.Result{
	games.White: {win: games.WhiteWins, loss: games.BlackWins, tie: games.Draw, endless: games.Draw},
	games.Black: {win: games.BlackWins, loss: games.WhiteWins, tie: games.Draw, endless: games.Draw},
}

// label has no result if c is 0.
func (c code) label(mover games.Player) engine.Label {
	result := results[mover&1][c.kind()] & -games.Result(bulk.Count(c != 0))
	return engine.Label{Result: result, Index: int(c.index()), Over: c.isOver(), Endless: c.kind() == endless}
}

func countCodes(codes []uint64) engine.Counts {
	var byKind [4]int64
	for _, c := range codes {
		byKind[code(c).kind()]++
	}
	return engine.Counts{P: byKind[win], G: byKind[loss], T: byKind[tie] + byKind[endless]}
}
