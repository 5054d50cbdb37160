package indexed

import (
	"math/bits"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// marks says which slots of a tier are islands. A slot has one bit, or, where it stands for
// twins, one for each player to move. So its first bit is its index, shifted left by shift.
type marks struct {
	tier int
	// first is 0, unless these are the slots of a shard. Indexes count from it.
	first, slots uint64
	isShard      bool
	shift        uint
	// bits is nil for a whole tier, until that is swept.
	bits  []uint64
	whole bool
}

func markShift(index *adapter.Index) uint {
	if index.ColourBlind {
		return 1
	}
	return 0
}

// wordsFor is the length of the marks of so many slots.
func wordsFor(slots uint64, shift uint) int { return int((slots<<shift + 63) / 64) }

func (s *Solver) newMarks(tier int, first, slots uint64) (*marks, error) {
	m := &marks{tier: tier, first: first, slots: slots, shift: s.shift, whole: s.index.IsWhole(tier)}
	m.isShard = slots < s.index.Slots(tier)
	if err := s.task.CheckSize(tier); err != nil || m.whole {
		return m, err
	}
	return m, m.allocate(s.Memory)
}

func (m *marks) allocate(memory *limit.Memory) error {
	words := wordsFor(m.slots, m.shift)
	if err := memory.Reserve(8 * int64(words)); err != nil {
		return err
	}
	m.bits = bulk.Make[uint64](words)
	return nil
}

// run is the words of the nth run, counted from first.
func (m *marks) run(n int) []uint64 {
	words := wordsFor(RunSlots, m.shift)
	return m.bits[n*words : min((n+1)*words, len(m.bits))]
}

// work is how many slots a sweep will visit.
func (m *marks) work() (slots int64) {
	if m.whole {
		return int64(m.slots)
	}
	for _, word := range m.bits {
		slots += int64(bits.OnesCount64(m.slotBits(word)))
	}
	return slots
}

// slotBits leaves the first bit of each slot that has any.
func (m *marks) slotBits(word uint64) uint64 {
	const evenBits = 0x5555555555555555
	if m.shift == 0 {
		return word
	}
	return (word | word>>1) & evenBits
}

// lowestSlot is the index of the first slot that has a bit in the nth word.
func (m *marks) lowestSlot(n int, word uint64) uint64 {
	return uint64(64*n+bits.TrailingZeros64(word)) >> (m.shift & 1)
}

// movers is the set of the players to move in a slot, given the word that holds
// its marks and the mover of the position that the game gives for it.
func (m *marks) movers(word, index uint64, mover games.Player) uint64 {
	if m.shift == 0 {
		return 1 << mover
	}
	return word >> (2 * index % 64) & 3
}

// markBit is the place of an island's mark.
func markBit(shift uint, index uint64, mover games.Player) uint64 {
	return index<<(shift&1) | uint64(mover)&uint64(shift)
}

// setMark reports whether the mark is new.
func setMark(words []uint64, bit uint64) bool {
	word, mask := &words[bit/64], uint64(1)<<(bit%64)
	if atomic.LoadUint64(word)&mask != 0 {
		return false
	}
	atomic.OrUint64(word, mask)
	return true
}

// chunkSlots is the unit in which workers share a tier. A chunk has its words of marks to itself.
const chunkSlots = 1 << 11

func (m *marks) chunks() int { return int((m.slots + chunkSlots - 1) / chunkSlots) }

func (m *marks) slotsOf(chunk int) (first, end uint64) {
	return uint64(chunk) * chunkSlots, min(uint64(chunk+1)*chunkSlots, m.slots)
}

func (m *marks) wordsOf(chunk int) (first, end int) {
	words := wordsFor(chunkSlots, m.shift)
	return chunk * words, min((chunk+1)*words, len(m.bits))
}
