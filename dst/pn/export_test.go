package pn

import "github.com/crab/crab/games"

// NewWithCapacity is New with a table that evicts at so many bytes, for budgets that set none.
func NewWithCapacity[B comparable](game games.Game[B], bytes int64) *Solver[B] {
	s := New(game)
	s.search.memory, s.search.capacity = 1<<30, bytes
	return s
}
