package indexed

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Sample is what a few seeded games show of an indexed game, before any of it is solved.
type Sample struct {
	game *Game
	// tiers holds some of those that play reaches, in order.
	tiers []int
	// Moves is the mean number from a position, and Images the most that one slot stands for.
	Moves, Images float64
}

// Sample plays from a start, or from none.
func (g *Game) Sample(start *adapter.Position) Sample {
	const (
		walks    = 16
		maxPlies = 64
		maxMoves = 50_000
	)
	s := Sample{game: g, Images: 1}
	reached, random := map[int]bool{}, rand.New(rand.NewPCG(1, 2))
	for _, tier := range g.Whole {
		reached[tier] = true
	}
	moves, positions := 0, 0
	for walk := 0; walk < walks && start != nil; walk++ {
		for p, ply := *start, 0; ply < maxPlies && moves < maxMoves; ply++ {
			if tier, _ := g.Locate(p); tier >= 0 {
				reached[tier] = true
			}
			if g.Folded {
				s.Images = max(s.Images, float64(len(g.rules.Images(p))))
			}
			_, next := g.rules.Expand(p)
			moves, positions = moves+len(next), positions+1
			if len(next) == 0 {
				break
			}
			p = next[random.IntN(len(next))]
		}
	}
	s.tiers = slices.Sorted(maps.Keys(reached))
	s.Moves = float64(moves) / float64(max(positions, 1))
	return s
}

// Fits fails if the tiers that were met cannot be solved within the limit. While a tier
// is labelled, it takes two bytes a slot, and the marks of those before it are kept.
func (s Sample) Fits(memory *limit.Memory, isSolved func(tier int) bool) error {
	var marks, need float64
	for _, tier := range s.tiers {
		slots := float64(s.game.Slots(tier))
		if !s.game.isWhole(tier) {
			marks += slots * float64(1+s.game.shift) / 8
		}
		need = max(need, marks)
		if !isSolved(tier) {
			need = max(need, marks+2*slots)
		}
	}
	if need > float64(memory.Limit()) {
		return limit.Errorf("its index needs at least %s, and the memory limit is %s",
			words.Bytes(int64(min(need, 1<<62))), words.Bytes(memory.Limit()))
	}
	return nil
}
