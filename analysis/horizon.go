package analysis

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

type lookAhead func(ctx context.Context, from Position, o horizon.Options, opts []dst.Option) (*Analysis, error)

func lookAheadOf[B comparable](game games.Game[B]) lookAhead {
	return func(ctx context.Context, from Position, o horizon.Options, opts []dst.Option) (*Analysis, error) {
		solution, err := horizon.SolveFrom(ctx, game, adapter.Unbox[B](from), o, opts...)
		if err != nil {
			return nil, err
		}
		return Solved(solution), nil
	}
}

// LookAhead is [horizon.SolveFrom].
func (g *Game) LookAhead(ctx context.Context, from Position, o horizon.Options, opts ...dst.Option) (*Analysis, error) {
	if err := g.rules.Check(from); err != nil {
		return nil, err
	}
	a, err := g.ahead(ctx, from, o, opts)
	if err == nil {
		a.Name = g.Name
	}
	return a, err
}
