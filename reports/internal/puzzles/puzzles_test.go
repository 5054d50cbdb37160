package puzzles_test

import (
	"slices"
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports/internal/puzzles"
)

func TestTheOracleFindsOneWinningMoveInEachPuzzle(t *testing.T) {
	for _, spec := range []string{"tictactoe", "kalah:pits=2,seeds=3", "fingers:base=5", "nim", "dots:cols=2,rows=1"} {
		for _, opts := range [][]dst.Option{nil, {dst.WithSymmetry()}} {
			game := oracle.Must(catalog.Open(t.Context(), spec))
			a := oracle.Must(game.Solve(t.Context(), opts...))
			grades, isWhole, err := puzzles.Choose(t.Context(), a.Solution)
			byPlies := func(a, b puzzles.Grade) int { return a.Plies - b.Plies }
			if err != nil || !isWhole || len(grades) < 2 || !slices.IsSortedFunc(grades, byPlies) {
				t.Fatalf("%s: got %v, %v and %v", spec, grades, isWhole, err)
			}
			for _, grade := range grades {
				for i, p := range grade.Puzzles {
					truth := oracle.Solve(game.Untyped(), false, p.At.Position)
					next := truth.Next[p.At.Position]
					winning := slices.DeleteFunc(slices.Clone(next), func(to games.Position[dst.Board]) bool {
						return truth.Labels[to].Result(to.Mover) != p.At.Mover.Wins()
					})
					if len(next) < 2 || len(winning) != 1 || winning[0] != p.Moves[0].To.Position ||
						truth.Labels[p.At.Position].Index != grade.Plies+1 {
						t.Errorf("%s: at %s, %v of %v win", spec, p.At.Name(), winning, next)
					}
					isImage := func(other puzzles.Puzzle) bool { return slices.Contains(p.At.Images(), other.At.Board) }
					if slices.ContainsFunc(grade.Puzzles[:i], isImage) {
						t.Errorf("%s: %s comes twice", spec, p.At.Name())
					}
				}
			}
		}
	}
}
