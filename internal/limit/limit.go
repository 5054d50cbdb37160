// Package limit stops work before it takes too much memory.
package limit

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"

	"github.com/crab/crab/internal/words"
)

// ErrReached is wrapped by every error that reports a limit.
var ErrReached = errors.New("a limit was reached")

type reachedError string

func (e reachedError) Error() string { return string(e) }
func (reachedError) Unwrap() error   { return ErrReached }

// Errorf makes an error that wraps ErrReached without repeating its text.
func Errorf(format string, args ...any) error {
	return reachedError(fmt.Sprintf(format, args...))
}

// defaultCap makes a hopeless solve stop within about a minute, however large
// the machine.
const defaultCap = 4 << 30

// DefaultMemory is half of the free memory, and at most 4 GiB.
func DefaultMemory() int64 { return min(availableMemory()/2, defaultCap) }

// Memory watches how far the heap has grown since it was made. It sees the
// whole process, so it also counts a game's strings and caches.
type Memory struct {
	mu                sync.Mutex
	limit, base, peak int64
}

// NewMemory allows the heap to grow by bytes, or by the default if that is 0.
func NewMemory(bytes int64) *Memory {
	if bytes <= 0 {
		bytes = DefaultMemory()
	}
	return &Memory{limit: bytes, base: heapBytes()}
}

// Reserve fails if allocating extra more bytes would pass the limit.
func (m *Memory) Reserve(extra int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	used := m.grown() + extra
	if used > m.limit {
		runtime.GC()
		// Stopping a little early avoids one collection after another.
		if used = m.grown() + extra; used > m.limit-m.limit/16 {
			return Errorf("the memory limit of %s was reached", words.Bytes(m.limit))
		}
	}
	m.peak = max(m.peak, used)
	return nil
}

// Peak is the most growth seen so far.
func (m *Memory) Peak() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return max(m.peak, m.grown())
}

// Limit is how far the heap may grow.
func (m *Memory) Limit() int64 { return m.limit }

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
