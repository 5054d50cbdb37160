package crosscheck

import (
	"cmp"
	"context"
	"errors"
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
	game := solution.Game()
	if game == nil {
		return nil, errUntyped
	}
	rules, err := adapter.New(game)
	if err != nil {
		return nil, err
	}
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	if !rules.Concurrent {
		workers = 1
	}
	return verify(ctx, rules, solution.Untyped(), workers)
}

var errUntyped = errors.New("an untyped solution cannot be checked; pass the one that dst.Solve returned")

func verify(ctx context.Context, rules *adapter.Game, solution *dst.Solution[dst.Board], workers int) (*Verification, error) {
	v, totals := &Verification{}, solution.Totals()
	meter := progress.Start(ctx, "verifying", totals.Islands)
	var counts [dst.T + 1]int64
	var batch []island
	for at, err := range solution.Islands() {
		if err != nil {
			return nil, err
		}
		counts[at.Label.Kind]++
		if batch = append(batch, at); len(batch) == verifyBatch {
			if err := cmp.Or(v.check(rules, solution, batch, workers), meter.Update(v.Islands)); err != nil {
				return nil, err
			}
			batch = batch[:0]
		}
	}
	if err := v.check(rules, solution, batch, workers); err != nil {
		return nil, err
	}
	if found := (dst.Counts{G: counts[dst.G], P: counts[dst.P], T: counts[dst.T]}); found != totals.Counts {
		v.note(fmt.Sprintf("the totals are %+v, but the labels count %+v", totals.Counts, found))
	}
	return v, nil
}

func (v *Verification) note(fault string) {
	if v.Wrong++; len(v.Faults) < faultsKept {
		v.Faults = append(v.Faults, fault)
	}
}

func (v *Verification) check(rules *adapter.Game, solution *dst.Solution[dst.Board], batch []island, workers int) error {
	parts := slices.Collect(slices.Chunk(batch, len(batch)/workers+1))
	faults, errs := make([][]string, len(parts)), make([]error, len(parts))
	var running sync.WaitGroup
	for i, part := range parts {
		running.Go(func() {
			defer adapter.Catch(&errs[i])
			for _, at := range part {
				var fault string
				if fault, _, errs[i] = labelFault(rules, solution, at); errs[i] != nil {
					return
				} else if fault != "" {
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
