package indexed

import (
	"encoding/binary"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/cache"
)

// Table reads solved tiers from their archive, a block at a time.
type Table struct {
	*Game
	Counts  Counts
	archive Archive
	tiers   []int
	// first holds, for each tier, the number of slots in those before it.
	first  []uint64
	blocks *cache.Cache[[2]int, *loaded]
}

type loaded struct {
	codes []Code
	marks marks
}

const cachedBlocks = 768 // about 100 MiB

// Open reads the totals of these tiers, which must be in order. The table keeps about cacheBytes of them unpacked.
func Open(game *Game, archive Archive, tiers []int, cacheBytes int64) (*Table, error) {
	t := &Table{Game: game, archive: archive, tiers: tiers, first: []uint64{0}}
	t.blocks = cache.New(cache.Size(cachedBlocks, 2*BlockSlots, cacheBytes), t.load)
	for i, tier := range tiers {
		var counts Counts
		note, blocks, ok := archive.Section(tier)
		if _, err := binary.Decode(note, binary.LittleEndian, &counts); !ok || err != nil || tier < 0 || i > 0 && tier <= tiers[i-1] {
			return nil, ErrMismatch
		}
		slots := game.Slots(tier)
		if blocks != 2*BlocksOf(slots) {
			return nil, ErrMismatch
		}
		t.Counts.Add(&counts)
		t.first = append(t.first, t.first[i]+slots)
	}
	return t, nil
}

// load takes the place of a tier in t.tiers, and the number of a block.
func (t *Table) load(key [2]int) (*loaded, error) {
	slots := t.first[key[0]+1] - t.first[key[0]]
	l := &loaded{codes: make([]Code, min(BlockSlots, slots-uint64(key[1])*BlockSlots))}
	var err error
	l.marks, err = readBlock(t.archive, t.shift, t.tiers[key[0]], key[1], l.codes)
	return l, err
}

func (l *loaded) has(offset uint64, mover games.Player) bool {
	bit := offset<<l.marks.shift | uint64(mover)&uint64(l.marks.shift)
	return l.marks.bits[bit/64]>>(bit%64)&1 != 0
}

// Find returns a position's code, or 0, and the number of its slot among all.
func (t *Table) Find(p adapter.Position) (code Code, slot uint64, err error) {
	tier, index := t.Locate(p)
	at, ok := slices.BinarySearch(t.tiers, tier)
	if !ok || index >= t.first[at+1]-t.first[at] {
		return 0, 0, nil
	}
	l, err := t.blocks.Get([2]int{at, int(index / BlockSlots)})
	if err != nil || !l.has(index%BlockSlots, p.Mover) {
		return 0, 0, err
	}
	return l.codes[index%BlockSlots], t.first[at] + index, nil
}

// Holder is the position that a slot stands for, with this player to move.
func (t *Table) Holder(slot uint64, mover games.Player) adapter.Position {
	next, _ := slices.BinarySearch(t.first, slot+1)
	p, _ := t.position(t.tiers[next-1], slot-t.first[next-1])
	return t.twin(p, mover)
}

func (t *Table) position(tier int, index uint64) (adapter.Position, bool) {
	defer guard("AtIndex")
	return t.at(tier, index)
}

func (t *Table) twin(p adapter.Position, mover games.Player) adapter.Position {
	if p.Mover == mover || t.swap == nil {
		return p
	}
	defer guard("SwapColours")
	return adapter.Position{Board: t.swap(p.Board), Mover: mover}
}

// IsStart reports a start of a whole tier.
func (t *Table) IsStart(p adapter.Position) bool {
	defer guard("IsStart")
	return t.Whole != nil && t.start(p)
}

// Each visits one position of every class, tier by tier, until yield returns false.
func (t *Table) Each(yield func(p adapter.Position, code Code, slot uint64) bool) error {
	for at, tier := range t.tiers {
		for n := range BlocksOf(t.first[at+1] - t.first[at]) {
			l, err := t.load([2]int{at, n}) // past the cache, which a walk would only flush
			if err != nil {
				return err
			}
			for offset, code := range l.codes {
				if code == 0 {
					continue
				}
				index := uint64(n*BlockSlots + offset)
				p, ok := t.position(tier, index)
				if !ok {
					return ErrMismatch
				}
				for _, mover := range [...]games.Player{games.White, games.Black} {
					if (t.shift == 1 || mover == p.Mover) && l.has(uint64(offset), mover) && !yield(t.twin(p, mover), code, t.first[at]+index) {
						return nil
					}
				}
			}
		}
	}
	return nil
}

// AllSlots is the number of slots in all tiers.
func (t *Table) AllSlots() uint64 { return t.first[len(t.tiers)] }
