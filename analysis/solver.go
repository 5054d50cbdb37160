package analysis

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
)

// Solver is [crosscheck.Named], with the solvers that [WithSolvers] was given.
func (g *Game) Solver(ctx context.Context, name string, seed uint64) (crosscheck.Solver[dst.Board], error) {
	return g.typed.solver(ctx, name, seed)
}

// OwnSolvers names the solvers that [WithSolvers] was given.
func (g *Game) OwnSolvers() []string { return g.typed.ownSolvers() }
