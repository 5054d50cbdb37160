package whowillwin

import (
	"hash/maphash"
	"math/bits"
	"unsafe"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
)

// The prover's cache is a hash table of buckets, with a power of two of slots.
// A position can be in one bucket only, whose used slots come first. So a
// look-up reads one bucket's tags, and an entry only where its tag matches.

const (
	// bucketSize makes the tags of a bucket one line of the processor's cache.
	bucketSize = 16
	// workMask is the part of a tag that holds the logarithm of an entry's cost
	// in nodes. It is 0 in a free slot. The rest of a tag comes from the hash.
	workMask = 1<<6 - 1
)

// cache remembers what is known of positions. It doubles when a bucket is full,
// and at its largest evicts the entry of that bucket that was cheapest to find.
type cache[B comparable] struct {
	seed     maphash.Seed
	tags     []uint32
	entries  []entry[B]
	maxSlots int64
	evicted  bool
}

type entry[B comparable] struct {
	board B
	// failedIn is the last pass to find no win here, by way of a repeat.
	failedIn uint32
	mover    games.Player
	// winner is Ongoing unless a player is proved to win.
	winner    games.Result
	cannotWin [2]bool
}

// slotsIn is how many slots fit in so many bytes.
func slotsIn[B comparable](bytes int64) int64 {
	return bytes / int64(unsafe.Sizeof(entry[B]{})+unsafe.Sizeof(uint32(0)))
}

// newCache starts with one bucket, and grows to at most so many slots.
func newCache[B comparable](maxSlots int64) cache[B] {
	size := min(max(maxSlots, 1), bucketSize)
	return cache[B]{
		seed:     maphash.MakeSeed(),
		tags:     make([]uint32, size),
		entries:  make([]entry[B], size),
		maxSlots: maxSlots,
	}
}

func (c *cache[B]) bytes() int64 { return bulk.Bytes(c.tags) + bulk.Bytes(c.entries) }

func (c *cache[B]) hash(board *B, mover games.Player) uint64 {
	return maphash.Comparable(c.seed, *board) ^ uint64(mover)
}

// tagOf takes the high half of a hash, since the low half chooses the bucket.
func tagOf(hash uint64) uint32 { return uint32(hash>>32) &^ workMask }

// bucket gives the first slot for a hash, and the tags from there. A cache may be smaller than one bucket.
func (c *cache[B]) bucket(hash uint64) (first int, tags []uint32) {
	slotMask := uint64(len(c.tags) - 1)
	first = int(hash * bucketSize & slotMask)
	return first, c.tags[first:min(first+bucketSize, len(c.tags))]
}

// find is the slot of a position, or -1.
func (c *cache[B]) find(p *games.Position[B], hash uint64) int {
	first, tags := c.bucket(hash)
	for i, tag := range tags {
		if tag == 0 {
			break
		}
		if tag&^workMask == tagOf(hash) && c.entries[first+i].board == p.Board && c.entries[first+i].mover == p.Mover {
			return first + i
		}
	}
	return -1
}

// cheapest is the first free slot for a hash, or else the one to evict.
func (c *cache[B]) cheapest(hash uint64) int {
	first, tags := c.bucket(hash)
	best := 0
	for i, tag := range tags {
		if tag == 0 {
			return first + i
		}
		if tag&workMask < tags[best]&workMask {
			best = i
		}
	}
	return first + best
}

// add finds or makes the entry of a position whose search took so many nodes.
func (c *cache[B]) add(p *games.Position[B], hash uint64, nodes int64) *entry[B] {
	slot := c.find(p, hash)
	if slot < 0 {
		slot = c.cheapest(hash)
		for c.tags[slot] != 0 && 2*int64(len(c.tags)) <= c.maxSlots {
			c.grow()
			slot = c.cheapest(hash)
		}
		c.evicted = c.evicted || c.tags[slot] != 0
		c.tags[slot], c.entries[slot] = 0, entry[B]{board: p.Board, mover: p.Mover}
	}
	work := max(c.tags[slot]&workMask, uint32(bits.Len64(uint64(nodes))), 1)
	c.tags[slot] = tagOf(hash) | work
	return &c.entries[slot]
}

// grow splits each bucket in two, so nothing is lost.
func (c *cache[B]) grow() {
	tags, entries := c.tags, c.entries
	c.tags, c.entries = bulk.Make[uint32](2*len(tags)), make([]entry[B], 2*len(tags))
	for i, tag := range tags {
		if tag != 0 {
			e := &entries[i]
			slot := c.cheapest(c.hash(&e.board, e.mover))
			c.tags[slot], c.entries[slot] = tag, *e
		}
	}
}
