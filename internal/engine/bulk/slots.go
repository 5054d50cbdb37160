package bulk

// Slots is the index of a hash table whose items are numbered and kept
// elsewhere. A slot holds 32 bits of an item's hash above its number plus one,
// or 0. Collisions go to the next slot.
type Slots []uint64

// Slot is what a slot holds for an item.
func Slot(hash, item uint32) uint64 { return uint64(hash)<<32 | uint64(item+1) }

// Unpack undoes Slot. The item of a free slot is above all others.
func Unpack(slot uint64) (hash, item uint32) { return uint32(slot >> 32), uint32(slot) - 1 }

// Home is the first slot for a hash. The order of homes is that of the hashes.
func (s Slots) Home(hash uint32) int { return int(uint64(hash) * uint64(len(s)) >> 32) }

// Next is the slot to try after i.
func (s Slots) Next(i int) int {
	if i+1 == len(s) {
		return 0
	}
	return i + 1
}

// Holds reports whether so many items leave a quarter of the slots free.
func (s Slots) Holds(items int64) bool { return items*4 < int64(len(s))*3 }

// MoveTo enters the items of s in a larger index.
func (s Slots) MoveTo(larger Slots) {
	for _, slot := range s {
		if slot != 0 {
			i := larger.Home(uint32(slot >> 32))
			for larger[i] != 0 {
				i = larger.Next(i)
			}
			larger[i] = slot
		}
	}
}
