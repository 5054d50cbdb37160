package compact

import (
	"errors"
	"fmt"
	"hash/maphash"
	"iter"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Solve labels every island that the roots reach.
func Solve[B comparable](game games.Game[B], roots iter.Seq[adapter.Position], config Config) (*Table[B], error) {
	t := &Table[B]{graph: graph{Config: config}, game: game, seed: maphash.MakeSeed()}
	err := t.explore(roots)
	if err == nil {
		err = t.label()
	}
	if t.Positions = int64(t.Len()); err == nil && t.Symmetry {
		t.Positions, err = t.unfold(roots)
	}
	if errors.Is(err, limit.ErrReached) && !t.hopeless {
		err = fmt.Errorf("%w after finding %s", err, words.Count(t.Len(), "island", "islands"))
	}
	t.Meter, t.Memory = nil, nil
	return t, err
}

type explorer[B comparable] struct {
	t       *Table[B]
	stepper *adapter.Stepper[B]
	// Islands below expanded have their bridges; those below handedOut are in a batch.
	expanded, handedOut uint32
	layerEnd            uint32
	sinceCheck          int
	numbers, targets    []uint32
	running             []*batch[B]
}

func (t *Table[B]) explore(roots iter.Seq[adapter.Position]) (err error) {
	e := &explorer[B]{t: t, stepper: adapter.NewStepper(t.game)}
	defer e.stepper.Catch(&err)
	if err := e.addRoots(roots); err != nil {
		return err
	}
	var idle []*batch[B]
	defer e.awaitAll()
	for e.expanded < t.Len() {
		for len(e.running) < 2*t.Workers && e.handedOut < t.Len() {
			parallel := t.Workers > 1 && t.Len()-e.handedOut >= batchIslands
			if !parallel && len(e.running) > 0 {
				break
			}
			if len(idle) == 0 {
				idle = append(idle, &batch[B]{stepper: adapter.NewStepper(t.game)})
			}
			b := idle[len(idle)-1]
			idle, e.running = idle[:len(idle)-1], append(e.running, b)
			if e.fill(b); parallel {
				t.boards.ShareWith(&b.boards)
				b.done.Go(func() { b.err = t.expand(b, &b.boards) })
			} else {
				b.err = t.expand(b, &t.boards)
			}
		}
		b := e.running[0]
		b.done.Wait()
		e.running, idle = append(e.running[:0], e.running[1:]...), append(idle, b)
		if err := e.absorb(b); err != nil {
			return err
		}
	}
	return nil
}

func (e *explorer[B]) awaitAll() {
	for _, b := range e.running {
		b.done.Wait()
	}
}

func (e *explorer[B]) addRoots(roots iter.Seq[adapter.Position]) error {
	for root := range roots {
		if err := e.prepare(1); err != nil {
			return err
		}
		p := adapter.Unbox[B](root)
		hash := e.t.hash(e.stepper, p)
		e.t.intern(e.stepper, &p, hash, e.t.newProbe(hash))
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

// absorb numbers a batch's successors, and expands whatever it left undone.
func (e *explorer[B]) absorb(b *batch[B]) error {
	for b.err == nil {
		if err := e.prepare(len(b.next)); err != nil {
			return err
		}
		if b.slots != e.t.slots.Len() {
			e.t.lookUp(b, &e.t.boards)
		}
		from := 0
		e.numbers = e.numbers[:0]
		for i, result := range b.results {
			e.begin(result)
			for _, ref := range b.refs[from:b.ends[i]] {
				if int(ref) == len(e.numbers) { // it is met for the first time
					e.numbers = append(e.numbers, e.number(b, int(ref)))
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
		b.err = e.t.expand(b, &e.t.boards)
	}
	return b.err
}

func (e *explorer[B]) number(b *batch[B], i int) uint32 {
	if i%warmProbes == 0 {
		e.t.warm(b.probes[i:], 0)
	}
	if b.probes[i].found {
		return b.probes[i].at
	}
	return e.t.intern(e.stepper, &b.next[i], b.hashes[i], b.probes[i])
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
	if e.t.Foresee && e.t.Len() >= foreseeAt {
		e.t.Foresee = false
		if err := e.t.foresee(); err != nil {
			return err
		}
	}
	if need := int64(e.t.Len()) + int64(more); !e.t.slots.Holds(need) {
		e.awaitAll() // they read the slots
		return e.t.grow(need)
	}
	return nil
}
