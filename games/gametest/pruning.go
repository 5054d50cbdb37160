package gametest

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// What a Pruner or a Bounder says is held against the wins that lie a few plies
// ahead. A fault that shows only further on is for the cross-check to find.

const (
	sightPlies = 3
	// sightMoves keeps the check quick in a wide game, where it looks one ply less far.
	sightMoves = 12
)

// soonestWin is the plies in which a player can force a win, or one more than the limit.
func (c *checker[B]) soonestWin(p adapter.Position, winner games.Player, limit int) int {
	result, next := c.boxed.Expand(p)
	if result == winner.Wins() {
		return 0
	}
	if result != games.Ongoing || limit == 0 {
		return limit + 1
	}
	return c.soonestBy(next, p.Mover, winner, limit)
}

// soonestBy is soonestWin when the mover has these moves.
func (c *checker[B]) soonestBy(next []adapter.Position, mover, winner games.Player, limit int) int {
	plies := make([]int, len(next))
	for i, to := range next {
		plies[i] = 1 + c.soonestWin(to, winner, limit-1)
		if mover != winner && plies[i] > limit {
			return limit + 1
		}
	}
	if mover == winner {
		return slices.Min(plies)
	}
	return slices.Max(plies)
}

func (c *checker[B]) pruning(p adapter.Position) *adapter.Fault {
	if c.Pruner == nil && c.Bounder == nil || c.boxed.Declared(p) != games.Ongoing {
		return nil
	}
	_, next := c.boxed.Expand(p)
	kept, fault := c.movesToTry(p, next)
	if fault != nil {
		return fault
	}
	limit := sightPlies
	if len(next) > sightMoves {
		limit--
	}
	for _, winner := range []games.Player{games.White, games.Black} {
		soonest := c.soonestWin(p, winner, limit)
		if len(kept) > 0 && c.soonestBy(kept, p.Mover, winner, limit) != soonest {
			return faultf("MovesToTry", "leaves out every best move")
		}
		if c.Bounder == nil || soonest > limit {
			continue
		}
		c.method = "SoonestWin"
		if plies, possible := c.Bounder.SoonestWin(p.Board.(B), p.Mover, winner); !possible || plies > soonest {
			return faultf(c.method, "denies %v a win in %d", winner, soonest)
		}
	}
	return nil
}

func (c *checker[B]) movesToTry(p adapter.Position, next []adapter.Position) ([]adapter.Position, *adapter.Fault) {
	if c.Pruner == nil {
		return nil, nil
	}
	c.method = "MovesToTry"
	at := adapter.Unbox[B](p)
	listed := c.Pruner.MovesToTry(at.Board, at.Mover, []games.Position[B]{at})
	if len(listed) == 0 || listed[0] != at {
		return nil, faultf(c.method, "does not append to buf")
	}
	var kept []adapter.Position
	for _, to := range listed[1:] {
		kept = append(kept, adapter.Box(to))
		if !slices.Contains(next, adapter.Box(to)) {
			return nil, faultf(c.method, "gives %q, which no move leads to", c.boxed.Name(adapter.Box(to)))
		}
	}
	if len(kept) == 0 && len(next) > 0 {
		return nil, faultf(c.method, "leaves out every move")
	}
	return kept, nil
}
