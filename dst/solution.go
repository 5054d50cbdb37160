package dst

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Solution is a solved game. It never changes, and is as safe for concurrent
// use as its game is.
type Solution[B comparable] struct{ core *solution }

// solution does the work of Solution on boxed boards. The generic types of this
// package are thin, because a notebook compiles them anew in every cell.
type solution struct {
	rules    *adapter.Game
	table    table
	settings Settings
	start    *adapter.Position // nil if there is no usual start
	opening  entry             // of the start
	totals   Totals
	effort   Effort
	// cacheBytes is about how much of a table in an archive may be kept unpacked.
	cacheBytes int64
}

// Board is a board of any type; see [Solution.Untyped].
type Board = adapter.Board

// Counts is a number of islands by the letter of their labels.
type Counts struct{ G, P, T int64 }

func (c *Counts) add(kind Kind) {
	switch kind {
	case G:
		c.G++
	case P:
		c.P++
	case T:
		c.T++
	}
}

// Totals sums up a solution. With symmetry, Islands, Bridges and Counts are of classes.
type Totals struct {
	// Bridges is -1 if they were not counted.
	Islands, Bridges int64
	// Positions is the number of islands with the symmetries unfolded.
	Positions int64
	Counts    Counts
	// ManyStarts reports that the game lists its starts. Starts then counts
	// their labels by the player to move, as often as each is listed, or with
	// symmetry once for each class.
	ManyStarts bool
	Starts     [2]Counts
	// WithImages reports that the islands are also those which the mirror images
	// of the start reach. The tuned path cannot tell them apart.
	WithImages bool
}

// Effort is what a solve took.
type Effort struct {
	// Engine names the method that was chosen for the game.
	Engine string
	// Stored reports a solution that was read, and not solved just now.
	Stored bool
	Time   time.Duration
	// Bytes is the most that the heap grew.
	Bytes int64
}

func (s *solution) count() (err error) {
	s.totals = s.table.totals()
	if s.start != nil {
		if s.opening, err = s.table.find(*s.start); err != nil {
			return err
		}
	}
	if s.totals.ManyStarts || !s.rules.HasManyStarts() { // the table has counted them, or there is just one
		return nil
	}
	s.totals.ManyStarts = true
	counted := map[uint64]bool{}
	for start := range s.rules.Starts() {
		e, err := s.table.find(start)
		if err != nil {
			return &adapter.Fault{Method: "Starts", Position: s.rules.Name(start), Problem: adapter.VariesProblem}
		}
		if s.settings.Symmetry && s.rules.Symmetric() {
			if counted[e.slot] {
				continue
			}
			counted[e.slot] = true
		}
		s.totals.Starts[start.Mover].add(e.label().Kind)
	}
	return nil
}

// Label is the label of the start, or the zero Label if there is no usual start.
func (s *Solution[B]) Label() Label {
	start, _ := s.Start()
	return start.Label
}

// Verdict is the outcome from the start. It is unknown if there is no usual start.
func (s *Solution[B]) Verdict() Verdict {
	start, _ := s.Start()
	return start.Verdict
}

// Start is the island that was solved from. Its only error is [ErrNoStart].
func (s *Solution[B]) Start() (Island[B], error) {
	if s.core.start == nil {
		return Island[B]{}, ErrNoStart
	}
	return newIsland[B](s.core, s.core.opening), nil
}

// Starts lists the positions that were solved from. A position may repeat.
func (s *Solution[B]) Starts() iter.Seq[games.Position[B]] {
	return func(yield func(games.Position[B]) bool) {
		s.core.roots(func(p adapter.Position) bool { return yield(adapter.Unbox[B](p)) })
	}
}

// At is the island with this board and mover.
func (s *Solution[B]) At(board B, mover games.Player) (Island[B], error) {
	e, err := s.core.at(adapter.Position{Board: board, Mover: mover})
	return newIsland[B](s.core, e), err
}

func (s *solution) at(p adapter.Position) (e entry, err error) {
	defer adapter.Catch(&err)
	if err := s.rules.Check(p); err != nil {
		return entry{}, err
	}
	if e, err = s.table.find(p); err != nil {
		return entry{}, s.rules.Missing(p, err)
	}
	return e, nil
}

// Find is the island of a position written in the game's notation.
func (s *Solution[B]) Find(position string) (Island[B], error) {
	e, err := s.core.named(position)
	return newIsland[B](s.core, e), err
}

func (s *solution) named(position string) (entry, error) {
	p, err := s.rules.Parse(context.Background(), position, s.roots)
	if err != nil {
		return entry{}, err
	}
	return s.at(p)
}

// Play is the island that a list of moves, such as "b2 a1", reaches from the start.
// A record that names a position of its own, as PGN can, is played from there.
func (s *Solution[B]) Play(moves string) (Island[B], error) {
	e, err := s.core.play(moves)
	return newIsland[B](s.core, e), err
}

func (s *solution) play(moves string) (from entry, err error) {
	record, err := s.rules.ReadRecord(context.Background(), moves)
	switch {
	case err != nil:
	case record.Start != nil:
		from, err = s.at(*record.Start)
	case s.start != nil:
		from = s.opening
	default:
		err = ErrNoStart
	}
	if err != nil {
		return entry{}, err
	}
	return site{s, from}.play(moves)
}

// Moves lists the moves from the start, best first.
func (s *Solution[B]) Moves() (Moves[B], error) {
	start, err := s.Start()
	if err != nil {
		return nil, err
	}
	return start.Moves()
}

// BestLine is [Island.BestLine] from the start.
func (s *Solution[B]) BestLine(maxPlies int) (Line[B], error) {
	start, err := s.Start()
	if err != nil {
		return Line[B]{}, err
	}
	return start.BestLine(maxPlies)
}

// Islands lists every island, breadth first from the starts or, on the tuned
// path, tier by tier; with symmetry, one of each class.
// An error ends the list.
func (s *Solution[B]) Islands() iter.Seq2[Island[B], error] {
	return func(yield func(Island[B], error) bool) {
		if err := s.core.table.each(func(e entry) bool { return yield(newIsland[B](s.core, e), nil) }); err != nil {
			yield(Island[B]{}, err)
		}
	}
}

// Totals counts the islands, bridges and labels.
func (s *Solution[B]) Totals() Totals { return s.core.totals }

// Settings are the options that the game was solved with.
func (s *Solution[B]) Settings() Settings { return s.core.settings }

// Effort is what the solve took.
func (s *Solution[B]) Effort() Effort { return s.core.effort }

// Description is the game's, with the name of its type if it has no title.
func (s *Solution[B]) Description() games.Description { return s.core.rules.Description }

// Game is the game that was solved. It is nil in an untyped solution.
func (s *Solution[B]) Game() games.Game[B] {
	game, _ := s.core.rules.Typed.(games.Game[B])
	return game
}

// Untyped is the same solution with its board type hidden, for code that
// handles the solutions of different games. It copies nothing.
func (s *Solution[B]) Untyped() *Solution[Board] { return &Solution[Board]{s.core} }

// String gives the verdict and the size in one line.
func (s *Solution[B]) String() string { return s.core.String() }

func (s *solution) String() string {
	size := words.Count(s.totals.Islands, "island", "islands")
	if s.settings.Symmetry {
		size = words.Count(s.totals.Islands, "class", "classes") + " of islands"
	}
	if s.start == nil {
		return size + " from many starts"
	}
	return fmt.Sprintf("%s (%s)", explain(s.opening.label(), s.opening.verdict(), s.start.Mover), size)
}
