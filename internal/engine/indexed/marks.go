package indexed

import (
	"math/bits"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
)

// marks says which slots of a tier are islands. Where a slot stands for twins,
// it has a bit for each player to move.
type marks struct {
	tier int
	// first is 0, unless these are the slots of a shard. Indexes count from it.
	first, slots uint64
	shift        uint
	// bits is nil for a whole tier, until that is swept.
	bits  []uint64
	whole bool
}

func (s *Solver) newMarks(tier int, first, slots uint64) (*marks, error) {
	m := &marks{tier: tier, first: first, slots: slots, shift: s.game.shift, whole: s.game.isWhole(tier)}
	if err := s.game.CheckSize(tier); err != nil || m.whole {
		return m, err
	}
	return m, m.allocate(s.Memory)
}

// block is the words of the nth block, counted from first.
func (m *marks) block(n int) []uint64 {
	words := BlockSlots / 64 << m.shift
	return m.bits[n*words : min((n+1)*words, len(m.bits))]
}

func (m *marks) allocate(memory *limit.Memory) error {
	words := int64(m.slots<<m.shift+63) / 64
	if err := memory.Reserve(8 * words); err != nil {
		return err
	}
	m.bits = bulk.Make[uint64](words)
	return nil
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
	if m.shift == 0 {
		return word
	}
	return (word | word>>1) & 0x5555555555555555
}

// setMark reports whether the mark is new.
func setMark(words []uint64, shift uint, index uint64, mover games.Player) bool {
	bit := index<<(shift&1) | uint64(mover)&uint64(shift)
	word, mask := &words[bit/64], uint64(1)<<(bit%64)
	if atomic.LoadUint64(word)&mask != 0 {
		return false
	}
	atomic.OrUint64(word, mask)
	return true
}

// movers lists, as a set, the players to move of the islands in a slot whose own position has this mover.
func (m *marks) movers(word uint64, bit int, mover games.Player) uint64 {
	if m.shift == 0 {
		return 1 << mover
	}
	return word >> bit & 3
}

// jobSlots is how many slots a worker takes at a time.
const jobSlots = 1 << 11

func (m *marks) jobs() int { return int((m.slots + jobSlots - 1) / jobSlots) }

// wordsOf gives the range of words for a job.
func (m *marks) wordsOf(job int) (from, to int) {
	const words = jobSlots / 64
	return job * words << m.shift, min((job+1)*words<<m.shift, len(m.bits))
}
