package compact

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

// Table is a solved game. Islands are numbered from 0 in breadth-first order.
// With symmetry, the first position met stands for its class.
type Table[B comparable] struct {
	graph
	game   games.Game[B]
	boards bulk.Chunks[B]
	// Positions is the number of islands with the symmetries unfolded.
	Positions int64

	// The lowest bit of a hash is the mover.
	slots bulk.Index
	seed  maphash.Seed
	twins twins
	// hopeless is set if the game was foreseen not to fit.
	hopeless bool
}

func (t *Table[B]) hash(stepper *adapter.Stepper[B], p games.Position[B]) uint32 {
	if !t.Symmetry {
		return uint32(maphash.Comparable(t.seed, p.Board))&^1 | uint32(p.Mover)
	}
	lowest := uint64(math.MaxUint64)
	for _, image := range stepper.Images(p) {
		lowest = min(lowest, maphash.Comparable(t.seed, image))
	}
	return uint32(lowest)&^1 | uint32(p.Mover)
}

// probe is a search of the slots, which can be taken up again after more are filled.
type probe struct {
	// at is the island if it is found, and else the slot where the search stands.
	at uint32
	// twin is set if the search has passed the same board with the other player to move.
	found, twin bool
}

func (t *Table[B]) newProbe(hash uint32) probe { return probe{at: uint32(t.slots.Home(hash))} }

// search goes on until it finds p, a free slot, or an island that boards lacks.
// It may run beside intern, given a view of the boards.
func (t *Table[B]) search(boards *bulk.Chunks[B], stepper *adapter.Stepper[B], p *games.Position[B], hash uint32, from probe) probe {
	for known, at := boards.Len(), int(from.at); ; {
		slots := t.slots.From(at)
		for i := range slots {
			slot := atomic.LoadUint64(&slots[i])
			island, differs := uint32(slot)-1, uint32(slot>>32)^hash
			if island >= known {
				return probe{at: uint32(at + i), twin: from.twin}
			}
			if differs > 1 {
				continue
			}
			if board := boards.At(island); *board == p.Board || t.Symmetry && slices.Contains(stepper.Images(*p), *board) {
				if differs == 0 {
					return probe{at: island, found: true}
				}
				from.twin = true
			}
		}
		at = t.slots.Next(at + len(slots) - 1)
	}
}

// intern returns p's island, adding it if it is new. There must be room.
func (t *Table[B]) intern(stepper *adapter.Stepper[B], p *games.Position[B], hash uint32, from probe) uint32 {
	if from = t.search(&t.boards, stepper, p, hash, from); from.found {
		return from.at
	}
	if board := p.Board; board != p.Board {
		panic(&adapter.Fault{Method: "Moves", Problem: "gave a board that holds NaN, and so is not equal to itself"})
	}
	island := t.Len()
	atomic.StoreUint64(t.slots.At(int(from.at)), bulk.Slot(hash, island))
	t.twins.push(from.twin)
	t.boards.Push(p.Board)
	t.cells.Push(Cell(p.Mover))
	return island
}

const maxIslands = 3 << 30 // three quarters of what a 32-bit hash can spread

// grow leaves the slots half full with this many islands.
func (t *Table[B]) grow(islands int64) error {
	if islands >= maxIslands {
		return limit.Errorf("the game has more than %d islands", int64(maxIslands))
	}
	size := min(max(2*islands, 16), 1<<32)
	if size > 1<<16 {
		if err := t.Memory.Reserve(8 * (size - int64(t.slots.Len()))); err != nil {
			return err
		}
	}
	return t.slots.Grow(int(size), t.Meter.Err)
}

// Position is the board and mover of an island.
func (t *Table[B]) Position(island uint32) games.Position[B] {
	return games.Position[B]{Board: *t.boards.At(island), Mover: t.Cell(island).Mover()}
}

// Find returns the island of a position. It panics with a *adapter.Fault if the game does.
func (t *Table[B]) Find(p games.Position[B]) (island uint32, ok bool) {
	island, ok, err := t.find(p)
	if err != nil {
		panic(err)
	}
	return island, ok
}

func (t *Table[B]) find(p games.Position[B]) (island uint32, ok bool, err error) {
	var stepper *adapter.Stepper[B]
	if t.Symmetry {
		stepper = adapter.NewStepper(t.game)
		defer stepper.Catch(&err)
	}
	island, ok = t.islandOf(stepper, p)
	return island, ok, nil
}

func (t *Table[B]) islandOf(stepper *adapter.Stepper[B], p games.Position[B]) (island uint32, ok bool) {
	hash := t.hash(stepper, p)
	end := t.search(&t.boards, stepper, &p, hash, t.newProbe(hash))
	return end.at, end.found
}

// Photo is the breadth-first number, from 1, of the island's board.
func (t *Table[B]) Photo(island uint32) int64 {
	if t.twins.has(island) {
		p := t.Position(island)
		island, _ = t.Find(games.Position[B]{Board: p.Board, Mover: p.Mover.Opponent()})
	}
	return int64(island-t.twins.before(island)) + 1
}
