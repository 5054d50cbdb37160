package compact

import (
	"hash/maphash"
	"math"
	"math/bits"
	"runtime/debug"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/bulk"
	"github.com/crab/crab/internal/limit"
	"github.com/crab/crab/internal/play"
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
	slots bulk.Slots
	seed  maphash.Seed
	twins twins
}

func (t *Table[B]) hash(stepper *play.Stepper[B], p games.Position[B]) uint32 {
	if !t.Symmetry {
		return uint32(maphash.Comparable(t.seed, p.Board))&^1 | uint32(p.Mover)
	}
	lowest := uint64(math.MaxUint64)
	for _, image := range stepper.Images(p) {
		lowest = min(lowest, maphash.Comparable(t.seed, image))
	}
	return uint32(lowest)&^1 | uint32(p.Mover)
}

// probe returns p's island, or else the free slot for it.
func (t *Table[B]) probe(stepper *play.Stepper[B], p *games.Position[B], hash uint32) (island uint32, free *uint64) {
	slots := t.slots
	for i := slots.Home(hash); ; i = slots.Next(i) {
		slot := slots[i]
		if slot == 0 {
			return 0, &slots[i]
		}
		if uint32(slot>>32) != hash {
			continue
		}
		island = uint32(slot) - 1
		if board := t.boards.At(island); *board == p.Board || t.Symmetry && slices.Contains(stepper.Images(*p), *board) {
			return island, nil
		}
	}
}

// intern returns p's island, adding it if it is new. There must be room.
func (t *Table[B]) intern(stepper *play.Stepper[B], p *games.Position[B], hash uint32) uint32 {
	island, free := t.probe(stepper, p, hash)
	if free == nil {
		return island
	}
	if board := p.Board; board != p.Board {
		panic(&play.Fault{Method: "Moves", Problem: "gave a board that holds NaN, and so is not equal to itself"})
	}
	_, noTwin := t.probe(stepper, p, hash^1)
	t.twins.push(noTwin == nil)
	island = t.Len()
	*free = bulk.Slot(hash, island)
	t.boards.Push(p.Board)
	t.cells.Push(Cell(p.Mover))
	return island
}

const maxIslands = 3 << 30 // three quarters of what a 32-bit hash can spread

// makeRoom keeps the table under three quarters full after extra more islands.
func (t *Table[B]) makeRoom(extra int) error {
	need := int64(t.Len()) + int64(extra)
	if t.slots.Holds(need) {
		return nil
	}
	if need >= maxIslands {
		return limit.Errorf("the game has more than %d islands", int64(maxIslands))
	}
	size := min(max(2*need, 16), 1<<32)
	if size > 1<<16 {
		if err := t.Memory.Reserve(8 * size); err != nil {
			return err
		}
	}
	larger := bulk.Make[uint64](size)
	for part := range slices.Chunk(t.slots, 1<<20) {
		if err := t.Meter.Err(); err != nil {
			return err
		}
		part.MoveTo(larger)
	}
	if t.slots = larger; size > 1<<20 {
		debug.FreeOSMemory() // or the old slots would count until the heap had doubled
	}
	return nil
}

// Position is the board and mover of an island.
func (t *Table[B]) Position(island uint32) games.Position[B] {
	return games.Position[B]{Board: *t.boards.At(island), Mover: t.Cell(island).Mover()}
}

// Find returns the island of a position. It panics with a *play.Fault if the game does.
func (t *Table[B]) Find(p games.Position[B]) (island uint32, ok bool) {
	island, ok, err := t.find(p)
	if err != nil {
		panic(err)
	}
	return island, ok
}

func (t *Table[B]) find(p games.Position[B]) (island uint32, ok bool, err error) {
	var stepper *play.Stepper[B]
	if t.Symmetry {
		stepper = play.NewStepper(t.game)
		defer stepper.Catch(&err)
	}
	island, free := t.probe(stepper, &p, t.hash(stepper, p))
	return island, free == nil, nil
}

// Photo is the breadth-first number, from 1, of the island's board.
func (t *Table[B]) Photo(island uint32) int64 {
	if t.twins.has(island) {
		p := t.Position(island)
		island, _ = t.Find(games.Position[B]{Board: p.Board, Mover: p.Mover.Opponent()})
	}
	return int64(island-t.twins.before(island)) + 1
}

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
