package indexed

import (
	"cmp"
	"slices"
)

// While draws are labelled, these take the place of a slot's count of escapes.
const (
	// seeded marks a draw whose code has a z: its own if it is a trap, and else
	// the lowest among the moves to draws that were labelled before.
	seeded = oneEscape << iota
	trap
	// grounded marks a pure draw that can reach a seeded one.
	grounded
	canTie
	// settled marks a pure draw that has its final z.
	settled
)

// labelDraws labels the slots that are still waiting, as the compact path does.
// They go on waiting until the end, so that gatherPredecessors finds them.
func (t *tierWork) labelDraws(sweepers []*sweeper) error {
	found := make([][]uint32, t.marks.jobs())
	err := t.parallel(len(found), func(w int) func(int) error {
		return func(job int) (err error) {
			for slot := uint64(job) * jobSlots; slot < min(uint64(job+1)*jobSlots, t.marks.slots) && err == nil; slot++ {
				if t.loops[slot]&waiting != 0 {
					found[job], err = append(found[job], uint32(slot)), sweepers[w].examineDraw(slot)
				}
			}
			return err
		}
	})
	if err != nil {
		return err
	}
	draws := slices.Concat(found...)
	// The walks are for one worker, which parallel lends its care for panics and progress.
	err = t.parallel(1, func(int) func(int) error {
		return func(int) error { return sweepers[0].walkDraws(draws) }
	})
	for _, slot := range draws {
		kind := endless
		if t.loops[slot]&canTie != 0 {
			kind = tie
		}
		t.codes[slot] = t.loops[slot].code()&^3 | kind
	}
	return err
}

// examineDraw notes what a draw's labelled successors say of it, and counts it.
func (w *sweeper) examineDraw(slot uint64) error {
	w.visit(slot)
	_, links := w.walker.expand()
	o, open := blank, false
	if err := w.survey(links, &o); err != nil {
		return err
	}
	for _, key := range w.inner.keys {
		if code := w.codes[key>>1]; code != 0 {
			o.see(code.seenFrom(key&1 != 0))
		} else {
			open = true
		}
	}
	drawnMove := o.has(tie) || o.has(endless)
	if o.has(win) || !open && !drawnMove {
		return errUnmoves
	}
	state := waiting
	if o.has(tie) {
		state |= canTie
	}
	if o.has(loss) {
		o.see(endless) // stands for the open move
		state |= trap
	}
	if o.has(loss) || drawnMove {
		state |= seeded | loopState(o.label(w.LowestTrap))
	}
	w.loops[slot] = state
	w.count(slot, endless)
	return nil
}

func (w *sweeper) walkDraws(draws []uint32) error {
	having := func(want, of loopState) []uint32 {
		return slices.DeleteFunc(slices.Clone(draws), func(slot uint32) bool { return w.loops[slot]&of != want })
	}
	if ties := having(canTie, canTie); len(ties) < len(draws) {
		if err := w.walk(ties, canTie, canTie, nil); err != nil {
			return err
		}
	}
	pure := len(having(0, trap))
	if pure == 0 {
		return nil
	}
	// A pure draw that reaches no seed has z = 0, and passes that on like any other.
	if sources := having(seeded, seeded); len(sources) < len(draws) {
		if err := w.walk(sources, seeded|grounded, grounded, nil); err != nil {
			return err
		}
	}
	sources := slices.DeleteFunc(slices.Clone(draws), func(slot uint32) bool { return w.loops[slot]&(seeded|grounded) == grounded })
	slices.SortStableFunc(sources, func(a, b uint32) int { return cmp.Compare(w.loops[a].code().Index(), w.loops[b].code().Index()) })
	for _, source := range sources {
		state := &w.loops[source]
		if pure == 0 || *state&settled != 0 {
			continue
		}
		if *state&trap == 0 {
			*state, pure = *state|settled, pure-1
		}
		err := w.walk([]uint32{source}, trap|settled, settled, func(reached *loopState) {
			*reached, pure = *reached&^0xffff|loopState(state.code()), pure-1
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// walk goes backwards from some draws, through those with none of the flags
// stop, and gives each the flag mark.
func (w *sweeper) walk(pending []uint32, stop, mark loopState, visit func(*loopState)) error {
	for steps := 1; len(pending) > 0; steps++ {
		w.walker.revisit(w.marks.tier, uint64(pending[len(pending)-1]))
		pending = pending[:len(pending)-1]
		if err := w.gatherPredecessors(); err != nil {
			return err
		}
		for _, key := range w.inner.keys {
			if state := &w.loops[key>>1]; *state&stop == 0 {
				if *state |= mark; visit != nil {
					visit(state)
				}
				pending = append(pending, uint32(key>>1))
			}
		}
		if steps%4096 == 0 {
			if err := w.Meter.Update(w.done.Load()); err != nil {
				return err
			}
		}
	}
	return w.Meter.Err()
}
