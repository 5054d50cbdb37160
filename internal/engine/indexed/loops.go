package indexed

import (
	"slices"
	"sync/atomic"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// loopState is a slot that has moves within its tier. It holds the best code
// that is known so far, and how many of those moves are not yet known to lose.
type loopState uint32

const (
	oneEscape   loopState = 1 << 16
	mostEscapes           = 1 << 15
	// waiting is set until the slot has its label.
	waiting loopState = 1 << 31
)

func (s loopState) code() Code    { return Code(s) }
func (s loopState) escapes() bool { return s&^waiting >= oneEscape }

// frontierJob is how many slots of one distance a worker takes at a time.
const frontierJob = 128

// resolveLoops spreads wins and losses backwards in order of distance, as the
// compact path does, and then labels the draws that are left.
func (t *tierWork) resolveLoops(sweepers []*sweeper) error {
	err := t.parallel(t.marks.jobs(), func(w int) func(int) error { return sweepers[w].seed })
	for index := 1; err == nil && slices.ContainsFunc(sweepers, func(w *sweeper) bool { return len(w.due) > index }); index++ {
		if index >= maxIndex {
			return errTooDeep
		}
		var jobs [][]uint32
		for _, w := range sweepers {
			if index < len(w.due) {
				jobs, w.due[index] = slices.AppendSeq(jobs, slices.Chunk(w.due[index], frontierJob)), nil
			}
		}
		err = t.parallel(len(jobs), func(w int) func(int) error {
			return func(job int) error { return sweepers[w].settle(jobs[job], index) }
		})
	}
	if err != nil {
		return err
	}
	return t.labelDraws(sweepers)
}

func (w *sweeper) schedule(slot uint64, code Code) {
	for len(w.due) <= code.Index() {
		w.due = append(w.due, nil)
	}
	w.due[code.Index()] = append(w.due[code.Index()], uint32(slot))
}

// seed schedules the slots that the sweep labelled, and those that have a way to win.
func (w *sweeper) seed(job int) error {
	for slot := uint64(job) * jobSlots; slot < min(uint64(job+1)*jobSlots, w.marks.slots); slot++ {
		if code := w.codes[slot]; code != 0 && !code.drawn() {
			w.loops[slot] = loopState(code)
			w.schedule(slot, code)
		} else if state := w.loops[slot]; state&waiting != 0 && state.code().kind() == win {
			w.schedule(slot, state.code())
		}
	}
	return nil
}

func (w *sweeper) state(slot uint64) *uint32 { return (*uint32)(&w.loops[slot]) }

// settle labels the slots that are due with this index, and tells their predecessors.
func (w *sweeper) settle(slots []uint32, index int) error {
	for _, due := range slots {
		slot := uint64(due)
		state := loopState(atomic.LoadUint32(w.state(slot)))
		code := state.code()
		if code.Index() != index { // it has since been won sooner
			continue
		}
		if w.mover = w.walker.revisit(w.marks.tier, slot); state&waiting != 0 {
			atomic.StoreUint32(w.state(slot), uint32(code))
			w.codes[slot] = code
			w.count(slot, code)
		}
		if err := w.gatherPredecessors(); err != nil {
			return err
		}
		for _, key := range w.inner.keys {
			w.tell(key>>1, code.seenFrom(key&1 != 0)+4)
		}
	}
	return nil
}

// gatherPredecessors puts those of the visited slot that are still waiting into w.inner.
func (w *sweeper) gatherPredecessors() error {
	w.inner.reset()
	links := w.walker.unmoves()
	for i := range links {
		if links[i].Index >= w.marks.slots {
			return fault(w.walker, "Unmoves", "gives a position whose index is not below Slots")
		}
		if loopState(atomic.LoadUint32(w.state(links[i].Index)))&waiting != 0 {
			w.inner.add(&links[i])
		}
	}
	return nil
}

// tell gives a waiting slot the code that one of its moves would earn it.
func (w *sweeper) tell(slot uint64, earned Code) {
	for {
		old := loopState(atomic.LoadUint32(w.state(slot)))
		known := old.code()
		if old&waiting == 0 || !old.escapes() || known.kind() == win && (earned.kind() == loss || known <= earned) {
			return
		}
		state, due := old&^0xffff|loopState(earned), true
		if earned.kind() == loss {
			if state, due = old-oneEscape, false; !state.escapes() && known.kind() == loss {
				state, due = waiting|loopState(max(known, earned)), true
			}
		}
		if atomic.CompareAndSwapUint32(w.state(slot), uint32(old), uint32(state)) {
			if due {
				w.schedule(slot, state.code())
			}
			return
		}
	}
}

var errUnmoves = &adapter.Fault{Method: "Unmoves", Problem: "does not undo the moves within a tier; gametest.Check finds the position at fault"}
