// Package solvertest holds a search of one position against the oracle, on
// every small graph and on random ones with cycles and extra turns.
package solvertest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/oracle"
)

// Search answers for one position, and may remember what it has found.
type Search[B comparable] func(games.Position[B]) (dst.Answer[B], error)

// Tally counts the answers that were checked.
type Tally struct {
	// Distances and Moves count the answers that gave one.
	Answered, Distances, Moves int
	// UnknownWins and UnknownDraws count, by their true result, the positions that were left unknown.
	UnknownWins, UnknownDraws int
}

// Check asks the search about each position, and fails the test at the first wrong outcome, distance or move.
func Check[B comparable](t *testing.T, tally *Tally, want *oracle.Solution[B], search Search[B],
	positions ...games.Position[B],
) {
	t.Helper()
	for _, p := range positions {
		answer, err := search(p)
		if err != nil && !errors.Is(err, dst.ErrLimit) {
			t.Fatalf("%v: %v", p, err)
		}
		if fault := faultIn(answer, want, p); fault != "" {
			t.Fatalf("%v is %v, but the answer, %v, has %s", p, want.Labels[p], answer, fault)
		}
		tally.add(answer.Result, want.Labels[p].Result(p.Mover), answer.Plies != nil, answer.Move != nil)
	}
}

func (t *Tally) add(got, want games.Result, hasDistance, hasMove bool) {
	switch {
	case got == games.Ongoing && want == games.Draw:
		t.UnknownDraws++
		return
	case got == games.Ongoing:
		t.UnknownWins++
		return
	}
	t.Answered++
	if hasDistance {
		t.Distances++
	}
	if hasMove {
		t.Moves++
	}
}

func faultIn[B comparable](answer dst.Answer[B], want *oracle.Solution[B], p games.Position[B]) string {
	label := want.Labels[p]
	result := label.Result(p.Mover)
	hasChoice := len(want.Next[p]) > 0 && result != p.Mover.Opponent().Wins()
	switch {
	case answer.Move != nil && !slices.Contains(want.Next[p], *answer.Move):
		return fmt.Sprintf("the illegal move %v", *answer.Move)
	case answer.Result == games.Ongoing:
		return ""
	case answer.Result != result:
		return "another outcome"
	case answer.Plies != nil && (result == games.Draw || *answer.Plies != label.Index-1):
		return "another distance"
	case answer.Move == nil && hasChoice:
		return "no move"
	case answer.Move == nil:
		return ""
	}
	after := want.Labels[*answer.Move]
	switch {
	case after.Result(answer.Move.Mover) != result:
		return fmt.Sprintf("the move %v, which changes the outcome", *answer.Move)
	case answer.Plies != nil && after.Index != label.Index-1:
		return fmt.Sprintf("the move %v, which is not the best", *answer.Move)
	}
	return ""
}
