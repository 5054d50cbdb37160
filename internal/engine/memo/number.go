package memo

import "github.com/crab/crab/games"

// Number is that of a position, if it is there. Unlike Add, it only reads.
func (t *Table[B, V]) Number(p games.Position[B]) (n uint32, ok bool) {
	if t.slots == nil {
		return 0, false
	}
	slot, _ := t.probe(&p)
	return uint32(t.slots[slot]) - 1, t.slots[slot] != 0
}
