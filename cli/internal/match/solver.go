package match

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
)

const (
	solveTime   = 3 * time.Second
	solveMemory = 512 << 20
	moveTime    = time.Second
)

var errTimeUp = limit.Errorf("it takes more than a few seconds")

// prepare tries for an exact solution, and says what the person is up against.
func (m *Match) prepare(ctx context.Context) (err error) {
	if m.Horizon.Depth > 0 {
		m.say("The solver looks %s ahead, with seed %d.", words.Plies(m.Horizon.Depth), m.Horizon.Seed)
		return nil
	}
	try, stop := context.WithTimeoutCause(ctx, solveTime, errTimeUp)
	defer stop()
	memory := dst.WithMaxMemory(cmp.Or(m.MaxMemory, min(solveMemory, limit.DefaultMemory())))
	m.exact, err = m.Game.SolveFrom(try, m.Start, append(slices.Clone(m.Options), memory)...)
	switch {
	case err == nil:
		m.say("The solver plays by the exact solution, with seed %d.", m.Horizon.Seed)
	case errors.Is(err, dst.ErrLimit) && ctx.Err() == nil:
		m.say("The game is too large to solve here. "+
			"The solver looks as far ahead as it can in a second, with seed %d.", m.Horizon.Seed)
		return nil
	}
	return err
}

// look is the present position under a horizon.
func (m *Match) look(ctx context.Context, depth int) (island, error) {
	seen, err := m.Game.LookAhead(ctx, m.at, horizon.Options{Depth: depth, Seed: m.Horizon.Seed}, m.Options...)
	if err != nil {
		return island{}, err
	}
	return seen.Start()
}

// deepen looks ever further, until the time is up or the outcome is settled.
func (m *Match) deepen(ctx context.Context) (island, error) {
	timed, stop := context.WithTimeoutCause(ctx, moveTime, errTimeUp)
	defer stop()
	at, err := m.look(ctx, 1)
	depth := 2
	for err == nil && (at.Label.Assumed || at.Verdict.Rough) && depth <= horizon.MaxDepth {
		var deeper island
		deeper, err = m.look(timed, depth)
		if errors.Is(err, dst.ErrLimit) && ctx.Err() == nil {
			return at, nil
		}
		at = deeper
		depth += 1 + depth/12 // a game that can be seen so deep is narrow, so the steps may grow
	}
	return at, err
}

// choose is a best move from the present position, which must have one.
func (m *Match) choose(ctx context.Context) (_ move, err error) {
	var at island
	switch {
	case m.exact != nil:
		at, err = m.exact.At(m.at.Board, m.at.Mover)
	case m.Horizon.Depth > 0:
		at, err = m.look(ctx, m.Horizon.Depth)
	default:
		at, err = m.deepen(ctx)
	}
	if err != nil {
		return move{}, err
	}
	moves, err := at.Moves()
	if err != nil {
		return move{}, err
	}
	if m.exact == nil { // the seed has ordered them
		return moves[0], nil
	}
	best := slices.DeleteFunc(moves, func(m move) bool { return !m.Best })
	random := rand.New(rand.NewPCG(m.Horizon.Seed, uint64(len(m.history))))
	return best[random.IntN(len(best))], nil
}
