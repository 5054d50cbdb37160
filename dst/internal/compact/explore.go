package compact

import (
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"runtime"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/bulk"
	"github.com/crab/crab/internal/limit"
	"github.com/crab/crab/internal/play"
	"github.com/crab/crab/internal/words"
)

// Solve labels every island that the roots reach.
func Solve[B comparable](game games.Game[B], roots iter.Seq[play.Position], config Config) (*Table[B], error) {
	t := &Table[B]{graph: graph{Config: config}, game: game, seed: maphash.MakeSeed()}
	err := t.explore(roots)
	if err == nil {
		err = t.label()
	}
	if t.Positions = int64(t.Len()); err == nil && t.Symmetry {
		t.Positions, err = t.unfold(roots)
	}
	if errors.Is(err, limit.ErrReached) {
		err = fmt.Errorf("%w after finding %s", err, words.Count(t.Len(), "island", "islands"))
	}
	t.Meter, t.Memory = nil, nil
	return t, err
}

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
	stepper *play.Stepper[B]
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
	err    error
}

type explorer[B comparable] struct {
	t       *Table[B]
	stepper *play.Stepper[B]
	// Islands below expanded have their bridges; those below handedOut are in a batch.
	expanded, handedOut uint32
	layerEnd            uint32
	sinceCheck          int
	numbers, targets    []uint32
}

func (t *Table[B]) explore(roots iter.Seq[play.Position]) (err error) {
	e := &explorer[B]{t: t, stepper: play.NewStepper(t.game)}
	defer e.stepper.Catch(&err)
	if err := e.addRoots(roots); err != nil {
		return err
	}
	var running, idle []*batch[B]
	defer func() {
		for _, b := range running {
			b.done.Wait()
		}
	}()
	for e.expanded < t.Len() {
		for len(running) < 2*t.Workers && e.handedOut < t.Len() {
			parallel := t.Workers > 1 && t.Len()-e.handedOut >= batchIslands
			if !parallel && len(running) > 0 {
				break
			}
			if len(idle) == 0 {
				idle = append(idle, &batch[B]{stepper: play.NewStepper(t.game)})
			}
			b := idle[len(idle)-1]
			idle, running = idle[:len(idle)-1], append(running, b)
			if e.fill(b); parallel {
				b.done.Go(func() { b.err = t.expand(b) })
			} else {
				b.err = t.expand(b)
			}
		}
		b := running[0]
		b.done.Wait()
		running, idle = append(running[:0], running[1:]...), append(idle, b)
		if err := e.absorb(b); err != nil {
			return err
		}
	}
	return nil
}

func (e *explorer[B]) addRoots(roots iter.Seq[play.Position]) error {
	for root := range roots {
		if err := e.prepare(1); err != nil {
			return err
		}
		p := play.Unbox[B](root)
		e.t.intern(e.stepper, &p, e.t.hash(e.stepper, p))
	}
	if e.t.Len() == 0 {
		return errors.New("the game has no start")
	}
	return nil
}

func (e *explorer[B]) fill(b *batch[B]) {
	b.islands = b.islands[:0]
	for ; e.handedOut < e.t.Len() && len(b.islands) < batchIslands; e.handedOut++ {
		b.islands = append(b.islands, e.t.Position(e.handedOut))
	}
}

func (t *Table[B]) expand(b *batch[B]) (err error) {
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

// absorb numbers a batch's successors, and expands whatever it left undone.
func (e *explorer[B]) absorb(b *batch[B]) error {
	for b.err == nil {
		if err := e.prepare(len(b.next)); err != nil {
			return err
		}
		from, warm := 0, 0
		e.numbers = e.numbers[:0]
		for i, result := range b.results {
			e.begin(result)
			for _, ref := range b.refs[from:b.ends[i]] {
				if int(ref) == len(e.numbers) { // it is met for the first time
					if int(ref) == warm {
						warm = e.t.warmSlots(b.hashes, warm)
					}
					e.numbers = append(e.numbers, e.t.intern(e.stepper, &b.next[ref], b.hashes[ref]))
				}
				e.targets = append(e.targets, e.numbers[ref])
			}
			e.t.bridges.add(e.expanded, e.targets)
			e.expanded, from = e.expanded+1, b.ends[i]
		}
		if len(b.results) == len(b.islands) {
			return nil
		}
		b.islands = b.islands[len(b.results):]
		b.err = e.t.expand(b)
	}
	return b.err
}

// warmSlots reads the slots that will soon be probed. These loads do not wait
// for one another, so their cache misses overlap.
func (t *Table[B]) warmSlots(hashes []uint32, from int) (to int) {
	to = min(from+128, len(hashes))
	var sum uint64
	for _, hash := range hashes[from:to] {
		home := t.slots.Home(hash)
		sum += t.slots[home] + t.slots[min(home+4, len(t.slots)-1)]
	}
	runtime.KeepAlive(sum)
	return to
}

// begin notes what is known of the next island before its bridges.
func (e *explorer[B]) begin(result games.Result) {
	island := e.expanded
	if island == e.layerEnd {
		e.t.layers, e.layerEnd = append(e.t.layers, island), e.t.Len()
	}
	if result != games.Ongoing {
		cell := e.t.cells.At(island)
		*cell = cell.finished(result)
	}
	e.targets = e.targets[:0]
}

// prepare makes room for more islands, and now and then checks the limits.
func (e *explorer[B]) prepare(more int) error {
	if e.sinceCheck += more + 1; e.sinceCheck >= 1024 {
		e.sinceCheck = 0
		if err := e.t.Memory.Reserve(0); err != nil {
			return err
		}
		if err := e.t.Meter.Update(int64(e.t.Len())); err != nil {
			return err
		}
	}
	return e.t.makeRoom(more)
}
