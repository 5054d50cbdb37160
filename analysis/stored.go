package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// UseTable makes Solve and SolveFrom read from a stored table, and not solve.
// The position that the table was solved from becomes the game's start.
func (g *Game) UseTable(table *store.File) { g.table = table }

// Table is what UseTable was given, or nil.
func (g *Game) Table() *store.File { return g.table }

func (g *Game) solveOrOpen(ctx context.Context, start *Position, opts []dst.Option) (*Analysis, error) {
	if g.table == nil {
		a, _, err := g.solveAudited(ctx, start, opts)
		return a, err
	}
	a, err := g.solve(ctx, start, append(slices.Clip(opts), dst.WithArchive(g.table)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", g.table.Path(), err)
	}
	return a, nil
}

// solveAudited reports with wrong that the game broke its contract.
func (g *Game) solveAudited(ctx context.Context, start *Position, opts []dst.Option) (_ *Analysis, wrong bool, _ error) {
	a, failure := g.solve(ctx, start, opts)
	if g.Audit == nil {
		return a, false, failure
	}
	if err := cmp.Or(g.Audit(ctx, a, failure), failure); err != nil {
		_, isFault := errors.AsType[*adapter.Fault](err)
		stopped := errors.Is(err, dst.ErrLimit) || ctx.Err() != nil && !isFault
		return nil, !stopped && (isFault || failure == nil), err
	}
	return a, false, nil
}

// SolveTo solves the game from start, or from its own if that is nil, and stores
// the table at path with the game's name and source. See [store.Write].
func (g *Game) SolveTo(ctx context.Context, path string, start *Position, opts ...dst.Option) (a *Analysis, err error) {
	if g.table != nil {
		return nil, errors.New("this game is a stored table already; copy the file")
	}
	origin := store.Origin{Name: g.Name, Source: g.Source}
	if start != nil {
		if origin.Position, err = g.PositionName(*start); err != nil {
			return nil, err
		}
	}
	var wrong bool
	err = store.Write(path, origin, func(f *store.File) error {
		a, wrong, err = g.solveAudited(ctx, start, append(slices.Clip(opts), dst.WithArchive(f)))
		return err
	})
	if stopped, ok := errors.AsType[*store.StoppedError](err); ok && wrong { // wrong tiers are nothing to go on from
		return nil, errors.Join(stopped.Cause, os.Remove(stopped.Partial))
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}
