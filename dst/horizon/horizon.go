// Package horizon is the DST to a limited depth, for games that are too large
// to solve.
//
// It expands so many plies and treats what is unresolved as T. The answer is an
// ordinary [dst.Solution], in which a G or P is a proof, and so is a T whose
// outcome does not depend on the frontier. Any other island is T?, and its
// result is unknown.
package horizon

import (
	"context"
	"errors"
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/sight"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// MaxDepth is the farthest that a horizon can be.
const MaxDepth = 1_000_000

// Options says how far to look.
type Options struct {
	// Depth is the number of plies to expand, at least 1.
	Depth int
	// Seed breaks the ties between moves. The same seed gives the same order.
	Seed uint64
	// MaxIslands is how many islands may be listed and labelled backwards. With
	// more within the horizon, each label is searched for instead, and a draw
	// by repetition stays T?. At 0 it grows with Depth, from 262,144 to 8 million.
	MaxIslands int
}

// Validate reports options that [Solve] would refuse for any game.
func (o Options) Validate() error {
	if o.Depth < 1 || o.Depth > MaxDepth {
		return fmt.Errorf("the depth must be from 1 to %s plies, not %d", words.Number(MaxDepth), o.Depth)
	}
	if o.MaxIslands < 0 {
		return fmt.Errorf("cannot list %d islands", o.MaxIslands)
	}
	return nil
}

// room is how many islands to list. A search is much the faster over a few
// plies, but over many it goes round every cycle again and again.
func (o Options) room() int {
	if o.MaxIslands > 0 {
		return o.MaxIslands
	}
	return 1 << min(max(14+o.Depth/2, 18), 23)
}

// Solve looks ahead from the game's usual start. Every win within the depth is
// found, with its exact index. Drawn and unresolved moves rank by their Z score.
// [dst.WithSymmetry] and [dst.WithWorkers] have no effect.
func Solve[B comparable](ctx context.Context, game games.Game[B], o Options, opts ...dst.Option) (_ *dst.Solution[B], err error) {
	defer adapter.Catch(&err)
	rules, err := adapter.NewToSolve(game)
	if err != nil {
		return nil, err
	}
	start, ok := rules.Start()
	if !ok {
		return nil, dst.ErrNoStart
	}
	return SolveFrom(ctx, game, adapter.Unbox[B](start), o, opts...)
}

// SolveFrom is Solve from any position.
func SolveFrom[B comparable](ctx context.Context, game games.Game[B], start games.Position[B], o Options, opts ...dst.Option) (*dst.Solution[B], error) {
	rules, err := adapter.NewToSolve(game)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(o.Validate(), rules.Check(adapter.Box(start))); err != nil {
		return nil, err
	}
	rules = rules.From(adapter.Box(start))
	var searched *searchView
	look := func(config compact.Config) (sight.View, error) {
		listed, err := list(game, start, o, config)
		if !errors.Is(err, dst.ErrLimit) || config.Meter.Err() != nil {
			return listed, err
		}
		config.Meter.Stage("searching ahead", 0)
		searched = newSearchView(rules, newSearch(game, config), o.Depth)
		return searched, nil
	}
	solution, err := sight.Solve(ctx, sight.Request{Rules: rules, Depth: o.Depth, Seed: o.Seed, Options: opts, Look: look})
	if searched != nil {
		searched.search.detach()
	}
	return (*dst.Solution[B])(solution.(*dst.Solution[dst.Board])), err
}
