package alphabeta

import (
	"github.com/crab/crab/dst/internal/cache"
	"github.com/crab/crab/games"
)

// WithSlots is New with a table of any size, whatever the heap does.
func WithSlots[B comparable](game games.Game[B], slots int64) *Solver[B] {
	s := New(game)
	s.table, s.lineBytes = cache.New[B, entry](slots), 1<<30
	return s
}
