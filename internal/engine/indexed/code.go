package indexed

import (
	"math"

	"github.com/crab/crab/games"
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

	maxIndex = math.MaxUint16>>2 - 1
)

func makeCode(kind Code, index int) Code { return Code(index)<<2 | kind }

func (c Code) kind() Code { return c & 3 }

// Index is the number in the label.
func (c Code) Index() int { return int(c >> 2) }

// Endless reports a draw from which drawing moves reach no tie.
func (c Code) Endless() bool { return c.kind() == endless }

func (c Code) drawn() bool { return c.kind() >= tie }

// outcome indexes the arrays of Counts.
func (c Code) outcome() int { return int(min(c.kind(), tie)) }

// Result is who wins, given the player to move.
func (c Code) Result(mover games.Player) games.Result {
	return [...]games.Result{mover.Wins(), mover.Opponent().Wins(), games.Draw}[c.outcome()]
}

func finished(result games.Result, mover games.Player) Code {
	switch result {
	case games.Draw:
		return makeCode(tie, 0)
	case mover.Wins():
		return makeCode(win, 1)
	}
	return makeCode(loss, 1)
}

// seenFrom is a successor's code from the view of the player who moves there.
func (c Code) seenFrom(again bool) Code {
	if again {
		return c
	}
	return c ^ (^c>>1)&1
}

// outlook holds the lowest and the highest code of each kind among some
// successors. Keeping them all, by kind, spares the inner loop its branches.
type outlook struct {
	lowest, highest [4]Code
}

const none = math.MaxUint16

var blank = outlook{lowest: [4]Code{none, none, none, none}}

func (o *outlook) see(c Code) {
	o.lowest[c&3], o.highest[c&3] = min(o.lowest[c&3], c), max(o.highest[c&3], c)
}

func (o *outlook) has(kind Code) bool { return o.lowest[kind] != none }

// label applies the rules of the DST. With no successor seen it gives a loss of index 1.
func (o *outlook) label(lowestTrap bool) Code {
	switch {
	case o.has(win):
		return o.lowest[win] + 4
	case !o.has(tie) && !o.has(endless):
		return o.highest[loss] + 4 | loss
	}
	kind := endless
	if o.has(tie) {
		kind = tie
	}
	switch {
	case !o.has(loss):
		return min(o.lowest[tie], o.lowest[endless])&^3 | kind
	case lowestTrap:
		return o.lowest[loss]&^3 | kind
	}
	return o.highest[loss]&^3 | kind
}
