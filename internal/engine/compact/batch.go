package compact

import (
	"sync"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/gamekit/adapter"
)

const (
	batchIslands = 2048
	// batchMoves ends a batch early, so a game with very many moves cannot
	// overrun the memory limit between two checks.
	batchMoves = 1 << 16
)

// A batch is a run of islands to expand. Workers do that side by side; one
// goroutine numbers their successors in order, so that the numbers do not
// depend on how many workers there are.
type batch[B comparable] struct {
	stepper *adapter.Stepper[B]
	islands []games.Position[B]
	done    sync.WaitGroup

	// The first len(results) islands were expanded. The moves of the i-th end
	// at refs[ends[i]], and each is the place in next of its successor.
	results []games.Result
	ends    []int
	refs    []uint32
	// next holds each successor once, with its hash.
	next   []games.Position[B]
	hashes []uint32
	seen   bulk.Slots
	// probes has how far each was looked up, among these boards and this many slots.
	probes []probe
	boards bulk.Chunks[B]
	slots  int
	err    error
}

func (t *Table[B]) expand(b *batch[B], boards *bulk.Chunks[B]) (err error) {
	defer b.stepper.Catch(&err)
	b.results, b.ends, b.next, b.hashes = b.results[:0], b.ends[:0], b.next[:0], b.hashes[:0]
	for i, p := range b.islands {
		if i%8 == 0 {
			if err := t.Meter.Err(); err != nil {
				return err
			}
		}
		var result games.Result
		result, b.next = b.stepper.Expand(p, b.next)
		if b.results, b.ends = append(b.results, result), append(b.ends, len(b.next)); len(b.next) > batchMoves {
			break
		}
	}
	t.dropRepeats(b)
	t.lookUp(b, boards)
	return nil
}

// dropRepeats hashes the successors and leaves each once. Neighbouring islands
// share many, so this takes much of the work off the one goroutine that numbers them.
func (t *Table[B]) dropRepeats(b *batch[B]) {
	b.refs, b.seen = b.refs[:0], append(b.seen[:0], make(bulk.Slots, 3*len(b.next)+1)...)
	for i := range b.next {
		p := &b.next[i]
		hash := t.hash(b.stepper, *p)
		at := b.seen.Home(hash)
		for b.seen[at] != 0 && (uint32(b.seen[at]>>32) != hash || b.next[uint32(b.seen[at])-1].Board != p.Board) {
			at = b.seen.Next(at)
		}
		if b.seen[at] == 0 {
			b.seen[at], b.next[len(b.hashes)] = bulk.Slot(hash, uint32(len(b.hashes))), *p
			b.hashes = append(b.hashes, hash)
		}
		b.refs = append(b.refs, uint32(b.seen[at])-1)
	}
	b.next = b.next[:len(b.hashes)]
}

// lookUp finds the successors that are known already, which leaves the one
// goroutine that numbers them little but the new ones.
func (t *Table[B]) lookUp(b *batch[B], boards *bulk.Chunks[B]) {
	b.probes, b.slots = b.probes[:0], t.slots.Len()
	for _, hash := range b.hashes {
		b.probes = append(b.probes, t.newProbe(hash))
	}
	for i := range b.probes {
		if i%warmProbes == 0 {
			t.warm(b.probes[i:], 7)
		}
		b.probes[i] = t.search(boards, b.stepper, &b.next[i], b.hashes[i], b.probes[i])
	}
}

const warmProbes = 64

// warm reads the slots where the next few probes stand, and some way on. These
// loads do not wait for one another, so their cache misses overlap.
func (t *Table[B]) warm(probes []probe, ahead int) {
	if len(probes) < 4 { // too few to overlap
		return
	}
	for _, p := range probes[:min(warmProbes, len(probes))] {
		if !p.found {
			slots := t.slots.From(int(p.at))
			atomic.LoadUint64(&slots[0])
			atomic.LoadUint64(&slots[min(ahead, len(slots)-1)])
		}
	}
}
