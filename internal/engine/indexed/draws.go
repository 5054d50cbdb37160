package indexed

// This file labels the draws that loops.go leaves waiting, by the rules of the compact engine's draws.go.
//
// A trap has a z of its own, and so has a draw with a move to a draw that is labelled already.
// These sources pass their z backwards through the pure draws, the lowest first, and an island
// keeps the first that arrives. Each draw is expanded once, and taken back up to three times.
// The slots go on waiting until the end, so that gatherPredecessors finds them.

import (
	"cmp"
	"slices"
)

// While draws are labelled, these take the place of a slot's count of escapes.
const (
	// hasZ marks a draw whose code has a z: its own if it is a trap, and else
	// the lowest among the moves to draws that were labelled before.
	hasZ = oneEscape << iota
	trap
	// reachesZ marks a pure draw that can reach one that has a z.
	reachesZ
	canTie
	// settled marks a pure draw that has its final z.
	settled
)

func (t *tierWork) labelDraws(sweepers []*sweeper) error {
	found := make([][]uint32, t.marks.chunks())
	err := t.parallel(len(found), func(worker, chunk int) (err error) {
		first, end := t.marks.slotsOf(chunk)
		for slot := first; slot < end && err == nil; slot++ {
			if t.loops[slot].isWaiting() {
				found[chunk] = append(found[chunk], uint32(slot))
				err = sweepers[worker].examineDraw(slot)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	draws := slices.Concat(found...)
	// The walks are for one worker, but need the same care for panics.
	err = t.parallel(1, func(int, int) error { return sweepers[0].walkDraws(draws) })
	for _, slot := range draws {
		kind := endless
		if t.loops[slot]&canTie != 0 {
			kind = tie
		}
		t.codes[slot] = t.loops[slot].code().withKind(kind)
	}
	return err
}

// examineDraw notes what a draw's labelled successors say of it, and counts it.
func (w *sweeper) examineDraw(slot uint64) error {
	w.visit(slot)
	_, links := w.walker.Expand()
	o := emptyOutlook
	if err := w.survey(links, &o); err != nil {
		return err
	}
	toWaiting := false
	for _, key := range w.inner.keys {
		if code := w.codes[key.slot()]; code != 0 {
			o.see(code.seenFrom(key.again()))
		} else {
			toWaiting = true
		}
	}
	toLabelledDraw := o.has(tie) || o.has(endless)
	if o.has(win) || !toWaiting && !toLabelledDraw {
		return errUnmoves
	}
	state := waiting
	if o.has(tie) {
		state |= canTie
	}
	if o.has(loss) {
		o.see(endless) // stands for the move to a waiting draw
		state |= trap
	}
	if o.has(loss) || toLabelledDraw {
		state |= hasZ | loopState(o.label(w.LowestTrap))
	}
	w.loops[slot] = state
	w.count(slot, endless)
	return nil
}

func (w *sweeper) walkDraws(draws []uint32) error {
	those := func(wanted func(loopState) bool) []uint32 {
		return slices.DeleteFunc(slices.Clone(draws), func(slot uint32) bool {
			w.Meter.Beat()
			return !wanted(w.loops[slot])
		})
	}
	if ties := those(func(s loopState) bool { return s&canTie != 0 }); len(ties) < len(draws) {
		if err := w.walkBack(ties, canTie, canTie, nil); err != nil {
			return err
		}
	}
	pure := len(those(func(s loopState) bool { return s&trap == 0 }))
	if pure == 0 {
		return nil
	}
	if sources := those(func(s loopState) bool { return s&hasZ != 0 }); len(sources) < len(draws) {
		if err := w.walkBack(sources, hasZ|reachesZ, reachesZ, nil); err != nil {
			return err
		}
	}
	// A pure draw that reaches no z has z = 0, and passes that on like any other.
	return w.passOnZ(those(func(s loopState) bool { return s&hasZ != 0 || s&reachesZ == 0 }), pure)
}

// passOnZ stops once so many pure draws are settled.
func (w *sweeper) passOnZ(sources []uint32, pure int) error {
	z := func(slot uint32) int { return w.loops[slot].code().index() }
	slices.SortStableFunc(sources, func(a, b uint32) int {
		w.Meter.Beat() // a large tier takes minutes
		return cmp.Compare(z(a), z(b))
	})
	for _, source := range sources {
		state := &w.loops[source]
		if pure == 0 || *state&settled != 0 {
			continue
		}
		if *state&trap == 0 {
			*state |= settled
			pure--
		}
		err := w.walkBack([]uint32{source}, trap|settled, settled, func(reached *loopState) {
			*reached = reached.withCode(state.code())
			pure--
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// walkBack goes backwards from some draws, through those with none of the flags
// in stop, and gives each the flag mark. visit may be nil.
func (w *sweeper) walkBack(pending []uint32, stop, mark loopState, visit func(*loopState)) error {
	for steps := 1; len(pending) > 0; steps++ {
		last := len(pending) - 1
		w.walker.Revisit(w.marks.tier, uint64(pending[last]))
		pending = pending[:last]
		if err := w.gatherPredecessors(); err != nil {
			return err
		}
		for _, key := range w.inner.keys {
			state := &w.loops[key.slot()]
			if *state&stop != 0 {
				continue
			}
			*state |= mark
			if visit != nil {
				visit(state)
			}
			pending = append(pending, uint32(key.slot()))
		}
		if steps%4096 == 0 {
			if err := w.Meter.Update(w.done.Load()); err != nil {
				return err
			}
		}
	}
	return w.Meter.Err()
}
