package dst

import "time"

// Counts is a number of islands by the letter of their labels.
type Counts struct{ G, P, T int64 }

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

// Totals counts the islands, bridges and labels.
func (s *Solution[B]) Totals() Totals { return s.core.totals() }

func (s *solution) totals() Totals {
	t := s.summary.Totals
	return Totals{
		Islands: t.Islands, Bridges: t.Bridges, Positions: t.Positions, Counts: Counts(t.Counts),
		ManyStarts: t.ManyStarts, Starts: [2]Counts{Counts(t.Starts[0]), Counts(t.Starts[1])}, WithImages: t.WithImages,
	}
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

// Effort is what the solve took.
func (s *Solution[B]) Effort() Effort { return s.core.effort }
