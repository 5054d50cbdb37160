package indexed

import "github.com/crab/crab/internal/gamekit/adapter"

// linkKey is a link within a tier: its index, above one bit that is set if the mover keeps the turn.
type linkKey uint64

func (k linkKey) slot() uint64 { return uint64(k >> 1) }
func (k linkKey) again() bool  { return k&1 != 0 }

// linkSet gathers the links of one slot, each once.
type linkSet struct {
	keys []linkKey
	// filter has a bit for each key, so that most new ones need no search.
	filter [4]uint64
}

func (s *linkSet) reset() {
	s.keys = s.keys[:0]
	s.filter = [4]uint64{}
}

// add is kept small enough to be inlined, which spares a chess ending about 5% of its time.
func (s *linkSet) add(link *adapter.Link) {
	key := linkKey(link.Index << 1)
	if link.Again {
		key++
	}
	hash := key * 0x9e3779b97f4a7c15 >> 56 // Fibonacci hashing, to 8 bits
	if s.filter[hash/64]>>(hash%64)&1 != 0 {
		for _, known := range s.keys {
			if known == key {
				return
			}
		}
	}
	s.filter[hash/64] |= 1 << (hash % 64)
	s.keys = append(s.keys, key)
}
