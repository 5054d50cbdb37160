package runs

// This file counts the memory of a store, and uses that of dropped pages again.
// To leave them to Go's collector would double the memory, and fresh memory is slow to get.

import (
	"runtime"
	"sync"
)

type memory struct {
	// size is the room when nothing is held.
	size int64

	mu sync.Mutex
	// room is how many more bytes of pages fit. Of those, idleBytes are dropped pages, which idle lists by their size.
	room, idleBytes int64
	idle            map[int][]Page
	// garbage counts the bytes that were left to the collector since it last ran.
	garbage int64
}

const (
	// A page that is not tiny has room for a whole number of these.
	pageUnit = 1024
	// minGarbage is not worth a collection.
	minGarbage = 32 << 20
)

// margin is how many bytes may be idle, and how many more garbage.
func (m *memory) margin() int64 { return max(min(minGarbage, m.size/8), (m.size-m.room)/16) }

func capacityFor(size int) int {
	if size < pageUnit/2 {
		return size
	}
	return (size + pageUnit - 1) / pageUnit * pageUnit
}

// allocate makes a page of any content, which is not yet counted.
func (m *memory) allocate(size int) Page {
	capacity := capacityFor(size)
	m.mu.Lock()
	defer m.mu.Unlock()
	idle := m.idle[capacity]
	if len(idle) == 0 {
		return make(Page, size, capacity)
	}
	p := idle[len(idle)-1]
	idle[len(idle)-1] = nil
	m.idle[capacity] = idle[:len(idle)-1]
	m.idleBytes -= int64(capacity)
	return p[:size]
}

// take counts bytes as in use, if there is room for them.
func (m *memory) take(bytes int) bool {
	m.mu.Lock()
	fits := int64(bytes) <= m.room
	if fits {
		m.room -= int64(bytes)
	}
	const slack = 1 << 20 // for the pages that are on their way to disk
	isCrowded := m.idleBytes > max(m.room, 0)+slack
	m.mu.Unlock()
	if isCrowded {
		m.Trim()
	}
	return fits
}

// What a run and each of its pages take in memory, wherever those are.
const runBytes, slotBytes = 256, 64

// charge counts bytes as in use even if there is no room for them. It gives back a negative number.
func (m *memory) charge(bytes int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.room -= int64(bytes)
}

// recycle takes back a page, and gives back its room if that was taken.
func (m *memory) recycle(p Page, wasTaken bool) {
	size := int64(cap(p))
	m.mu.Lock()
	if wasTaken {
		m.room += size
	}
	isKept := size >= pageUnit && m.idleBytes < m.margin()
	if isKept {
		m.idle[cap(p)] = append(m.idle[cap(p)], p)
		m.idleBytes += size
	}
	m.mu.Unlock()
	if !isKept {
		m.AddGarbage(size)
	}
}

// Release gives back what Reserve took.
func (m *memory) Release(bytes int64) {
	m.mu.Lock()
	m.room += bytes
	m.mu.Unlock()
	m.AddGarbage(bytes)
}

// Grow gives the store more memory. No run may be in use.
func (m *memory) Grow(bytes int64) {
	m.size += bytes
	m.room += bytes
}

// Trim lets go of the pages that wait to be used again.
func (m *memory) Trim() {
	m.mu.Lock()
	bytes := m.idleBytes
	clear(m.idle)
	m.idleBytes = 0
	m.mu.Unlock()
	m.AddGarbage(bytes)
}

// AddGarbage runs the collector when that is due.
func (m *memory) AddGarbage(bytes int64) {
	m.mu.Lock()
	m.garbage += bytes
	isDue := m.garbage > max(m.margin(), minGarbage/8)
	if isDue {
		m.garbage = 0
	}
	m.mu.Unlock()
	if isDue {
		runtime.GC()
	}
}
