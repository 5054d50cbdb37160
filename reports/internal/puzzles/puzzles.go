// Package puzzles chooses positions in which exactly one move wins.
//
// Of each distance it keeps those with the most wrong moves to choose from, and no two that are images of
// each other. A small game is gone over whole, and of a large one a seeded sample, so the choice is always the same.
package puzzles

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/reports/internal/query"
)

type island = dst.Island[dst.Board]

const (
	maxGrades, perGrade = 5, 4
	// maxExamined is how many islands are looked at.
	maxExamined = 100_000
)

// Puzzle is a position with its moves, of which only the first wins.
type Puzzle struct {
	At    island
	Moves []dst.Move[dst.Board]
}

// Grade is the puzzles that are won in the same number of plies.
type Grade struct {
	Plies   int
	Puzzles []Puzzle
}

// Choose lists the grades, the easiest first. It reports whether it has looked at every island.
func Choose(ctx context.Context, s *dst.Solution[dst.Board]) (grades []Grade, isWhole bool, err error) {
	examined := min(s.Totals().Islands, maxExamined)
	meter := progress.Start(ctx, "looking for puzzles", examined)
	byPlies := map[int][]Puzzle{}
	var done int64
	for at, err := range s.Sample(examined, 1) {
		done++
		if err = cmp.Or(err, meter.Update(done)); err != nil {
			return nil, false, err
		}
		if at.Label.Kind != dst.P || at.Verdict.Over {
			continue
		}
		moves, err := at.Moves()
		if err != nil {
			return nil, false, err
		}
		if len(moves) > 1 && query.GoodMoves(moves) == 1 {
			byPlies[at.Verdict.Plies] = withBest(byPlies[at.Verdict.Plies], Puzzle{at, moves})
		}
	}
	for _, plies := range spread(slices.Sorted(maps.Keys(byPlies))) {
		grades = append(grades, Grade{plies, byPlies[plies]})
	}
	return grades, examined == s.Totals().Islands, nil
}

// withBest adds a puzzle to a grade, if it is among those with the most moves.
func withBest(kept []Puzzle, next Puzzle) []Puzzle {
	place := slices.IndexFunc(kept, func(p Puzzle) bool { return len(p.Moves) < len(next.Moves) })
	if place < 0 {
		place = len(kept)
	}
	if place == perGrade {
		return kept
	}
	images := next.At.Images()
	if slices.ContainsFunc(kept, func(p Puzzle) bool { return slices.Contains(images, p.At.Board) }) {
		return kept
	}
	kept = slices.Insert(kept, place, next)
	return kept[:min(len(kept), perGrade)]
}

// spread takes the shortest distances, which people can see through, and then a middling one and the longest.
func spread(distances []int) []int {
	const shortest = maxGrades - 2
	if len(distances) <= maxGrades {
		return distances
	}
	last := len(distances) - 1
	return append(distances[:shortest:shortest], distances[(shortest+last)/2], distances[last])
}
