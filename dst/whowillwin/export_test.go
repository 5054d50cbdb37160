package whowillwin

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
)

// ProveWithSlots is Prove with a cache of any size, whatever the heap does.
func ProveWithSlots[B comparable](
	ctx context.Context, game games.Game[B], p games.Position[B], slots int64,
) (dst.Answer[B], error) {
	return prove(ctx, game, p, dst.Budget{Bytes: 1 << 30}, slots)
}
