package dst

import (
	"fmt"
	"strconv"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

// Kind is the letter of a label. The zero Kind is that of no label at all.
type Kind uint8

// A label belongs to the player who is not to move: as a rule, the one who has
// just moved onto the island.
const (
	// G is a win for that player, so the player to move loses.
	G Kind = iota + 1
	// P is a loss for that player, so the player to move wins.
	P
	// T is a draw.
	T
)

// String is "G", "P", "T", or "?" for no label.
func (k Kind) String() string {
	if k < G || k > T {
		return "?"
	}
	return "GPT"[k-G : k]
}

// Label is what the DST says of an island. [Verdict] says the same with no
// need to decode it.
type Label struct {
	Kind Kind
	// Index is one more than the plies to the end for G and P, and z for T.
	Index int
	// Assumed marks a T that a horizon has left unresolved. It is no draw: its
	// result is unknown, and its Index is 0.
	Assumed bool
}

// String is the letter and the index, such as "P6", or else "T?".
func (l Label) String() string {
	if l.Kind == 0 {
		return l.Kind.String()
	}
	if l.Assumed {
		return l.Kind.String() + "?"
	}
	return l.Kind.String() + strconv.Itoa(l.Index)
}

// swapped is the label as the other player sees it.
func (l Label) swapped() Label {
	switch l.Kind {
	case G:
		l.Kind = P
	case P:
		l.Kind = G
	}
	return l
}

// Verdict is how the game ends from an island, with best play.
type Verdict struct {
	// Result is Ongoing only if the outcome is not known.
	Result games.Result
	// Plies is the distance to the end if someone wins: the winner hurries and
	// the loser delays.
	Plies int
	// Over reports that the game has ended here.
	Over bool
	// Endless reports a draw in which no tie can be reached without a mistake,
	// so that best play goes on for ever.
	Endless bool
	// Rough reports that the result is proved, but a horizon hides how it comes
	// about. A win may then take fewer than Plies, and a draw may or may not be endless.
	Rough bool
}

// distance is "in 5 plies", or "within 5 plies" if that is an upper bound.
func (v Verdict) distance() string {
	if v.Rough {
		return "within " + words.Plies(v.Plies)
	}
	return "in " + words.Plies(v.Plies)
}

// String is the verdict in words, such as "White wins in 5 plies".
func (v Verdict) String() string {
	winner, won := v.Result.Winner()
	switch {
	case won && v.Over:
		return words.Player(winner) + " has won"
	case won:
		return words.Player(winner) + " wins " + v.distance()
	case v.Result != games.Draw:
		return "unknown"
	case v.Over:
		return "the game has ended in a tie"
	case v.Rough:
		return "a draw"
	case v.Endless:
		return "a draw by endless play"
	}
	return "a draw that can end in a tie"
}

// explain puts the label in the mover's terms: "P6: White, to move, wins in 5 plies".
func explain(label Label, v Verdict, mover games.Player, style LabelStyle) string {
	if style == PlainLabels {
		return v.forMover(mover)
	}
	return label.String() + ": " + v.forMover(mover)
}

func (v Verdict) forMover(mover games.Player) string {
	winner, won := v.Result.Winner()
	switch {
	case v.Over:
		return v.String()
	case won && winner == mover:
		return fmt.Sprintf("%s, to move, wins %s", words.Player(mover), v.distance())
	case won:
		return fmt.Sprintf("%s, to move, loses %s", words.Player(mover), v.distance())
	}
	return fmt.Sprintf("%s to move; %v", words.Player(mover), v)
}
