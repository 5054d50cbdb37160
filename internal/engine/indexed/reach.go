package indexed

// This file is the forward pass, which marks the slots that the starts reach.
//
// No move lowers the tier, so once the earlier tiers are expanded, a tier has all the marks that
// come from outside. It is then gone over until moves within it mark nothing new. Each island is
// expanded once. The marks of every tier are kept until it is labelled, at a bit or two a slot.

import (
	"maps"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// reachWhile takes the pass on, a tier at a time, until it is through or wanted reports false.
func (s *Solver) reachWhile(wanted func() bool) error {
	if s.reached == nil {
		if err := s.beginReach(); err != nil {
			return err
		}
	}
	for wanted() {
		tiers := slices.Sorted(maps.Keys(s.reached))
		next, _ := slices.BinarySearch(tiers, s.nextTier)
		if next == len(tiers) {
			break
		}
		m := s.reached[tiers[next]]
		if !m.whole {
			expanded := *m
			if err := expanded.allocate(s.Memory); err != nil {
				return err
			}
			if _, err := s.spread(m, expanded.bits); err != nil {
				return err
			}
		}
		s.slots += m.work()
		s.nextTier = m.tier + 1
	}
	return nil
}

func (s *Solver) beginReach() (err error) {
	s.reached = map[int]*marks{}
	for _, tier := range s.index.WholeTiers {
		s.reached[tier], err = s.newMarks(tier, 0, s.index.Slots(tier))
		if err != nil {
			return err
		}
	}
	return s.markRoots()
}

func (s *Solver) markRoots() error {
	for root := range s.task.roots() {
		tier, index := s.index.Locate(root)
		switch {
		case tier < 0:
			return errNoStartIndex
		case index >= s.index.Slots(tier):
			return &adapter.Fault{Method: "Index", Position: s.task.Game.Name(root), Problem: "is not below Slots"}
		case s.index.IsWhole(tier):
			continue
		}
		words, err := s.marksAt(tier, int(index/RunSlots))
		if err != nil {
			return err
		}
		setMark(words, markBit(s.shift, index%RunSlots, root.Mover))
	}
	return nil
}

// reachedRun makes the marks of a tier when the first move leads to it.
func (s *Solver) reachedRun(tier, run int) ([]uint64, error) {
	s.marking.Lock()
	defer s.marking.Unlock()
	if s.reached[tier] == nil {
		m, err := s.newMarks(tier, 0, s.index.Slots(tier))
		if err != nil {
			return nil, err
		}
		s.reached[tier] = m
	}
	return s.reached[tier].run(run), nil
}

// spread marks the successors of the islands in m that are not yet expanded.
// It returns the tiers that the moves lead to.
func (s *Solver) spread(m *marks, expanded []uint64) (next []int, err error) {
	workers := make([]*spreader, len(s.walkers))
	for i, w := range s.walkers {
		workers[i] = &spreader{Solver: s, walker: w, from: m, expanded: expanded, views: views[uint64]{}}
		workers[i].to = &view[uint64]{tier: noTier}
	}
	for again := true; again; {
		err := s.parallel(m.chunks(), func(worker, chunk int) error { return workers[worker].expandChunk(chunk) })
		if err != nil {
			return nil, err
		}
		again = false
		for _, w := range workers {
			again = again || w.grew
			w.grew = false
		}
	}
	for _, w := range workers {
		next = slices.AppendSeq(next, maps.Keys(w.views))
	}
	slices.Sort(next)
	return slices.Compact(next), nil
}

// spreader is one worker's part of the forward pass through a tier.
type spreader struct {
	*Solver
	walker   adapter.Walker
	from     *marks
	expanded []uint64
	// to is the tier of the last move.
	to    *view[uint64]
	views views[uint64]
	// grew is set if a move within the tier has marked a new island.
	grew bool
	_    adapter.CacheLine
}

func (w *spreader) expandChunk(chunk int) error {
	m := w.from
	if m.whole {
		return w.followWholeChunk(chunk)
	}
	var count int64
	defer func() { w.done.Add(count) }()
	first, end := m.wordsOf(chunk)
	for i := first; i < end; i++ {
		fresh := atomic.LoadUint64(&m.bits[i]) &^ w.expanded[i]
		w.expanded[i] |= fresh
		for rest := m.slotBits(fresh); rest != 0; rest &= rest - 1 {
			index := m.lowestSlot(i, rest)
			mover, used := w.walker.Visit(m.tier, m.first+index)
			if !used {
				return &adapter.Fault{Method: "AtIndex", Problem: "refuses a slot that Index gave"}
			}
			if err := w.markSuccessors(m.movers(fresh, index, mover)); err != nil {
				return err
			}
			count++
		}
	}
	return nil
}

// followWholeChunk marks nothing. A cluster needs it, to learn which tiers a whole one leads to.
func (w *spreader) followWholeChunk(chunk int) error {
	first, end := w.from.slotsOf(chunk)
	for index := first; index < end; index++ {
		if _, used := w.walker.Visit(w.from.tier, w.from.first+index); used {
			if err := w.markSuccessors(0); err != nil {
				return err
			}
		}
	}
	w.done.Add(int64(end - first))
	return nil
}

// markSuccessors is for the visited slot, with each of this set of players to move.
func (w *spreader) markSuccessors(movers uint64) (err error) {
	_, links := w.walker.Expand()
	m := w.from
	for i := range links {
		link := &links[i]
		if !w.to.holds(link) {
			if err := w.turnTo(link); err != nil {
				return err
			}
		}
		if w.to.whole {
			continue
		}
		words := &w.to.runs[link.Index/RunSlots]
		if *words == nil {
			*words, err = w.marksAt(link.Tier, int(link.Index/RunSlots))
			if err != nil {
				return err
			}
		}
		for rest := movers; rest != 0; rest &= rest - 1 {
			next := games.Player(bits.TrailingZeros64(rest))
			if !link.Again {
				next = next.Opponent()
			}
			if setMark(*words, markBit(m.shift, link.Index%RunSlots, next)) && link.Tier == m.tier {
				w.grew = true
			}
		}
	}
	return nil
}

// turnTo makes the tier of a move the current one.
func (w *spreader) turnTo(link *adapter.Link) (err error) {
	if link.Tier == w.from.tier {
		if !w.index.Reversible {
			return errInnerMoves
		}
		if w.from.isShard && !w.from.whole {
			return ErrLoopy
		}
	}
	w.to, err = w.views.of(w.Solver, w.walker, w.from.tier, link)
	if err == nil && w.from.whole && !w.to.whole {
		return tierLeftOut(w.walker)
	}
	return err
}

func tierLeftOut(w adapter.Walker) error {
	return faultAt(w, "WholeTiers", "leaves out a tier that a move from here leads to")
}
