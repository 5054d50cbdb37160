package dst

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Move is a bridge to another island. Moves that reach the same island are one.
type Move[B comparable] struct {
	To Island[B]
	// Again reports that the mover keeps the turn.
	Again bool
	// Value is the label of To as the mover sees it: G wins and P loses. It
	// differs from To.Label only when Again is set.
	Value Label
	// Best reports that no other move ranks higher.
	Best bool

	from  *fork
	order int
}

// Moves is the moves from one island, best first: the lowest G, else the
// highest T, else the highest P. Equal moves keep the game's order, but
// under a horizon its seed shuffles them.
type Moves[B comparable] []Move[B]

// fork is what the moves from one island share.
type fork struct {
	site
	next []adapter.Position

	naming sync.Once
	names  []string
}

// Name is the move in the game's notation. It panics if the game does.
func (m Move[B]) Name() string { return m.from.name(m.order) }

func (f *fork) name(order int) string {
	if f == nil {
		return ""
	}
	f.naming.Do(func() { f.names = f.core.rules.MoveNames(f.position, f.next) })
	return f.names[order]
}

// From is the island that the move leaves.
func (m Move[B]) From() Island[B] {
	if m.from == nil {
		return Island[B]{}
	}
	return newIsland[B](m.from.core, m.from.entry)
}

// String is the move and what follows: "b2 (T4: Black to move; a draw that can end in a tie)".
func (m Move[B]) String() string { return m.Name() + " (" + m.To.String() + ")" }

// Untyped is the same move with its board type hidden.
func (m Move[B]) Untyped() Move[Board] {
	return Move[Board]{m.To.Untyped(), m.Again, m.Value, m.Best, m.from, m.order}
}

// Untyped is the same moves with their board type hidden.
func (moves Moves[B]) Untyped() Moves[Board] {
	untyped := make(Moves[Board], len(moves))
	for i, m := range moves {
		untyped[i] = m.Untyped()
	}
	return untyped
}

// InGameOrder is a copy of the moves, in the order in which the game lists them.
func (moves Moves[B]) InGameOrder() Moves[B] {
	sorted := slices.Clone(moves)
	// The generic sort would be compiled anew in every notebook cell.
	sort.Slice(sorted, func(i, j int) bool { return sorted[i].order < sorted[j].order })
	return sorted
}

// Moves lists the island's moves, best first. There are none once the game is
// over, or on the frontier of a horizon.
func (i Island[B]) Moves() (Moves[B], error) {
	steps, err := i.at.ranked()
	return newMoves[B](steps), err
}

// step is a Move with the board boxed.
type step struct {
	to    entry
	value Label
	// rank orders the moves of one Kind: the highest is best.
	rank  float64
	best  bool
	from  *fork
	order int
}

func newMoves[B comparable](steps []step) []Move[B] {
	moves := make([]Move[B], len(steps))
	for i, s := range steps {
		again := s.to.position.Mover == s.from.position.Mover
		moves[i] = Move[B]{newIsland[B](s.from.core, s.to), again, s.value, s.best, s.from, s.order}
	}
	return moves
}

// steps looks up the successors, in the game's order.
func (s site) steps() (steps []step, err error) {
	if s.core == nil {
		return nil, errNoIsland
	}
	if s.onFrontier() {
		return nil, nil
	}
	defer adapter.Catch(&err)
	result, next := s.core.rules.Bridges(s.position)
	if s.over != (result != games.Ongoing) {
		return nil, s.varies()
	}
	from := &fork{site: s, next: next}
	steps = make([]step, len(next))
	for order, p := range next {
		to, err := s.after(1, p)
		if errors.Is(err, ErrNotReached) {
			return nil, s.varies()
		} else if err != nil {
			return nil, err
		}
		value := to.label()
		if p.Mover == s.position.Mover {
			value = value.swapped()
		}
		steps[order] = step{to: to, value: value, from: from, order: order}
	}
	return steps, nil
}

func (s site) varies() error {
	fault := &adapter.Fault{Method: "Moves or Result", Position: s.core.rules.Name(s.position), Problem: adapter.VariesProblem}
	if s.core.settings.Symmetry {
		fault.Problem += ", and Images must give true symmetries"
	}
	return fault
}

// ranked is the one move order, which lists, lines, diagrams and play all use.
func (s site) ranked() ([]step, error) {
	steps, err := s.steps()
	if err != nil {
		return nil, err
	}
	horizon := s.core.limited()
	if horizon != nil {
		if err := s.shuffle(steps, horizon.Seed); err != nil {
			return nil, err
		}
	}
	for i := range steps {
		step := &steps[i]
		switch step.rank = float64(step.value.Index); {
		case step.value.Kind == G:
			step.rank = -step.rank
		case step.value.Assumed && s.result == games.Draw: // it cannot win, and might lose
			step.rank = math.Inf(-1)
		case step.value.Kind == T && (s.core.settings.Z == ZScore || horizon != nil):
			if step.rank, err = (site{s.core, step.to}).score(); err != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(steps, betterFirst)
	for i := range steps {
		steps[i].best = betterFirst(steps[0], steps[i]) == 0
	}
	return steps, nil
}

var preference = [...]int{G: 0, T: 1, P: 2}

func betterFirst(a, b step) int {
	return cmp.Or(preference[a.value.Kind]-preference[b.value.Kind], cmp.Compare(b.rank, a.rank))
}

func (s site) score() (float64, error) {
	if s.core != nil && s.label().Kind != T {
		return 0, nil
	}
	steps, err := s.steps()
	if err != nil {
		return 0, err
	}
	var drawn, losing, depth float64
	for _, step := range steps {
		if step.value.Kind == T {
			drawn++
		} else {
			losing, depth = losing+1, depth+float64(step.value.Index)
		}
	}
	// The conversions keep the products from being fused, which would let the
	// order of moves depend on the processor.
	w := s.core.settings.Weights
	return float64(w.A*drawn) + float64(w.B*losing) + float64(w.C*depth), nil
}
