package rules

import (
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
)

// Grade is how a strategy did as one side. It covers the positions that play by
// the strategy can reach.
type Grade struct {
	// Title names the game.
	Title string
	Side  games.Player
	// OfTable reports the grade of a [Table], whose rules are the lines of its file.
	OfTable bool
	// Positions counts those at which the strategy had to move.
	Positions int64
	// Blunders are where it allows a move that turns a win into a draw or a
	// loss, or a draw into a loss. Gaps are where it has no move.
	Blunders, Gaps Faults
	// Unreached is the blunders in the rows of a [Table] that play never comes to.
	Unreached Faults
	// Tallies is by the number of the rule.
	Tallies map[int]*Tally
	// Loss is a shortest game that the strategy loses, or nil.
	Loss *Way
	// Loop is a shortest game that comes back to a won position, so that the
	// strategy may never finish, or nil.
	Loop *Way
}

// FaultsKept is how many faults of each kind are told in full.
const FaultsKept = 1000

// Faults counts positions, and holds those nearest to the start.
type Faults struct {
	Count int64
	First []Fault
}

// add counts a fault. It returns the copy that it keeps, or nil if it has enough.
func (f *Faults) add(fault Fault) *Fault {
	f.Count++
	if len(f.First) == FaultsKept {
		return nil
	}
	f.First = append(f.First, fault)
	return &f.First[len(f.First)-1]
}

// Fault is a position with a blunder or a gap.
type Fault struct {
	Island dst.Island[dst.Board]
	// Rule is the strategy's number for its choice; in a [Table], the line.
	Rule int
	// Wrong is the strategy's moves that lose value, and Right every legal move that keeps it.
	Wrong, Right dst.Moves[dst.Board]
	// Way leads there. It is nil if play does not.
	Way *Way
}

// faultOf marks the moves that are open at an island. It has no wrong move if they all keep the value.
func faultOf(at island, legal, open moves) Fault {
	losesValue := func(m move) bool { return m.To.Verdict.Result != at.Verdict.Result }
	fault := Fault{Island: at}
	for _, m := range open {
		if losesValue(m) {
			fault.Wrong = append(fault.Wrong, m)
		}
	}
	if len(fault.Wrong) > 0 || len(open) == 0 {
		fault.Right = slices.DeleteFunc(legal.InGameOrder(), losesValue)
	}
	return fault
}

// Tally counts the positions at which a rule is the one that applies.
type Tally struct {
	// Keeps counts those at which all its moves keep the value, and Blunders the others.
	Keeps, Blunders int64
	// Example is its moves at the first position where it is right, or else at
	// the first where it applies.
	Example dst.Moves[dst.Board]
}

// Applies is the number of positions.
func (t Tally) Applies() int64 { return t.Keeps + t.Blunders }

func (g *Grade) tally(rule int) *Tally {
	if g.Tallies == nil {
		g.Tallies = map[int]*Tally{}
	}
	if g.Tallies[rule] == nil {
		g.Tallies[rule] = &Tally{}
	}
	return g.Tallies[rule]
}

func (t *Tally) note(open moves, keeps bool) {
	if t.Example == nil || keeps && t.Keeps == 0 {
		t.Example = open
	}
	if keeps {
		t.Keeps++
	} else {
		t.Blunders++
	}
}

// Way is a game, or the beginning of one.
type Way struct {
	Start dst.Island[dst.Board]
	Moves dst.Moves[dst.Board]
}

// Perfect reports that the strategy always has a move, and always gets what the
// position is worth.
func (g *Grade) Perfect() bool { return g.Refutation() == nil }

// NeedlessLoss is Loss, unless the side was lost from the start.
func (g *Grade) NeedlessLoss() *Way {
	if g.Loss == nil || worth(g.Loss.Start.Verdict.Result, g.Side) == lost {
		return nil
	}
	return g.Loss
}

// Flaw is what a refutation shows.
type Flaw string

// The flaws.
const (
	// Loss is a whole game that need not have been lost.
	Loss Flaw = "loss"
	// Blunder is a game that ends with the move that loses value.
	Blunder Flaw = "blunder"
	// Loop is a game that comes back to a won position.
	Loop Flaw = "loop"
	// Gap is a game that ends where the strategy has no move.
	Gap Flaw = "gap"
)

// Refutation is a game that shows a flaw.
type Refutation struct {
	Way
	Flaw Flaw
}

// Refutation is the shortest needless loss, or else the shortest game that shows
// any other flaw. It is nil if there is none.
func (g *Grade) Refutation() (shortest *Refutation) {
	if loss := g.NeedlessLoss(); loss != nil {
		return &Refutation{*loss, Loss}
	}
	offer := func(way Way, flaw Flaw) {
		if shortest == nil || len(way.Moves) < len(shortest.Moves) {
			shortest = &Refutation{way, flaw}
		}
	}
	for _, f := range g.Blunders.First {
		offer(Way{f.Way.Start, append(slices.Clip(f.Way.Moves), f.Wrong[0])}, Blunder)
	}
	if g.Loop != nil {
		offer(*g.Loop, Loop)
	}
	for _, f := range g.Gaps.First {
		offer(*f.Way, Gap)
	}
	return shortest
}
