package crosscheck

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// The local rules define the DST: each label follows from the game and the
// labels one move on. If they hold at every island, then every outcome and
// distance is right, by induction on the index. An island costs one look-up for
// each move. The rules stand here in G, P and T as they are written, and share
// no code with the solver.

// labelling is a solution under check, with its game.
type labelling struct {
	game     *adapter.Game
	solution *dst.Solution[dst.Board]
}

func labellingOf[B comparable](solution *dst.Solution[B]) labelling {
	untyped := solution.Untyped()
	return labelling{adapter.Behind(untyped.Game()), untyped}
}

// localFault says how an island's label or best move breaks the DST's rules, or returns "".
func (l labelling) localFault(at island) (string, error) {
	fault, bestMoves, err := l.labelFault(at)
	if fault != "" || err != nil || at.Verdict.Over {
		return fault, err
	}
	moves, err := at.Moves()
	if err != nil {
		return "", err
	}
	right := slices.Contains(bestMoves, moves[0].To.Position)
	if l.solution.Settings().Z == dst.ZScore && at.Label.Kind == dst.T {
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
func (l labelling) labelFault(at island) (fault string, bestMoves []adapter.Position, err error) {
	result, next := l.game.Expand(at.Position)
	values := make([]dst.Label, len(next))
	canTie := result == games.Draw
	for i, p := range next {
		to, err := l.solution.At(p.Board, p.Mover)
		if errors.Is(err, dst.ErrNotReached) {
			return fmt.Sprintf("its successor %q has no label", l.game.Name(p)), nil, nil
		}
		if err != nil {
			return "", nil, err
		}
		values[i] = to.Label
		if to.Label.Kind == dst.T {
			canTie = canTie || !to.Verdict.Endless
		} else if p.Mover == at.Mover { // an extra turn swaps G and P
			values[i].Kind = dst.G + dst.P - to.Label.Kind
		}
	}
	want, best := byTheRules(result, at.Mover, values, l.solution.Settings().Z)
	if at.Label != want {
		return fmt.Sprintf("the label %v, where the rules give %v", at.Label, want), nil, nil
	}
	if at.Label.Kind == dst.T && at.Verdict.Endless == canTie {
		return "a wrong mark of endless play", nil, nil
	}
	bestMoves = next[:0]
	for i, value := range values {
		if value == best {
			bestMoves = append(bestMoves, next[i])
		}
	}
	return "", bestMoves, nil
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

// hasHighestScore reports whether the first move is a draw, and no other draw has a higher Z.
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
