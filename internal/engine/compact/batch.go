package compact

import (
	"sync"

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

// A batch is a run of islands for one worker to expand. The worker does all that needs
// no new island: it lists the successors, drops the repeats, and finds the known ones.
type batch[B comparable] struct {
	stepper *adapter.Stepper[B]
	islands []games.Position[B]
	done    sync.WaitGroup
	err     error

	// The first len(results) islands were expanded. The moves of the i-th end
	// at refs[ends[i]], and each is the place in next of its successor.
	results []games.Result
	ends    []int
	refs    []uint32
	// next holds each successor once, with its hash. seen is their hash table.
	next   []games.Position[B]
	hashes []uint32
	seen   bulk.Slots
	// probes has how far each was looked up, among these boards and this many slots.
	probes []probe
	boards bulk.Chunks[B]
	slots  int
}

func (t *Table[B]) expand(b *batch[B], boards *bulk.Chunks[B]) (err error) {
	defer b.stepper.Catch(&err)
	b.results, b.ends, b.next = b.results[:0], b.ends[:0], b.next[:0]
	for i, p := range b.islands {
		if i%8 == 0 {
			if err := t.Meter.Err(); err != nil {
				return err
			}
		}
		var result games.Result
		result, b.next = b.stepper.Expand(p, b.next)
		b.results = append(b.results, result)
		b.ends = append(b.ends, len(b.next))
		if len(b.next) > batchMoves {
			break
		}
	}
	t.dropRepeats(b)
	t.probeAll(b, boards)
	return nil
}

// dropRepeats hashes the successors and leaves each once. Neighbouring islands
// share many, so this takes much of the work off the one goroutine that numbers them.
func (t *Table[B]) dropRepeats(b *batch[B]) {
	b.refs, b.hashes = b.refs[:0], b.hashes[:0]
	b.seen = append(b.seen[:0], make(bulk.Slots, 3*len(b.next)+1)...)
	for i := range b.next {
		p := &b.next[i]
		hash := withMover(t.boardHash(b.stepper, *p), p.Mover)
		at := b.seen.Home(hash)
		seenHash, ref := bulk.Unpack(b.seen[at])
		for b.seen[at] != 0 && (seenHash != hash || b.next[ref].Board != p.Board) {
			at = b.seen.Next(at)
			seenHash, ref = bulk.Unpack(b.seen[at])
		}
		if b.seen[at] == 0 {
			ref = uint32(len(b.hashes))
			b.seen[at] = bulk.Slot(hash, ref)
			b.next[ref] = *p
			b.hashes = append(b.hashes, hash)
		}
		b.refs = append(b.refs, ref)
	}
	b.next = b.next[:len(b.hashes)]
}

// probeAll finds the successors that are known already, which leaves the one
// goroutine that numbers them little but the new ones.
func (t *Table[B]) probeAll(b *batch[B], boards *bulk.Chunks[B]) {
	const restOfCacheLine = 7 // slots
	b.slots = t.slots.Len()
	b.probes = b.probes[:0]
	for _, hash := range b.hashes {
		b.probes = append(b.probes, t.newProbe(hash))
	}
	for i := range b.probes {
		if i%prefetchProbes == 0 {
			prefetch(&t.slots, b.probes[i:], restOfCacheLine)
		}
		b.probes[i] = t.search(boards, b.stepper, &b.next[i], b.hashes[i], b.probes[i])
	}
}
