package match

import (
	"cmp"
	"slices"
	"sync"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// tally counts games in the order of their numbers, whatever order they end in.
type tally struct {
	arena *arena

	mu     sync.Mutex
	result Result
	// early holds the games that have ended before one with a lower number.
	early    map[int]record
	mistakes [2]map[bridge]habit
}

// habit is how often a mistake was made, and how many different ones came before it.
type habit struct{ times, order int }

func newTally(a *arena, first, second Agent) *tally {
	t := &tally{arena: a, early: map[int]record{}, mistakes: [2]map[bridge]habit{{}, {}}}
	t.result = Result{Name: a.boxed.OutputName(a.game.Name), Options: a.Options, Unsolved: a.unsolved}
	t.result.Agents[0].Name, t.result.Agents[1].Name = first.Name(), second.Name()
	if !a.isDrawn {
		t.result.Start = a.boxed.Name(a.starts[0])
	}
	if a.solution != nil {
		t.result.Verdict = a.solution.Verdict()
	}
	return t
}

func (t *tally) count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.result.Games
}

func (t *tally) add(played record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.early[played.number] = played
	for {
		next, ok := t.early[t.result.Games+1]
		if !ok {
			return
		}
		delete(t.early, next.number)
		t.addNext(next)
	}
}

func (t *tally) addNext(played record) {
	t.result.Games++
	if played.repeated {
		t.result.Repeated++
	}
	if played.cut {
		t.result.Cut++
	}
	for _, side := range []games.Player{games.White, games.Black} {
		s := played.seatOf(side)
		score := &t.result.Agents[s]
		score.Outcomes.add(played.result, side)
		score.BySide[side].add(played.result, side)
		score.Moves += played.moves[s]
		score.Mistakes += len(played.mistakes[s])
		for _, move := range played.mistakes[s] {
			h := cmp.Or(t.mistakes[s][move], habit{order: len(t.mistakes[s])})
			h.times++
			t.mistakes[s][move] = h
		}
		if f := played.forfeits[s]; f != nil {
			score.addForfeit(*f)
		}
	}
}

func (o *Outcomes) add(result games.Result, side games.Player) {
	switch result {
	case side.Wins():
		o.Wins++
	case games.Draw:
		o.Draws++
	default:
		o.Losses++
	}
}

func (s *Score) addForfeit(f Forfeit) {
	const maxCauses = 10
	s.Forfeits++
	if at := slices.IndexFunc(s.Causes, func(known Forfeit) bool { return known.Cause == f.Cause }); at >= 0 {
		s.Causes[at].Times++
	} else if len(s.Causes) < maxCauses {
		s.Causes = append(s.Causes, f)
	}
}

// finish is called once no game is being played.
func (t *tally) finish(stopped error) (*Result, error) {
	result := t.result
	result.Stopped = stopped
	for s, habits := range t.mistakes {
		for _, h := range commonest(habits) {
			move, err := t.arena.moveOf(h.bridge)
			if err != nil {
				return nil, err
			}
			result.Agents[s].Commonest = append(result.Agents[s].Commonest, Mistake{move, h.times})
		}
	}
	return &result, nil
}

type rankedHabit struct {
	bridge
	habit
}

// commonest does not sort them all, since there may be millions, and the time may be up.
func commonest(habits map[bridge]habit) (top []rankedHabit) {
	const maxKept = 5
	for b, h := range habits {
		at, _ := slices.BinarySearchFunc(top, h, func(kept rankedHabit, h habit) int {
			return cmp.Or(h.times-kept.times, kept.order-h.order)
		})
		top = slices.Insert(top, at, rankedHabit{b, h})
		top = top[:min(len(top), maxKept)]
	}
	return top
}

func (a *arena) moveOf(b bridge) (none dst.Move[dst.Board], _ error) {
	from, err := a.solution.At(b.from.Board, b.from.Mover)
	if err != nil {
		return none, err
	}
	moves, err := from.Moves()
	if err != nil {
		return none, err
	}
	at := slices.IndexFunc(moves, func(m dst.Move[dst.Board]) bool { return m.To.Position == b.to })
	if at < 0 {
		return none, &adapter.Fault{Method: "Moves", Position: from.Name(), Problem: adapter.VariesProblem}
	}
	return moves[at], nil
}
