package crosscheck

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// localFault says how an island's label or best move breaks the DST's rules,
// or returns "". It works from the game and the labels one move on, in G, P
// and T as the rules are written, and shares no code with the solver.
func localFault(rules *adapter.Game, solution *dst.Solution[dst.Board], at island) (string, error) {
	fault, bestMoves, err := labelFault(rules, solution, at)
	if fault != "" || err != nil || at.Verdict.Over {
		return fault, err
	}
	moves, err := at.Moves()
	if err != nil {
		return "", err
	}
	right := slices.Contains(bestMoves, moves[0].To.Position)
	if solution.Settings().Z == dst.ZScore && at.Label.Kind == dst.T {
		if right, err = hasHighestScore(moves); err != nil {
			return "", err
		}
	}
	if !right {
		return fmt.Sprintf("the best move %s, which the rules do not rank first", moves[0].Name()), nil
	}
	return "", nil
}

// labelFault checks the label alone, and lists the moves that the rules rank first.
func labelFault(rules *adapter.Game, solution *dst.Solution[dst.Board], at island) (fault string, bestMoves []adapter.Position, err error) {
	result, next := rules.Expand(at.Position)
	values, leadsToTie := make([]dst.Label, len(next)), false
	for i, p := range next {
		to, err := solution.At(p.Board, p.Mover)
		if errors.Is(err, dst.ErrNotReached) {
			return fmt.Sprintf("its successor %q has no label", rules.Name(p)), nil, nil
		} else if err != nil {
			return "", nil, err
		}
		if values[i] = to.Label; p.Mover == at.Mover && to.Label.Kind != dst.T {
			values[i].Kind = dst.G + dst.P - to.Label.Kind
		}
		leadsToTie = leadsToTie || to.Label.Kind == dst.T && !to.Verdict.Endless
	}
	want, best := byTheRules(result, at.Mover, values, solution.Settings().Z)
	if at.Label != want {
		return fmt.Sprintf("the label %v, where the rules give %v", at.Label, want), nil, nil
	}
	bestMoves = next[:0]
	for i, value := range values {
		if value == best {
			bestMoves = append(bestMoves, next[i])
		}
	}
	return endlessFault(at, result, leadsToTie), bestMoves, nil
}

// byTheRules gives an island's label, and the value of its best move.
func byTheRules(result games.Result, mover games.Player, values []dst.Label, z dst.ZRule) (label, best dst.Label) {
	var indexes [dst.T + 1][]int
	for _, value := range values {
		indexes[value.Kind] = append(indexes[value.Kind], value.Index)
	}
	g, p, t := indexes[dst.G], indexes[dst.P], indexes[dst.T]
	of := func(kind dst.Kind, index int) dst.Label { return dst.Label{Kind: kind, Index: index} }
	switch {
	case result == games.Draw:
		return of(dst.T, 0), best
	case result == mover.Wins():
		return of(dst.P, 1), best
	case result != games.Ongoing:
		return of(dst.G, 1), best
	case len(g) > 0:
		return of(dst.P, slices.Min(g)+1), of(dst.G, slices.Min(g))
	case len(t) == 0:
		return of(dst.G, slices.Max(p)+1), of(dst.P, slices.Max(p))
	case len(p) == 0:
		return of(dst.T, slices.Min(t)), of(dst.T, slices.Max(t))
	case z == dst.ZMin:
		return of(dst.T, slices.Min(p)), of(dst.T, slices.Max(t))
	}
	return of(dst.T, slices.Max(p)), of(dst.T, slices.Max(t))
}

func hasHighestScore(moves dst.Moves[dst.Board]) (bool, error) {
	var scores []float64
	for _, m := range moves {
		if m.To.Label.Kind == dst.T {
			score, err := m.To.Score()
			if err != nil {
				return false, err
			}
			scores = append(scores, score)
		}
	}
	return moves[0].To.Label.Kind == dst.T && scores[0] == slices.Max(scores), nil
}

// endlessFault checks that a draw can end in a tie just if it is one, or has a move to a draw that can.
func endlessFault(at island, result games.Result, leadsToTie bool) string {
	if at.Label.Kind == dst.T && at.Verdict.Endless == (result == games.Draw || leadsToTie) {
		return "a wrong mark of endless play"
	}
	return ""
}
