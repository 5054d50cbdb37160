package compact

import "math/bits"

// twins marks the islands whose board was met before, with the other player to move.
type twins struct {
	marks  []uint64
	known  uint32
	counts []uint32 // of the marks in earlier words
}

func (t *twins) push(twin bool) {
	island := t.known
	t.known++
	if island%64 == 0 {
		var count uint32
		if last := len(t.marks) - 1; last >= 0 {
			count = t.counts[last] + uint32(bits.OnesCount64(t.marks[last]))
		}
		t.marks, t.counts = append(t.marks, 0), append(t.counts, count)
	}
	if twin {
		t.marks[island/64] |= 1 << (island % 64)
	}
}

func (t *twins) has(island uint32) bool { return t.marks[island/64]>>(island%64)&1 != 0 }

func (t *twins) before(island uint32) uint32 {
	return t.counts[island/64] + uint32(bits.OnesCount64(t.marks[island/64]&(1<<(island%64)-1)))
}
