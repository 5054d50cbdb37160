// Package cache keeps the blocks of a stored table that were read last.
//
// It approximates a least-recently-used cache with two generations, each of half
// its size. A value stays for at least one whole generation after it was last
// asked for, and each Get takes constant time.
package cache

import "sync"

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct {
	load func(K) (V, error)
	half int

	mu sync.Mutex
	// When recent is full it becomes older, and what was in that is dropped.
	recent, older map[K]V
}

// New makes a cache of up to size values.
func New[K comparable, V any](size int, load func(K) (V, error)) *Cache[K, V] {
	return &Cache[K, V]{load: load, half: size / 2, recent: map[K]V{}}
}

// Size is how many values of a size fit in so many bytes, from a few up to usual.
func Size(usual int, each, bytes int64) int {
	const few = 128
	return int(min(max(bytes/each, few), int64(usual)))
}

// Get loads the value unless it is at hand.
func (c *Cache[K, V]) Get(key K) (value V, err error) {
	c.mu.Lock()
	value, isRecent := c.recent[key]
	if isRecent {
		c.mu.Unlock()
		return value, nil
	}
	value, isOlder := c.older[key]
	c.mu.Unlock()
	if !isOlder {
		if value, err = c.load(key); err != nil {
			return value, err
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.recent) >= c.half {
		c.recent, c.older = map[K]V{}, c.recent
	}
	c.recent[key] = value
	return value, nil
}
