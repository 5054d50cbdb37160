// Package spend counts a search's nodes against its budget.
package spend

import (
	"context"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
)

// Account belongs to one solver. Nodes are counted for each search, and memory
// over all of them, since what one remembers the next still holds.
type Account struct {
	Nodes int64

	budget     dst.Budget
	meter      *progress.Meter
	memory     *limit.Memory
	sinceCheck int
}

// Open begins a search.
func (a *Account) Open(ctx context.Context, solver string, budget dst.Budget) error {
	if a.memory == nil || budget.Bytes != a.budget.Bytes {
		a.memory = limit.NewMemory(ctx, budget.Bytes)
	}
	a.Nodes, a.budget, a.meter = 0, budget, progress.Start(ctx, solver+" nodes", 0)
	return a.meter.Err()
}

// Visit counts one node, or says why the search must stop.
func (a *Account) Visit() error {
	if a.Nodes == a.budget.Nodes && a.Nodes > 0 {
		return limit.Errorf("the budget of %s ran out", words.Count(a.Nodes, "node", "nodes"))
	}
	a.Nodes++
	return a.Hold(1)
}

// Hold notes that the search has stored about this many more positions.
func (a *Account) Hold(positions int) error {
	if a.sinceCheck += positions; a.sinceCheck < 4096 {
		return nil
	}
	a.sinceCheck = 0
	if err := a.memory.Reserve(0); err != nil {
		return err
	}
	return a.meter.Update(a.Nodes)
}
