package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// The check is a breadth-first search that takes every move of the opponent and
// every move that the strategy leaves open. Each position is visited once, with
// the parent that first reached it, so the way to it is a shortest one. The cost
// is linear in what it reaches.

// Strategy is a way to play any game.
type Strategy[B comparable] interface {
	// Choose lists the positions that the strategy may move to; none is a gap.
	// The rule is any number under which the choice is to be counted.
	Choose(at games.Position[B]) (rule int, open []games.Position[B])
}

type (
	solution = dst.Solution[dst.Board]
	island   = dst.Island[dst.Board]
	move     = dst.Move[dst.Board]
	moves    = dst.Moves[dst.Board]
)

// chooser is a Strategy with its board type hidden. It picks from the legal moves.
type chooser func(at island, legal moves) (rule int, open moves, err error)

// chooserOf refuses a move that is not legal.
func chooserOf[B comparable](strategy Strategy[B]) chooser {
	return func(at island, legal moves) (int, moves, error) {
		rule, next := strategy.Choose(adapter.Unbox[B](at.Position))
		var open moves
		for _, to := range adapter.Distinct(slices.Clone(next)) {
			i := slices.IndexFunc(legal, func(m move) bool { return adapter.Unbox[B](m.To.Position) == to })
			if i < 0 {
				return 0, nil, fmt.Errorf("at %q the strategy moves to %v, which no legal move reaches",
					at.Name(), to.Board)
			}
			open = append(open, legal[i])
		}
		return rule, open, nil
	}
}

// Check plays a strategy as one side, from every start of the solution, against
// every opponent and over every choice that the strategy leaves open.
func Check[B comparable](
	ctx context.Context, solved *dst.Solution[B], strategy Strategy[B], side games.Player,
) (*Grade, error) {
	return (&playout{solution: solved.Untyped(), choose: chooserOf(strategy), side: side}).run(ctx)
}

// What a result is worth to a player.
const (
	lost = iota - 1
	drawn
	won
)

func worth(result games.Result, side games.Player) int {
	switch result {
	case side.Wins():
		return won
	case side.Opponent().Wins():
		return lost
	}
	return drawn
}

// playout plays every game of one strategy as one side.
type playout struct {
	solution *solution
	choose   chooser
	side     games.Player
	// class, if set, gives one key to the positions at which the strategy plays alike.
	class     func(adapter.Position) adapter.Position
	maxMemory int64
	// ungraded is set when only what choose sees is wanted, and no grade.
	ungraded bool

	visits []visit
	seen   map[adapter.Position]int32
	// winning holds the bridges between positions that the side should win.
	winning map[int32][]int32
	grade   Grade
	meter   *progress.Meter
	memory  *limit.Memory
}

// visit is a position that play reaches. Its parent is an index into playout.visits.
type visit struct {
	position      adapter.Position
	parent, depth int32
}

const noParent = -1

func (s *playout) run(ctx context.Context) (_ *Grade, err error) {
	defer adapter.Catch(&err)
	switch {
	case s.solution.Horizon() != nil:
		return nil, errors.New("a strategy cannot be checked under a limited horizon")
	case s.side > games.Black:
		return nil, fmt.Errorf("the side is %v, not White or Black", s.side)
	}
	s.grade = Grade{Title: s.solution.Description().Title, Side: s.side}
	s.seen = map[adapter.Position]int32{}
	s.winning = map[int32][]int32{}
	s.meter = progress.Start(ctx, "playing every game as "+s.side.String(), 0)
	s.memory = limit.NewMemory(ctx, s.maxMemory)
	// Starts that are lost come last, so that a loss which could be avoided is found first.
	for _, wantLost := range []bool{false, true} {
		if err := s.playFromStarts(wantLost); err != nil {
			return nil, err
		}
	}
	if s.grade.Loop, err = s.shortestLoop(); err != nil {
		return nil, err
	}
	grade := s.grade // a copy, which does not keep the playout alive
	return &grade, nil
}

// playFromStarts visits what is new from the starts that are lost, or from the others.
func (s *playout) playFromStarts(wantLost bool) error {
	const checkEvery = 1024 // positions
	next := len(s.visits)
	for start := range s.solution.Starts() {
		at, err := s.solution.At(start.Board, start.Mover)
		if err != nil {
			return err
		}
		if (worth(at.Verdict.Result, s.side) == lost) == wantLost {
			s.add(start, noParent)
		}
	}
	for ; next < len(s.visits); next++ {
		if next%checkEvery == 0 {
			if err := cmp.Or(s.meter.Update(int64(next)), s.memory.Reserve(0)); err != nil {
				return err
			}
		}
		if err := s.expand(int32(next)); err != nil {
			return err
		}
	}
	return nil
}

// add gives the index of a position, and queues it if it is new.
func (s *playout) add(p adapter.Position, parent int32) int32 {
	key := p
	if s.class != nil {
		key = s.class(p)
	}
	index, ok := s.seen[key]
	if !ok {
		v := visit{p, parent, 0}
		if parent != noParent {
			v.depth = s.visits[parent].depth + 1
		}
		index = int32(len(s.visits))
		s.seen[key] = index
		s.visits = append(s.visits, v)
	}
	return index
}

func (s *playout) island(index int32) (island, error) {
	p := s.visits[index].position
	return s.solution.At(p.Board, p.Mover)
}

func (s *playout) expand(index int32) error {
	at, err := s.island(index)
	if err != nil {
		return err
	}
	value := worth(at.Verdict.Result, s.side)
	if at.Verdict.Over {
		if value == lost && s.grade.Loss == nil {
			s.grade.Loss, err = s.way(index)
		}
		return err
	}
	open, err := at.Moves()
	if err == nil && at.Mover == s.side {
		open, err = s.judge(index, at, open)
	}
	for _, m := range open {
		to := s.add(m.To.Position, index)
		if value == won && worth(m.To.Verdict.Result, s.side) == won {
			s.winning[index] = append(s.winning[index], to)
		}
	}
	return err
}

// judge asks the strategy, and notes how good its answer is.
func (s *playout) judge(index int32, at island, legal moves) (open moves, err error) {
	rule, open, err := s.choose(at, legal)
	if err != nil || s.ungraded {
		return open, err
	}
	s.grade.Positions++
	fault := faultOf(at, legal, open)
	fault.Rule = rule
	faults := &s.grade.Gaps
	if len(open) > 0 {
		keeps := len(fault.Wrong) == 0
		s.grade.tally(rule).note(open, keeps)
		if keeps {
			return open, nil
		}
		faults = &s.grade.Blunders
	}
	if kept := faults.add(fault); kept != nil {
		kept.Way, err = s.way(index)
	}
	return open, err
}

// way is the shortest game to a position, and then on through more.
func (s *playout) way(index int32, more ...int32) (*Way, error) {
	var path []int32
	for ; index != noParent; index = s.visits[index].parent {
		path = append(path, index)
	}
	slices.Reverse(path)
	path = append(path, more...)
	at, err := s.island(path[0])
	if err != nil {
		return nil, err
	}
	way := &Way{Start: at}
	for _, next := range path[1:] {
		legal, err := at.Moves()
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(legal, func(m move) bool { return m.To.Position == s.visits[next].position })
		if i < 0 {
			return nil, &adapter.Fault{Method: "Moves", Position: at.Name(), Problem: adapter.VariesProblem}
		}
		way.Moves = append(way.Moves, legal[i])
		at = legal[i].To
	}
	return way, nil
}
