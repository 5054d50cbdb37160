package analysis

import (
	"context"

	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// EmptyCells counts those of a position in a [rules.LineGame]. For any other
// game its error wraps [rules.ErrNoLines].
func (g *Game) EmptyCells(p Position) (_ int, err error) {
	defer adapter.Catch(&err)
	if err := g.boxed.Check(p); err != nil {
		return 0, err
	}
	return g.typed.emptyCells(p)
}

// DeriveRules is [rules.Derive], as a study with no check.
func (g *Game) DeriveRules(ctx context.Context, maxRules int) (*rules.Study, error) {
	list, err := g.typed.deriveRules(ctx, maxRules)
	if err != nil {
		return nil, err
	}
	return &rules.Study{Title: g.Description().Title, List: *list}, nil
}

// Rules is [rules.Examine].
func (a *Analysis) Rules(ctx context.Context, opts rules.Options) (*rules.Study, error) {
	return a.typed.examine(ctx, opts)
}

// HasLines reports whether [Analysis.Rules] takes the game.
func (a *Analysis) HasLines() bool {
	start, err := a.Start()
	if err == nil {
		_, err = a.typed.emptyCells(start.Position)
	}
	return err == nil
}
