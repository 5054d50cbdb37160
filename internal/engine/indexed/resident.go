package indexed

// This file keeps solved tiers in memory for the earlier ones that lead to them: the latest
// always, and a few older ones. Any other is read back from the archive, whole.

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

type residentTier struct {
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

// keptBytes is how much of older tiers stays in memory, beside the latest.
const keptBytes = 24 << 20

// evict drops the tiers that have gone unused longest.
func (s *Solver) evict() {
	var older []*residentTier
	var bytes int
	for _, r := range s.resident {
		if r.solved != s.round {
			older = append(older, r)
			bytes += 2 * len(r.codes)
		}
	}
	if bytes <= keptBytes {
		return
	}
	slices.SortFunc(older, func(a, b *residentTier) int { return cmp.Or(a.used-b.used, b.tier-a.tier) })
	for i := 0; bytes > keptBytes; i++ {
		bytes -= 2 * len(older[i].codes)
		delete(s.resident, older[i].tier)
	}
	clear(older)
	runtime.GC() // now, and not once the heap has doubled
}

// residentRun gives nothing of a tier that is not solved.
func (s *Solver) residentRun(tier, run int) ([]Code, error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.resident[tier] == nil {
		if !isSolved(s.archive, tier) {
			return nil, nil
		}
		codes, err := s.newCodes(s.index.Slots(tier))
		for n := 0; err == nil && n < RunsOf(uint64(len(codes))); n++ {
			err = readRun(s.archive, s.shift, Run{tier, n}, runOf(codes, n))
		}
		if err != nil {
			return nil, err
		}
		s.resident[tier] = &residentTier{tier: tier, codes: codes}
	}
	s.resident[tier].used = s.round
	return runOf(s.resident[tier].codes, run), nil
}
