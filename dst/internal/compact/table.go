package compact

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/limit"
	"github.com/crab/crab/internal/play"
)

// Table is a solved game. Islands are numbered from 0 in breadth-first order.
// With symmetry, the first position met stands for its class.
type Table[B comparable] struct {
	graph
	game   games.Game[B]
	boards chunks[B]
	// Positions is the number of islands with the symmetries unfolded.
	Positions int64

	// slots is an open-addressed hash table: 32 bits of the board's hash above
	// the island's number plus one. The mover is not hashed, so looking for an
	// island also meets its twin, the same board with the other player to move.
	slots []uint64
	seed  maphash.Seed
	twins twins
}

func (t *Table[B]) hash(stepper *play.Stepper[B], p games.Position[B]) uint32 {
	if !t.Symmetry {
		return uint32(maphash.Comparable(t.seed, p.Board))
	}
	lowest := uint64(math.MaxUint64)
	for _, image := range stepper.Images(p) {
		lowest = min(lowest, maphash.Comparable(t.seed, image))
	}
	return uint32(lowest)
}

func (t *Table[B]) home(hash uint32) int { return int(uint64(hash) * uint64(len(t.slots)) >> 32) }

// probe returns p's island, or else the free slot for it and whether it has a twin.
func (t *Table[B]) probe(stepper *play.Stepper[B], p games.Position[B], hash uint32) (island uint32, free *uint64, twin bool) {
	for i := t.home(hash); ; i++ {
		if i == len(t.slots) {
			i = 0
		}
		slot := t.slots[i]
		if slot == 0 {
			return 0, &t.slots[i], twin
		}
		if uint32(slot>>32) != hash {
			continue
		}
		island = uint32(slot) - 1
		if board := *t.boards.at(island); board == p.Board || t.Symmetry && slices.Contains(stepper.Images(p), board) {
			if t.Cell(island).Mover() == p.Mover {
				return island, nil, false
			}
			twin = true
		}
	}
}

// intern returns p's island, adding it if it is new. There must be room.
func (t *Table[B]) intern(stepper *play.Stepper[B], p games.Position[B], hash uint32) uint32 {
	island, free, twin := t.probe(stepper, p, hash)
	if free == nil {
		return island
	}
	if board := p.Board; board != p.Board {
		panic(&play.Fault{Method: "Moves", Problem: "gave a board that holds NaN, and so is not equal to itself"})
	}
	island = t.Len()
	*free = uint64(hash)<<32 | uint64(island+1)
	t.boards.push(p.Board)
	t.cells.push(Cell(p.Mover))
	t.twins.push(island, twin)
	return island
}

const maxIslands = 3 << 30 // three quarters of what a 32-bit hash can spread

// makeRoom keeps the table under three quarters full after extra more islands.
func (t *Table[B]) makeRoom(extra int) error {
	need := int64(t.Len()) + int64(extra)
	if need*4 < int64(len(t.slots))*3 {
		return nil
	}
	if need >= maxIslands {
		return limit.Errorf("the game has more than %d islands", int64(maxIslands))
	}
	size := min(max(2*int64(len(t.slots)), 2*need, 16), 1<<32)
	if size > chunkSize {
		if err := t.Memory.Reserve(8 * size); err != nil {
			return err
		}
	}
	old := t.slots
	t.slots = make([]uint64, size)
	for n, slot := range old {
		if n%(1<<20) == 0 && t.Meter.Err() != nil {
			return t.Meter.Err()
		}
		if slot == 0 {
			continue
		}
		i := t.home(uint32(slot >> 32))
		for t.slots[i] != 0 {
			if i++; i == len(t.slots) {
				i = 0
			}
		}
		t.slots[i] = slot
	}
	return nil
}

// Position is the board and mover of an island.
func (t *Table[B]) Position(island uint32) games.Position[B] {
	return games.Position[B]{Board: *t.boards.at(island), Mover: t.Cell(island).Mover()}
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
	island, free, _ := t.probe(stepper, p, t.hash(stepper, p))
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
	counts []uint32 // of the marks in earlier words
}

func (t *twins) push(island uint32, twin bool) {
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
