// Package oracle is the tests' second opinion: the DST's fixpoint loops exactly
// as they are written, with no regard for speed and no code of the solvers.
package oracle

import (
	"fmt"
	"math"
	"slices"

	"github.com/crab/crab/games"
)

// Label is a letter, G, P or T, and an index.
type Label struct {
	Kind  byte
	Index int
}

func (l Label) String() string { return fmt.Sprintf("%c%d", l.Kind, l.Index) }

// Result is the outcome of an island with this label and mover.
func (l Label) Result(mover games.Player) games.Result {
	switch l.Kind {
	case 'P':
		return mover.Wins()
	case 'G':
		return mover.Opponent().Wins()
	case 'T':
		return games.Draw
	}
	return games.Ongoing
}

// Solution is every island that the starts reach.
type Solution[B comparable] struct {
	// Islands is in breadth-first order.
	Islands []games.Position[B]
	Next    map[games.Position[B]][]games.Position[B]
	Labels  map[games.Position[B]]Label
}

// Solve labels a game. With lowest set, a trap takes its lowest P as z.
func Solve[B comparable](game games.Game[B], lowest bool, starts ...games.Position[B]) *Solution[B] {
	s := &Solution[B]{Next: map[games.Position[B]][]games.Position[B]{}, Labels: map[games.Position[B]]Label{}}
	s.expand(game, starts)
	s.loopGP()
	s.loopT(lowest)
	return s
}

func (s *Solution[B]) expand(game games.Game[B], queue []games.Position[B]) {
	queue = slices.Clone(queue)
	for len(queue) > 0 {
		p := queue[0]
		queue = queue[1:]
		if _, seen := s.Next[p]; seen {
			continue
		}
		s.Islands = append(s.Islands, p)
		s.Next[p] = nil
		result := game.Result(p.Board, p.Mover)
		if result == games.Ongoing {
			for _, to := range games.Successors(game, p, nil) {
				if !slices.Contains(s.Next[p], to) {
					s.Next[p] = append(s.Next[p], to)
				}
			}
		}
		queue = append(queue, s.Next[p]...)
		switch {
		case len(s.Next[p]) > 0:
		case result == games.Draw:
			s.Labels[p] = Label{'T', 0}
		case result == p.Mover.Wins():
			s.Labels[p] = Label{'P', 1}
		default:
			s.Labels[p] = Label{'G', 1}
		}
	}
}

// Indexes lists the indexes of p's successors that have this letter, as p's mover sees them.
func (s *Solution[B]) Indexes(p games.Position[B], kind byte) (indexes []int) {
	for _, to := range s.Next[p] {
		label := s.Labels[to]
		if to.Mover == p.Mover && (label.Kind == 'G' || label.Kind == 'P') {
			label.Kind = 'G' + 'P' - label.Kind // an extra turn swaps the two
		}
		if label.Kind == kind {
			indexes = append(indexes, label.Index)
		}
	}
	return indexes
}

// untilStable applies a rule to every unfinished island, round after round, until no label changes.
func (s *Solution[B]) untilStable(rule func(games.Position[B]) (Label, bool)) {
	for changed := true; changed; {
		changed = false
		for _, p := range slices.Backward(s.Islands) {
			if len(s.Next[p]) == 0 {
				continue
			}
			if label, ok := rule(p); ok && label != s.Labels[p] {
				s.Labels[p] = label
				changed = true
			}
		}
	}
}

func (s *Solution[B]) loopGP() {
	s.untilStable(func(p games.Position[B]) (Label, bool) {
		if g := s.Indexes(p, 'G'); len(g) > 0 {
			return Label{'P', slices.Min(g) + 1}, true
		}
		if lost := s.Indexes(p, 'P'); len(lost) == len(s.Next[p]) {
			return Label{'G', slices.Max(lost) + 1}, true
		}
		return Label{}, false
	})
}

func (s *Solution[B]) loopT(lowest bool) {
	pure := map[games.Position[B]]bool{}
	for _, p := range s.Islands {
		lost := s.Indexes(p, 'P')
		switch {
		case s.Labels[p].Kind != 0:
		case len(lost) == 0:
			pure[p] = true
		case lowest:
			s.Labels[p] = Label{'T', slices.Min(lost)}
		default:
			s.Labels[p] = Label{'T', slices.Max(lost)}
		}
	}
	// Those that reach a trap or a tie start from the top, and the rest are 0.
	s.untilStable(func(p games.Position[B]) (Label, bool) {
		return Label{'T', math.MaxInt}, pure[p] && len(s.Indexes(p, 'T')) > 0
	})
	for p := range pure {
		if s.Labels[p].Kind == 0 {
			s.Labels[p] = Label{'T', 0}
		}
	}
	s.untilStable(func(p games.Position[B]) (Label, bool) {
		if !pure[p] {
			return Label{}, false
		}
		return Label{'T', slices.Min(s.Indexes(p, 'T'))}, true
	})
}

// CanTie reports whether drawing moves lead from p to a tie.
func (s *Solution[B]) CanTie(p games.Position[B]) bool {
	reached := []games.Position[B]{p}
	for i := 0; i < len(reached); i++ {
		if len(s.Next[reached[i]]) == 0 {
			return true
		}
		for _, to := range s.Next[reached[i]] {
			if s.Labels[to].Kind == 'T' && !slices.Contains(reached, to) {
				reached = append(reached, to)
			}
		}
	}
	return false
}
