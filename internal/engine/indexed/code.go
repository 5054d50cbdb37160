package indexed

import (
	"math"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
)

// Code is a label from the view of the player to move: its index times four,
// plus its kind. 0 is no label, since a win has an index.
type Code uint16

// The kinds of code.
const (
	win Code = iota
	loss
	tie     // a draw that can end in a tie
	endless // one that cannot
)

const (
	kindBits Code = 3
	onePly   Code = 4
	// none is above every code.
	none     = math.MaxUint16
	maxIndex = math.MaxUint16>>2 - 1
)

func (c Code) kind() Code              { return c & kindBits }
func (c Code) withKind(kind Code) Code { return c&^kindBits | kind }
func (c Code) index() int              { return int(c / onePly) }
func (c Code) drawn() bool             { return c.kind() >= tie }

// outcome indexes the arrays of Counts.
func (c Code) outcome() int { return int(min(c.kind(), tie)) }

// result is who wins, given the player to move.
func (c Code) result(mover games.Player) games.Result {
	return [...]games.Result{mover.Wins(), mover.Opponent().Wins(), games.Draw}[c.outcome()]
}

// label cannot tell whether the game is over at a T0.
func (c Code) label(mover games.Player) engine.Label {
	return engine.Label{
		Result: c.result(mover), Index: c.index(), Over: c.index() == 1 && !c.drawn(), Endless: c.kind() == endless,
	}
}

// finished is the code of a game that has ended so: P1, G1 or T0.
func finished(result games.Result, mover games.Player) Code {
	switch result {
	case games.Draw:
		return tie
	case mover.Wins():
		return onePly.withKind(win)
	}
	return onePly.withKind(loss)
}

// seenFrom is a successor's code from the view of the player who moves there.
func (c Code) seenFrom(again bool) Code {
	if again {
		return c
	}
	isDecided := ^c >> 1 & 1
	return c ^ isDecided // swaps a win and a loss, with no branch
}

// outlook holds the lowest and the highest code of each kind among some
// successors. Keeping them all, by kind, spares the inner loop its branches.
type outlook struct {
	lowest, highest [4]Code
}

var emptyOutlook = outlook{lowest: [4]Code{none, none, none, none}}

func (o *outlook) see(c Code) {
	kind := c.kind()
	o.lowest[kind] = min(o.lowest[kind], c)
	o.highest[kind] = max(o.highest[kind], c)
}

func (o *outlook) has(kind Code) bool { return o.lowest[kind] != none }

// label applies the rules of the DST. With no successor seen it gives a loss of index 1.
func (o *outlook) label(lowestTrap bool) Code {
	switch {
	case o.has(win):
		return o.lowest[win] + onePly
	case !o.has(tie) && !o.has(endless):
		return (o.highest[loss] + onePly).withKind(loss)
	}
	kind := endless
	if o.has(tie) {
		kind = tie
	}
	switch {
	case !o.has(loss):
		return min(o.lowest[tie], o.lowest[endless]).withKind(kind)
	case lowestTrap:
		return o.lowest[loss].withKind(kind)
	}
	return o.highest[loss].withKind(kind)
}
