package indexed

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

// labels is a solved tier in memory.
type labels struct {
	tier  int
	codes []Code
	// solved and used are rounds.
	solved, used int
}

func (s *Solver) newCodes(slots uint64) ([]Code, error) {
	if err := s.Memory.Reserve(2 * int64(slots)); err != nil {
		return nil, err
	}
	return bulk.Make[Code](slots), nil
}

// keptBytes is how much of earlier tiers stays in memory, beside the latest.
const keptBytes = 24 << 20

// evict drops the tiers that have gone unused longest.
func (s *Solver) evict() {
	var older []*labels
	var bytes int
	for _, l := range s.resident {
		if l.solved != s.round {
			older, bytes = append(older, l), bytes+2*len(l.codes)
		}
	}
	if bytes <= keptBytes {
		return
	}
	slices.SortFunc(older, func(a, b *labels) int { return cmp.Or(a.used-b.used, b.tier-a.tier) })
	for ; bytes > keptBytes; older = older[1:] {
		bytes -= 2 * len(older[0].codes)
		delete(s.resident, older[0].tier)
		older[0] = nil
	}
	runtime.GC() // now, and not once the heap has doubled
}

// residentBlock reads a solved tier from the archive if it is not in memory. It
// gives nothing of a tier that is not solved.
func (s *Solver) residentBlock(tier, n int) ([]Code, error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.resident[tier] == nil {
		if !s.has(tier) {
			return nil, nil
		}
		codes, err := s.newCodes(s.game.slots(tier))
		for n := 0; err == nil && n < BlocksOf(uint64(len(codes))); n++ {
			_, err = readBlock(s.archive, s.game.shift, tier, n, block(codes, n))
		}
		if err != nil {
			return nil, err
		}
		s.resident[tier] = &labels{tier: tier, codes: codes}
	}
	s.resident[tier].used = s.round
	return block(s.resident[tier].codes, n), nil
}
