package compact

// This file is the hash table from positions to islands.
//
// A slot holds 32 bits of hash and an island's number, so most probes never touch a board. The
// lowest bit of the hash is the mover, and has no say in where a search begins: the two islands of
// one board lie on one path. With symmetry, a position has the lowest hash of its images.
//
// Only one goroutine adds islands, and slots never change once filled. So others may search
// meanwhile: they stop at the first island that is new to them, and the search is taken up there.

import (
	"hash/maphash"
	"math"
	"slices"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// boardHash is the same for all the images of a board, if the table folds them.
func (t *Table[B]) boardHash(stepper *adapter.Stepper[B], p games.Position[B]) uint64 {
	if !t.folds {
		return maphash.Comparable(t.seed, p.Board)
	}
	lowest := uint64(math.MaxUint64)
	for _, image := range stepper.Images(p) {
		lowest = min(lowest, maphash.Comparable(t.seed, image))
	}
	return lowest
}

func withMover(boardHash uint64, mover games.Player) uint32 {
	return uint32(boardHash)&^moverBit | uint32(mover)
}

// probe is a search of the slots, which can be taken up again after more are filled.
type probe struct {
	// at is the island if it is found, and else the slot where the search stands.
	at    uint32
	found bool
	// sawBoard is set if the search has passed the same board with the other player to move.
	sawBoard bool
}

func (t *Table[B]) newProbe(hash uint32) probe { return probe{at: uint32(t.slots.Home(hash))} }

// search goes on until it finds p, a free slot, or an island that boards lacks.
func (t *Table[B]) search(boards *bulk.Chunks[B], stepper *adapter.Stepper[B],
	p *games.Position[B], hash uint32, from probe,
) probe {
	known := boards.Len()
	at := int(from.at)
	for {
		slots := t.slots.From(at)
		for i := range slots {
			slotHash, island := bulk.Unpack(atomic.LoadUint64(&slots[i]))
			if island >= known { // as that of a free slot is
				return probe{at: uint32(at + i), sawBoard: from.sawBoard}
			}
			if slotHash^hash > moverBit {
				continue
			}
			board := boards.At(island)
			if *board == p.Board || t.folds && slices.Contains(stepper.Images(*p), *board) {
				if slotHash == hash {
					return probe{at: island, found: true}
				}
				from.sawBoard = true
			}
		}
		at = t.slots.Next(at + len(slots) - 1)
	}
}

func (t *Table[B]) islandOf(stepper *adapter.Stepper[B], p games.Position[B]) (island uint32, found bool) {
	hash := withMover(t.boardHash(stepper, p), p.Mover)
	end := t.search(&t.boards, stepper, &p, hash, t.newProbe(hash))
	return end.at, end.found
}

// intern returns p's island, adding it if it is new. There must be room.
func (t *Table[B]) intern(stepper *adapter.Stepper[B], p *games.Position[B], hash uint32, from probe) uint32 {
	end := t.search(&t.boards, stepper, p, hash, from)
	if end.found {
		return end.at
	}
	if board := p.Board; board != p.Board {
		panic(&adapter.Fault{Method: "Moves", Problem: adapter.NaNProblem})
	}
	island := t.Len()
	atomic.StoreUint64(t.slots.At(int(end.at)), bulk.Slot(hash, island))
	t.repeats.push(end.sawBoard)
	t.boards.Push(p.Board)
	t.cells.Push(Cell(p.Mover))
	return island
}

// grow leaves the slots half full with this many islands.
func (t *Table[B]) grow(islands int64) error {
	const (
		maxSlots   = 1 << 32 // what the hash can spread
		maxIslands = int64(maxSlots / 4 * 3)
	)
	if islands >= maxIslands {
		return limit.Errorf("the game has more than %d islands", maxIslands)
	}
	size := min(max(2*islands, 16), maxSlots)
	if size > 1<<16 {
		if err := t.Memory.Reserve(8 * (size - int64(t.slots.Len()))); err != nil {
			return err
		}
	}
	return t.slots.Grow(int(size), t.Meter.Err)
}

// prefetchProbes is how many probes are prefetched at a time.
const prefetchProbes = 64

// prefetch reads the slots where the next few probes stand, and so many further on.
// These loads do not wait for one another, so their cache misses overlap.
func prefetch(index *bulk.Index, probes []probe, ahead int) {
	if len(probes) < 4 { // too few to overlap
		return
	}
	for _, p := range probes[:min(prefetchProbes, len(probes))] {
		if !p.found {
			slots := index.From(int(p.at))
			atomic.LoadUint64(&slots[0])
			atomic.LoadUint64(&slots[min(ahead, len(slots)-1)])
		}
	}
}
