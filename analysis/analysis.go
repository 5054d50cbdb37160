package analysis

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
)

// Analysis is a solution of any board type, which can still be cross-checked
// at the speed of its own.
type Analysis struct {
	*dst.Solution[dst.Board]
	// Name is what outputs call the game.
	Name string

	check  func(context.Context, crosscheck.Options) (*crosscheck.Report, error)
	verify func(ctx context.Context, workers int) (*crosscheck.Verification, error)
	rules  examiner
}

// Solved makes the handle of a solution. Your solvers, if any, join its cross-check.
func Solved[B comparable](solution *dst.Solution[B], yours ...crosscheck.Solver[B]) *Analysis {
	return &Analysis{
		Solution: solution.Untyped(),
		Name:     solution.Description().Title,
		rules:    examinerOf(solution),
		check: func(ctx context.Context, opts crosscheck.Options) (*crosscheck.Report, error) {
			return crosscheck.Run(ctx, solution, opts, yours...)
		},
		verify: func(ctx context.Context, workers int) (*crosscheck.Verification, error) {
			return crosscheck.Verify(ctx, solution, workers)
		},
	}
}

// Check is [crosscheck.Run].
func (a *Analysis) Check(ctx context.Context, opts crosscheck.Options) (*crosscheck.Report, error) {
	return a.check(ctx, opts)
}

// Verify is [crosscheck.Verify].
func (a *Analysis) Verify(ctx context.Context, workers int) (*crosscheck.Verification, error) {
	return a.verify(ctx, workers)
}
