package indexed

// This file labels the islands that have moves within their tier, by retrograde analysis.
//
// Each such island waits with the best code that it knows, and a count of its inner moves that
// may yet save it. Wins and losses are settled in order of distance, and each tells its
// predecessors, which the game finds by taking moves back. When a distance is begun, every island
// that has it is already due, so the workers can share it. What is left waiting is drawn.
// An island is expanded backwards once, and a slot takes up to 8 more bytes meanwhile.

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// loopState holds a slot's best code so far, and above that its escapes: the
// moves within the tier that are not yet known to lose.
type loopState uint32

const (
	oneEscape  loopState = 1 << 16
	maxEscapes           = 1 << 15
	// waiting is set until the slot has its label.
	waiting loopState = 1 << 31
)

func (s loopState) code() Code                   { return Code(s) }
func (s loopState) withCode(code Code) loopState { return s&^(oneEscape-1) | loopState(code) }
func (s loopState) isWaiting() bool              { return s&waiting != 0 }
func (s loopState) hasEscapes() bool             { return s&^waiting >= oneEscape }

func (t *tierWork) allocateLoops() error {
	m := t.marks
	if !t.index.Reversible {
		return errInnerMoves
	}
	if m.slots > math.MaxUint32 {
		return limit.Errorf("tier %d has moves within it, and more than %d slots", m.tier, uint32(math.MaxUint32))
	}
	if err := t.Memory.Reserve(8 * int64(m.slots)); err != nil {
		return err
	}
	t.loops = bulk.Make[loopState](m.slots)
	return nil
}

// postpone leaves the visited slot waiting, with what its moves out of the tier are worth.
func (w *sweeper) postpone(slot uint64, code Code) error {
	if !w.hasLoops {
		if err := w.makeLoops(); err != nil {
			return err
		}
		w.hasLoops = true
	}
	escapes := len(w.inner.keys)
	if escapes >= maxEscapes {
		return unsuited("a position has too many moves within its tier")
	}
	w.loops[slot] = waiting | loopState(escapes)*oneEscape | loopState(code)
	return nil
}

func (t *tierWork) resolveLoops(sweepers []*sweeper) error {
	err := t.parallel(t.marks.chunks(), func(worker, chunk int) error {
		sweepers[worker].scheduleKnown(chunk)
		return nil
	})
	for index := 1; err == nil; index++ {
		batches, anyLeft := takeDue(sweepers, index)
		if !anyLeft {
			return t.labelDraws(sweepers)
		}
		if index >= maxIndex {
			return errTooDeep
		}
		err = t.parallel(len(batches), func(worker, i int) error { return sweepers[worker].settle(batches[i], index) })
	}
	return err
}

// takeDue cuts the slots that are due with this index into batches. anyLeft is false if none are due now or later.
func takeDue(sweepers []*sweeper, index int) (batches [][]uint32, anyLeft bool) {
	const batchSlots = 128
	for _, w := range sweepers {
		if index < len(w.due) {
			batches = slices.AppendSeq(batches, slices.Chunk(w.due[index], batchSlots))
			w.due[index] = nil
			anyLeft = true
		}
	}
	return batches, anyLeft
}

func (w *sweeper) schedule(slot uint64, code Code) {
	index := code.index()
	for len(w.due) <= index {
		w.due = append(w.due, nil)
	}
	w.due[index] = append(w.due[index], uint32(slot))
}

// scheduleKnown schedules the slots that the sweep found won or lost, and those that have a way to win.
func (w *sweeper) scheduleKnown(chunk int) {
	first, end := w.marks.slotsOf(chunk)
	for slot := first; slot < end; slot++ {
		code, state := w.codes[slot], w.loops[slot]
		if code != 0 && !code.drawn() {
			w.loops[slot] = loopState(code)
			w.schedule(slot, code)
		} else if state.isWaiting() && state.code().kind() == win {
			w.schedule(slot, state.code())
		}
	}
}

// shared is a slot's state for atomic use, since any worker may tell it of a move.
func (w *sweeper) shared(slot uint64) *uint32 { return (*uint32)(&w.loops[slot]) }

func (w *sweeper) load(slot uint64) loopState { return loopState(atomic.LoadUint32(w.shared(slot))) }

// settle labels the slots that are due with this index, and tells their predecessors.
func (w *sweeper) settle(slots []uint32, index int) error {
	for _, due := range slots {
		slot := uint64(due)
		state := w.load(slot)
		code := state.code()
		if code.index() != index { // it has since been won sooner
			continue
		}
		w.mover = w.walker.Revisit(w.marks.tier, slot)
		if state.isWaiting() {
			atomic.StoreUint32(w.shared(slot), uint32(code))
			w.codes[slot] = code
			w.count(slot, code)
		}
		if err := w.gatherPredecessors(); err != nil {
			return err
		}
		for _, key := range w.inner.keys {
			w.tell(key.slot(), code.seenFrom(key.again())+onePly)
		}
	}
	return nil
}

// gatherPredecessors puts those of the visited slot that are still waiting into w.inner.
func (w *sweeper) gatherPredecessors() error {
	w.inner.reset()
	links := w.walker.Unmoves()
	for i := range links {
		if links[i].Index >= w.marks.slots {
			return faultAt(w.walker, "Unmoves", "gives a position whose index is not below Slots")
		}
		if w.load(links[i].Index).isWaiting() {
			w.inner.add(&links[i])
		}
	}
	return nil
}

// tell gives a waiting slot the code that one of its moves would earn it.
func (w *sweeper) tell(slot uint64, earned Code) {
	for {
		old := w.load(slot)
		known := old.code()
		winsAsWell := known.kind() == win && (earned.kind() == loss || known <= earned)
		if !old.isWaiting() || !old.hasEscapes() || winsAsWell {
			return
		}
		state, isDue := old.withCode(earned), true
		if earned.kind() == loss {
			state = old - oneEscape
			isDue = !state.hasEscapes() && known.kind() == loss // it has no draw outside the tier either
			if isDue {
				state = state.withCode(max(known, earned))
			}
		}
		if atomic.CompareAndSwapUint32(w.shared(slot), uint32(old), uint32(state)) {
			if isDue {
				w.schedule(slot, state.code())
			}
			return
		}
	}
}

var errUnmoves = &adapter.Fault{
	Method:  "Unmoves",
	Problem: "does not undo the moves within a tier; gametest.Check finds the position at fault",
}
