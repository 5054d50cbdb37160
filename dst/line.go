package dst

import (
	"errors"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Line is a game in which both sides always make the first of their best moves.
type Line[B comparable] struct {
	Start Island[B]
	Moves []Move[B]
	End   LineEnd
}

// LineEnd says why a line stops.
type LineEnd uint8

// The reasons for a line to stop.
const (
	// Finished is a line that reaches the end of the game.
	Finished LineEnd = iota
	// Repeats is a line whose last move returns to an island on it.
	Repeats
	// Cut is a line that is longer than was asked for.
	Cut
	// AtHorizon is a line that reaches the frontier of a limited horizon.
	AtHorizon
)

// String is "finished", "repeats", "cut" or "horizon".
func (e LineEnd) String() string {
	return [...]string{"finished", "repeats", "cut", "horizon"}[min(e, AtHorizon)]
}

// BestLine follows the best moves from the island, for at most maxPlies, or
// with no limit if that is 0.
func (i Island[B]) BestLine(maxPlies int) (Line[B], error) {
	steps, end, err := i.at.bestLine(maxPlies)
	return Line[B]{i, newMoves[B](steps), end}, err
}

func (s site) bestLine(maxPlies int) ([]step, LineEnd, error) {
	var line []step
	seen := map[adapter.Position]bool{}
	for !s.over {
		if s.onFrontier() {
			return line, AtHorizon, nil
		}
		if seen[s.position] {
			return line, Repeats, nil
		}
		if maxPlies > 0 && len(line) == maxPlies {
			return line, Cut, nil
		}
		if s.label().Kind == T { // a win only ever comes nearer
			seen[s.position] = true
		}
		steps, err := s.ranked()
		if err != nil {
			return nil, Cut, err
		}
		if s.label().Kind != T && !s.rough && steps[0].to.index >= s.index { // or a forged table could lead on for ever
			return nil, Cut, errors.New("the labels along the best line do not follow from one another")
		}
		line, s.entry = append(line, steps[0]), steps[0].to
	}
	return line, Finished, nil
}

// Last is the island on which the line stops.
func (l Line[B]) Last() Island[B] {
	if len(l.Moves) == 0 {
		return l.Start
	}
	return l.Moves[len(l.Moves)-1].To
}

// String lists the moves, as [Island.Play] reads them.
func (l Line[B]) String() string {
	names := make([]string, len(l.Moves))
	for i, m := range l.Moves {
		names[i] = m.Name()
	}
	return words.Moves(names)
}

// Untyped is the same line with its board type hidden.
func (l Line[B]) Untyped() Line[Board] {
	return Line[Board]{l.Start.Untyped(), Moves[B](l.Moves).Untyped(), l.End}
}
