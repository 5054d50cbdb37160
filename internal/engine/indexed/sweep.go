package indexed

// This file labels a tier from the later ones, which are all solved.
//
// One sweep expands each island once. If all its moves leave the tier, their codes give its own.
// If some stay within it, the island is postponed with what the others are worth, and loops.go
// goes on from there. Islands do not depend on one another here, so the workers share them freely.

import (
	"math/bits"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// tierWork is a tier, or a shard of one, that is being labelled.
type tierWork struct {
	*Solver
	marks  *marks
	codes  []Code
	counts Counts

	// loops is nil until the first move within the tier is met, which calls makeLoops.
	loops     []loopState
	makeLoops func() error
}

// sweeper is one worker's part of a tier.
type sweeper struct {
	*tierWork
	walker adapter.Walker
	// mover is that of the visited slot, and inner its moves within the tier.
	mover games.Player
	inner linkSet
	// current and previous are the last two later tiers that moves led to.
	current, previous *view[Code]
	views             views[Code]
	// held counts the runs in views.
	held   int
	counts Counts
	// hasLoops is set once this worker may use tierWork.loops.
	hasLoops bool
	// due holds, for each index, the slots that may be won or lost with it.
	due [][]uint32
	_   adapter.CacheLine
}

// label labels the islands of m, whose later tiers must be solved.
func (s *Solver) label(m *marks) (t *tierWork, err error) {
	t = &tierWork{Solver: s, marks: m}
	t.makeLoops = sync.OnceValue(t.allocateLoops)
	t.codes, err = s.newCodes(m.slots)
	if err == nil && m.whole {
		err = m.allocate(s.Memory)
	}
	if err != nil {
		return nil, err
	}
	noView := &view[Code]{tier: noTier}
	sweepers := make([]*sweeper, len(s.walkers))
	for i, w := range s.walkers {
		sweepers[i] = &sweeper{tierWork: t, walker: w, current: noView, previous: noView, views: views[Code]{}}
	}
	sweep := (*sweeper).sweepMarked
	if m.whole {
		sweep = (*sweeper).sweepWhole
	}
	err = s.parallel(m.chunks(), func(worker, chunk int) error { return sweep(sweepers[worker], chunk) })
	if err == nil && t.loops != nil {
		err = t.resolveLoops(sweepers)
	}
	for _, w := range sweepers {
		t.counts.Add(&w.counts)
	}
	return t, err
}

func (w *sweeper) sweepMarked(chunk int) error {
	m := w.marks
	var count int64
	first, end := m.wordsOf(chunk)
	for i := first; i < end; i++ {
		for rest := m.slotBits(m.bits[i]); rest != 0; rest &= rest - 1 {
			index := m.lowestSlot(i, rest)
			if !w.visit(index) {
				return &adapter.Fault{Method: "AtIndex", Problem: adapter.VariesProblem}
			}
			if err := w.labelSlot(index); err != nil {
				return err
			}
			count++
		}
	}
	w.done.Add(count)
	return nil
}

// sweepWhole also marks the slots, as there was no forward pass.
func (w *sweeper) sweepWhole(chunk int) error {
	m := w.marks
	everyMover := uint64(1 | 2*m.shift)
	first, end := m.slotsOf(chunk)
	for index := first; index < end; index++ {
		if !w.visit(index) {
			continue
		}
		bit := markBit(m.shift, index, games.White)
		m.bits[bit/64] |= everyMover << (bit % 64)
		if err := w.labelSlot(index); err != nil {
			return err
		}
	}
	w.done.Add(int64(end - first))
	return nil
}

func (w *sweeper) visit(index uint64) (used bool) {
	w.mover, used = w.walker.Visit(w.marks.tier, w.marks.first+index)
	return used
}

// labelSlot labels the visited slot, unless it has moves within the tier.
func (w *sweeper) labelSlot(index uint64) error {
	result, links := w.walker.Expand()
	code := finished(result, w.mover)
	if result == games.Ongoing {
		o := emptyOutlook
		if err := w.survey(links, &o); err != nil {
			return err
		}
		code = o.label(w.LowestTrap)
		if code.index() > maxIndex {
			return errTooDeep
		}
		const winInOne = 2*onePly + win // no move within the tier can better it
		if len(w.inner.keys) > 0 && code != winInOne {
			return w.postpone(index, code)
		}
	}
	w.codes[index] = code
	w.count(index, code)
	return nil
}

// survey looks at the moves that leave the tier, and gathers the others in w.inner.
func (w *sweeper) survey(links []adapter.Link, o *outlook) (err error) {
	w.inner.reset()
	for i := range links {
		link := &links[i]
		if link.Tier == w.marks.tier && link.Index < w.marks.slots && w.marks.first == 0 {
			w.inner.add(link)
			continue
		}
		if !w.current.holds(link) {
			if err := w.turnTo(link); err != nil {
				return err
			}
		}
		run, offset := link.Index/RunSlots, link.Index%RunSlots
		codes := w.current.runs[run]
		if offset >= uint64(len(codes)) {
			codes, err = w.fetch(int(run))
			if err != nil {
				return err
			}
		}
		code := codes[offset]
		if code == 0 {
			return faultAt(w.walker, "Moves or AtIndex", "gives a move from here to a slot that is not in use")
		}
		o.see(code.seenFrom(link.Again))
	}
	return nil
}

// turnTo makes the tier of a move the current one.
func (w *sweeper) turnTo(link *adapter.Link) (err error) {
	w.current, w.previous = w.previous, w.current
	if w.current.holds(link) {
		return nil
	}
	w.current, err = w.views.of(w.Solver, w.walker, w.marks.tier, link)
	if err == nil && link.Tier == w.marks.tier { // a shard is only cut from a tier that showed no such move
		return faultAt(w.walker, "Moves", adapter.VariesProblem)
	}
	return err
}

// fetch adds a run to the current view.
func (w *sweeper) fetch(run int) ([]Code, error) {
	codes, err := w.codesAt(w.current.tier, run)
	if err == nil && codes == nil {
		err = tierLeftOut(w.walker)
	}
	if w.held == w.maxHeld {
		for _, v := range w.views {
			clear(v.runs)
		}
		w.held = 0
	}
	w.held++
	w.current.runs[run] = codes
	return codes, err
}

// count adds the visited slot to the totals.
func (w *sweeper) count(index uint64, code Code) {
	m := w.marks
	size, outcome := int64(w.walker.ClassSize()), code.outcome()
	word := m.bits[markBit(m.shift, index, games.White)/64]
	for rest := m.movers(word, index, w.mover); rest != 0; rest &= rest - 1 {
		w.counts.Classes[outcome]++
		w.counts.Positions[outcome] += size
		if mover := games.Player(bits.TrailingZeros64(rest)); m.whole && w.walker.IsStart(mover) {
			w.counts.StartClasses[mover][outcome]++
			w.counts.StartPositions[mover][outcome] += size
		}
	}
}
