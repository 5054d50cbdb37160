package crosscheck

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Verification is the outcome of [Verify].
type Verification struct {
	// Islands is how many were checked, and Wrong how many faults were found.
	Islands, Wrong int64
	// Faults describes the first few.
	Faults []string
}

const (
	verifyBatch = 1 << 14
	faultsKept  = 10
)

// Verify checks every label of a solution against the game's rules alone: each
// must follow from the labels one move on, and the totals from the labels. If
// all do, every outcome and distance is right. Workers at 0 is one for each core.
func Verify[B comparable](ctx context.Context, solution *dst.Solution[B], workers int) (*Verification, error) {
	checked := labellingOf(solution)
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	if !checked.game.Concurrent {
		workers = 1
	}
	return checked.verify(ctx, workers)
}

func (l labelling) verify(ctx context.Context, workers int) (*Verification, error) {
	v := &Verification{}
	totals := l.solution.Totals()
	meter := progress.Start(ctx, "verifying", totals.Islands)
	var counts [dst.T + 1]int64
	var batch []island
	for at, err := range l.solution.Islands() {
		if err != nil {
			return nil, err
		}
		counts[at.Label.Kind]++
		batch = append(batch, at)
		if len(batch) == verifyBatch {
			if err := cmp.Or(v.check(l, batch, workers), meter.Update(v.Islands)); err != nil {
				return nil, err
			}
			batch = batch[:0]
		}
	}
	if err := v.check(l, batch, workers); err != nil {
		return nil, err
	}
	found := dst.Counts{G: counts[dst.G], P: counts[dst.P], T: counts[dst.T]}
	if found != totals.Counts {
		v.note(fmt.Sprintf("the totals are %+v, but the labels count %+v", totals.Counts, found))
	}
	return v, nil
}

func (v *Verification) note(fault string) {
	v.Wrong++
	if len(v.Faults) < faultsKept {
		v.Faults = append(v.Faults, fault)
	}
}

// check shares a batch out among the workers, and notes its faults in order.
func (v *Verification) check(l labelling, batch []island, workers int) error {
	parts := slices.Collect(slices.Chunk(batch, len(batch)/workers+1))
	faults, errs := make([][]string, len(parts)), make([]error, len(parts))
	var running sync.WaitGroup
	for i, part := range parts {
		running.Go(func() {
			defer adapter.Catch(&errs[i])
			for _, at := range part {
				fault, _, err := l.labelFault(at)
				if err != nil {
					errs[i] = err
					return
				}
				if fault != "" {
					faults[i] = append(faults[i], fmt.Sprintf("at %s: %s", at.Name(), fault))
				}
			}
		})
	}
	running.Wait()
	for _, fault := range slices.Concat(faults...) {
		v.note(fault)
	}
	v.Islands += int64(len(batch))
	return cmp.Or(errs...)
}
