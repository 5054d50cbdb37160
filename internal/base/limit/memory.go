package limit

import (
	"context"
	"runtime"
	"runtime/metrics"
	"sync"

	"github.com/crab/crab/internal/base/words"
)

// Memory watches how far the heap has grown since it was made. It sees the
// whole process, so it also counts a game's strings and caches.
type Memory struct {
	// budget is that of the whole command, which this work is a phase of. It may be nil.
	budget *Memory
	// spare is allowed beyond the limit.
	limit, spare int64
	// overrun is how far work that does not check its memory may pass the limit.
	overrun int64

	mu         sync.Mutex
	base, peak int64
}

// NewMemory allows the heap to grow by bytes, or by the default if that is 0,
// and never past the budget that ctx may have.
func NewMemory(ctx context.Context, bytes int64) *Memory {
	budget := Budget(ctx)
	if bytes <= 0 && budget != nil {
		bytes = budget.limit
	}
	return &Memory{budget: budget, limit: allowance(bytes), base: heapBytes()}
}

type budgetKey struct{}

const (
	// spareBytes is for fonts, templates and Graphviz, so that a small game is shown under a small limit.
	spareBytes = 32 << 20
	// overrunBytes keeps the whole process, with its code, within 200 MiB of the limit.
	overrunBytes = 104 << 20
)

// WithBudget makes all work under the returned context share one limit, as it
// shares one deadline. At 0 bytes that is the one which ctx has, or else the default.
func WithBudget(ctx context.Context, bytes int64) context.Context {
	if bytes <= 0 && Budget(ctx) != nil {
		return ctx
	}
	budget := NewMemory(ctx, bytes)
	budget.spare = min(spareBytes, granted()/16)
	budget.overrun = overrunBytes
	if bytes <= 0 { // the default leaves half of the machine free, so a passing peak does no harm
		budget.overrun = max(overrunBytes, budget.limit/4)
	}
	return context.WithValue(ctx, budgetKey{}, budget)
}

// Budget is what [WithBudget] gave to the context, or nil.
func Budget(ctx context.Context) *Memory {
	budget, _ := ctx.Value(budgetKey{}).(*Memory)
	return budget
}

// Reserve fails if allocating extra more bytes would pass the limit.
func (m *Memory) Reserve(extra int64) error {
	if err := m.reserveOwn(extra); err != nil || m.budget == nil {
		return err
	}
	return m.budget.Reserve(extra)
}

func (m *Memory) reserveOwn(extra int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	allowed := m.limit + m.spare
	used := m.grown() + extra
	if used > allowed {
		runtime.GC()
		used = m.grown() + extra
		// Stopping a little early avoids one collection after another.
		if used > allowed-allowed/16 {
			return m.Exceeded()
		}
	}
	m.peak = max(m.peak, used)
	return nil
}

// Exceeded is the error for work that has passed the limit.
func (m *Memory) Exceeded() error {
	return Errorf("the memory limit of %s was reached", words.Bytes(m.limit))
}

// Left is how much more the heap may grow, with garbage counted as in use.
func (m *Memory) Left() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	left := m.limit + m.spare - m.grown()
	if m.budget != nil {
		left = min(left, m.budget.Left())
	}
	return max(left, 0)
}

// Peak is the most growth seen so far.
func (m *Memory) Peak() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return max(m.peak, m.grown())
}

// Limit is how far the heap may grow.
func (m *Memory) Limit() int64 { return m.limit }

// Ceiling is the growth in [ProcessBytes] at which work that has not stopped by itself must be given up.
func (m *Memory) Ceiling() int64 { return min(m.limit+m.overrun, granted()) }

// WithRoomToDouble lowers an allowance, where 0 is the default, until work that has
// used it all can still double a table without passing the ceiling of the context's budget.
func WithRoomToDouble(ctx context.Context, bytes int64) int64 {
	budget := Budget(ctx)
	if budget == nil {
		return bytes
	}
	if bytes <= 0 {
		bytes = budget.limit
	}
	return min(bytes, (budget.Ceiling()-budget.spare)/2)
}

// CountSmallObjects makes the next look at the heap exact. Else it misses the latest few kilobytes of each size.
func CountSmallObjects() { runtime.ReadMemStats(new(runtime.MemStats)) }

func (m *Memory) grown() int64 {
	heap := heapBytes()
	// Garbage from before the start must not widen the allowance once it is freed.
	m.base = min(m.base, heap)
	return heap - m.base
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// ProcessBytes is all the memory that Go's runtime holds.
func ProcessBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64() - sample[1].Value.Uint64())
}
