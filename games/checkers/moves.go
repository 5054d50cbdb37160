package checkers

import (
	"math/bits"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/combin"
)

// A step along a diagonal is two rotations of a set, one for the even rows and one for the odd.
// So a few operations find all the pieces that can capture. Their jumps are then followed depth first.

// A direction is a diagonal. How far it moves a square's bit depends on whether
// the row is even, counting from 0 at the top, or odd.
type direction struct {
	// even and odd are the squares from which the step stays on the board.
	even, odd         uint32
	evenStep, oddStep int
	// forwardFor is the player whose men go this way.
	forwardFor games.Player
}

// directions is up-left, up-right, down-left and down-right.
var directions = [4]direction{
	{0x0f0f0f00, 0xe0e0e0e0, -4, -5, games.White},
	{0x07070700, 0xf0f0f0f0, -3, -4, games.White},
	{0x0f0f0f0f, 0x00e0e0e0, 4, 3, games.Black},
	{0x07070707, 0x00f0f0f0, 5, 4, games.Black},
}

// from is where a step leads from the set, and back where it leads to the set from.
func (d *direction) from(set uint32) uint32 {
	return bits.RotateLeft32(set&d.even, d.evenStep) | bits.RotateLeft32(set&d.odd, d.oddStep)
}

func (d *direction) back(set uint32) uint32 {
	return bits.RotateLeft32(set, -d.evenStep)&d.even | bits.RotateLeft32(set, -d.oddStep)&d.odd
}

// movable is those of a player's pieces that may go this way.
func (d *direction) movable(pieces, kings uint32, player games.Player) uint32 {
	if player == d.forwardFor {
		return pieces
	}
	return pieces & kings
}

// A path is the numbers of the squares that a piece stands on during a move, six
// bits each, the last lowest. No move captures more than nine pieces.
type path uint64

const squareBits = 6

func (p path) then(square uint32) path { return p<<squareBits | path(bits.Len32(square)) }

func (p path) squares() []int {
	if p == 0 {
		return nil
	}
	return append((p >> squareBits).squares(), int(p%(1<<squareBits)))
}

// capturers is the player's pieces that can capture.
func (b Board) capturers(player games.Player) (pieces uint32) {
	mine, theirs := b.sides(player)
	for i := range directions {
		d := &directions[i]
		pieces |= d.movable(mine, b.Kings, player) & d.back(theirs&d.back(b.empty()))
	}
	return pieces
}

// shifted moves a player's piece to an empty square, and crowns it if that is due.
func (b Board) shifted(player games.Player, from, to uint32) Board {
	if player == games.White {
		b.White ^= from | to
	} else {
		b.Black ^= from | to
	}
	if b.Kings&from != 0 || to&crownRow[player&1] != 0 {
		b.Kings = b.Kings&^from | to
	}
	return b
}

func (b Board) without(square uint32) Board {
	return Board{b.White &^ square, b.Black &^ square, b.Kings &^ square}
}

// eachMove visits the captures, or the steps if there is none.
func eachMove(b Board, mover games.Player, visit func(Board, path)) {
	if pieces := b.capturers(mover); pieces != 0 {
		for piece := range combin.Members(pieces) {
			eachCapture(b, mover, piece, 0, visit)
		}
		return
	}
	mine, _ := b.sides(mover)
	for piece := range combin.Members(mine) {
		for i := range directions {
			d := &directions[i]
			if to := d.from(d.movable(piece, b.Kings, mover)) & b.empty(); to != 0 {
				visit(b.shifted(mover, piece, to), path(0).then(piece).then(to))
			}
		}
	}
}

// eachCapture follows a piece to the end of each line of jumps. Captured pieces
// can leave at once, since no later jump could land where they stood.
func eachCapture(b Board, mover games.Player, piece uint32, before path, visit func(Board, path)) {
	_, theirs := b.sides(mover)
	here, stuck := before.then(piece), true
	for i := range directions {
		d := &directions[i]
		over := d.from(d.movable(piece, b.Kings, mover)) & theirs
		to := d.from(over) & b.empty()
		if to == 0 {
			continue
		}
		stuck = false
		next := b.without(over).shifted(mover, piece, to)
		if crowned := b.Kings&piece == 0 && next.Kings&to != 0; crowned {
			visit(next, here.then(to))
		} else {
			eachCapture(next, mover, to, here, visit)
		}
	}
	if stuck {
		visit(b, here)
	}
}

// Unmoves implements [games.Reversible]. Only a king's step stays in a tier, and
// it is no move where a capture was forced.
func (*Game) Unmoves(board Board, mover games.Player, buf []games.Position[Board]) []games.Position[Board] {
	mine, theirs := board.sides(mover)
	if mine == 0 {
		return buf
	}
	last := mover.Opponent()
	for king := range combin.Members(theirs & board.Kings) {
		for i := range directions {
			if from := directions[i].from(king) & board.empty(); from != 0 {
				if before := board.shifted(last, king, from); before.capturers(last) == 0 {
					buf = append(buf, games.Position[Board]{Board: before, Mover: last})
				}
			}
		}
	}
	return buf
}

// couldHaveCaptured reports whether one of the player's pieces has the room
// behind it to have just jumped.
func (b Board) couldHaveCaptured(player games.Player) bool {
	mine, _ := b.sides(player)
	for i := range directions {
		d := &directions[i]
		if d.movable(mine, b.Kings, player)&d.from(d.from(b.empty())&b.empty()) != 0 {
			return true
		}
	}
	return false
}
