package bulk

import "slices"

const (
	partBits = 19
	partSize = 1 << partBits
)

// Index is [Slots] for the largest tables. It grows where it lies, so it never
// needs room for itself twice. Hashes that differ only in their lowest bit share a home.
type Index struct {
	parts [][]uint64
	size  int
}

// Len is the number of slots.
func (x *Index) Len() int { return x.size }

// At is a slot.
func (x *Index) At(i int) *uint64 { return &x.parts[i>>partBits][i&(partSize-1)] }

// From is the slots from i to the end of the part of the index that holds it.
func (x *Index) From(i int) []uint64 { return x.parts[i>>partBits][i&(partSize-1):] }

// Home is the first slot for a hash.
func (x *Index) Home(hash uint32) int { return int(uint64(hash&^1) * uint64(x.size) >> 32) }

// Next is the slot to try after i.
func (x *Index) Next(i int) int {
	if i+1 == x.size {
		return 0
	}
	return i + 1
}

// Holds reports whether so many items leave a quarter of the slots free.
func (x *Index) Holds(items int64) bool { return items*4 < int64(x.size)*3 }

// Grow makes at least this many slots. If stop returns an error, the index is spoilt.
func (x *Index) Grow(size int, stop func() error) error {
	old := x.size
	if size > partSize {
		size = (size + partSize - 1) &^ (partSize - 1)
	}
	if old < partSize {
		all := Make[uint64](size)
		if old > 0 {
			copy(all, x.parts[0])
		}
		x.parts = slices.Collect(slices.Chunk(all, partSize))
	} else {
		x.parts = slices.AppendSeq(x.parts, slices.Chunk(Make[uint64](size-old), partSize))
	}
	x.size = size
	return x.rehome(old, stop)
}

// rehome moves the items of the old slots to their new places. Homes only move up,
// so from the top down nearly every item lands in slots that are done with.
func (x *Index) rehome(old int, stop func() error) error {
	var late []uint64
	for i := old - 1; i >= 0; i-- {
		if i%partSize == 0 {
			if err := stop(); err != nil {
				return err
			}
		}
		slot := *x.At(i)
		if slot == 0 {
			continue
		}
		*x.At(i) = 0
		to := x.Home(uint32(slot >> 32))
		for to >= i && to < x.size && *x.At(to) != 0 {
			to++
		}
		if to < i || to == x.size {
			late = append(late, slot)
		} else {
			*x.At(to) = slot
		}
	}
	for _, slot := range late {
		to := x.Home(uint32(slot >> 32))
		for *x.At(to) != 0 {
			to = x.Next(to)
		}
		*x.At(to) = slot
	}
	return nil
}
