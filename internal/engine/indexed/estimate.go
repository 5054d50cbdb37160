package indexed

// This file judges a task from a few seeded games, before any of it is solved.
// The games show some of the tiers that play reaches, and the index says how large those are.

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine"
)

// sample is what the seeded games show.
type sample struct {
	// tiers is in order.
	tiers []int
	// isCut is set if a game was given up while it was passing from tier to tier.
	isCut bool
	// moves is the mean number from a position, and images the most that one slot stands for.
	moves, images float64
}

func (t *Task) playAtRandom() sample {
	const (
		walks    = 16
		maxPlies = 64
		maxMoves = 50_000
	)
	s := sample{images: 1}
	reached := map[int]bool{}
	for _, tier := range t.Index.WholeTiers {
		reached[tier] = true
	}
	random := rand.New(rand.NewPCG(1, 2))
	moves, positions := 0, 0
	for walk := 0; walk < walks && t.Start != nil; walk++ {
		p := *t.Start
		firstTier, _ := t.Index.Locate(p)
		for ply := 0; ply < maxPlies && moves < maxMoves; ply++ {
			tier, _ := t.Index.Locate(p)
			if tier >= 0 {
				reached[tier] = true
			}
			if t.Index.Folded {
				s.images = max(s.images, float64(len(t.Game.Images(p))))
			}
			_, next := t.Game.Expand(p)
			moves += len(next)
			positions++
			if len(next) == 0 {
				break
			}
			s.isCut = s.isCut || moves >= maxMoves || ply == maxPlies-1 && tier != firstTier
			p = next[random.IntN(len(next))]
		}
	}
	s.tiers = slices.Sorted(maps.Keys(reached))
	s.moves = float64(moves) / float64(max(positions, 1))
	return s
}

// Size is that of the task if it reaches so many slots.
func (t *Task) Size(slots int64) engine.Size {
	// Even with symmetry the compact engine crosses every bridge of every image, to count the positions.
	bridges := float64(slots) * t.sample.images * t.sample.moves
	if t.Symmetry && t.Start != nil && len(t.Game.Images(*t.Start)) > 1 {
		// Finding a position's class takes all its images, more than once.
		bridges *= max(1, t.sample.images*t.sample.images/4)
	}
	return engine.Size{Slots: slots, Bridges: bridges, AllStarts: t.Index.WholeTiers != nil}
}

// maxGuessedIslands is where a job that was guessed to be small has proved not to be.
const maxGuessedIslands = 10_000_000

// guessSize takes every slot of the sampled tiers for an island, and as many again for tiers that were missed.
func (t *Task) guessSize() (size engine.Size, ok bool) {
	if t.sample.isCut || t.Game.HasManyStarts() || len(t.sample.tiers) == 0 {
		return size, false
	}
	var slots float64
	for _, tier := range t.sample.tiers {
		slots += float64(t.Index.Slots(tier))
	}
	size = t.Size(int64(min(2*slots, 1<<62)))
	size.Trial = &engine.Trial{MaxIslands: maxGuessedIslands}
	return size, true
}

// checkMemory fails if the sampled tiers cannot be solved within the limit. While a tier
// is labelled, it takes two bytes a slot, and the marks of those before it are kept.
func (t *Task) checkMemory() error {
	var marks, need float64
	for _, tier := range t.sample.tiers {
		slots := float64(t.Index.Slots(tier))
		if !t.Index.IsWhole(tier) {
			marks += slots * float64(1+markShift(t.Index)) / 8
		}
		need = max(need, marks)
		if t.Archive == nil || !isSolved(t.Archive, tier) {
			need = max(need, marks+2*slots)
		}
	}
	if need <= float64(t.Memory.Limit()) {
		return nil
	}
	err := limit.Errorf("its index needs at least %s, and the memory limit is %s",
		words.Bytes(int64(min(need, 1<<62))), words.Bytes(t.Memory.Limit()))
	if t.Index.WholeTiers == nil { // a late position may reach little of its tiers
		return engine.Unsuited{Reason: err}
	}
	return err
}
