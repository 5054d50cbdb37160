// Package budget counts a search's nodes and memory against a [dst.Budget].
package budget

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
)

// Account belongs to one solver. Nodes are counted for each search, and memory
// over all of them, since what one remembers the next still holds.
type Account struct {
	Nodes int64

	limits     dst.Budget
	meter      *progress.Meter
	memory     *limit.Memory
	sinceCheck int
}

// checkEvery is how many positions pass between two looks at the memory and the context.
const checkEvery = 4096

// Open begins a search, whose progress is shown as this stage.
func (a *Account) Open(ctx context.Context, stage string, limits dst.Budget) error {
	if a.memory == nil || limits.Bytes != a.limits.Bytes {
		a.memory = limit.NewMemory(ctx, limits.Bytes)
	}
	a.Nodes = 0
	a.limits = limits
	a.meter = progress.Start(ctx, stage, 0)
	return a.meter.Err()
}

// Visit counts one node, or says why the search must stop.
func (a *Account) Visit() error {
	if a.Nodes == a.limits.Nodes && a.Nodes > 0 {
		return limit.OutOfNodes(a.Nodes)
	}
	a.Nodes++
	return a.Hold(1)
}

// Hold notes that the search has stored about this many more positions.
func (a *Account) Hold(positions int) error {
	a.sinceCheck += positions
	if a.sinceCheck < checkEvery {
		return nil
	}
	a.sinceCheck = 0
	if err := a.memory.Reserve(0); err != nil {
		return err
	}
	return a.meter.Update(a.Nodes)
}
