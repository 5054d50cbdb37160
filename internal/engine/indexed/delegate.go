package indexed

import (
	"context"
	"iter"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// Task is a solve that package dst has prepared.
type Task struct {
	Game *Game
	// Roots are the starts outside the whole tiers.
	Roots      iter.Seq[adapter.Position]
	LowestTrap bool
	// Concurrent is set if several goroutines may call the game.
	Concurrent bool
	// Plan is the same for two tasks only if their labels are.
	Plan []byte
}

// Labeller does a task in two steps, as [Solver] does.
type Labeller interface {
	Reach(roots iter.Seq[adapter.Position]) (slots int64, err error)
	Solve(archive Archive) (tiers []int, err error)
}

// Delegate takes a task out of this process. It travels in the context, so that
// a cluster needs nothing of package dst that users do not.
type Delegate func(Task) (Labeller, error)

type delegateKey struct{}

// WithDelegate hands the solves under ctx to d.
func WithDelegate(ctx context.Context, d Delegate) context.Context {
	return context.WithValue(ctx, delegateKey{}, d)
}

// DelegateOf is nil for a solve that stays here.
func DelegateOf(ctx context.Context) Delegate {
	d, _ := ctx.Value(delegateKey{}).(Delegate)
	return d
}
