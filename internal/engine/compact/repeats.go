package compact

import "math/bits"

// repeats marks the islands whose board was met before, with the other player to move.
// An island's number, less the marks before it, is then the number of its board.
type repeats struct {
	marks []uint64
	// counts holds, for each word of marks, how many the earlier words have.
	counts         []uint32
	islands, total uint32
}

// push adds the next island.
func (r *repeats) push(isRepeat bool) {
	if r.islands%64 == 0 {
		r.marks = append(r.marks, 0)
		r.counts = append(r.counts, r.total)
	}
	if isRepeat {
		r.marks[r.islands/64] |= 1 << (r.islands % 64)
		r.total++
	}
	r.islands++
}

func (r *repeats) has(island uint32) bool { return r.marks[island/64]>>(island%64)&1 != 0 }

// before counts the marks of earlier islands.
func (r *repeats) before(island uint32) uint32 {
	lowerBits := uint64(1)<<(island%64) - 1
	return r.counts[island/64] + uint32(bits.OnesCount64(r.marks[island/64]&lowerBits))
}
