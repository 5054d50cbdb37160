package indexed

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Reach finds the islands that the roots lead to, outside the whole tiers. It
// returns the number of slots to label.
func (s *Solver) Reach(roots iter.Seq[adapter.Position]) (slots int64, err error) {
	for _, tier := range s.game.Whole {
		if s.reached[tier], err = s.newMarks(tier, 0, s.game.Slots(tier)); err != nil {
			return 0, err
		}
	}
	if err := s.markRoots(roots); err != nil {
		return 0, err
	}
	for last := -1; ; {
		later := slices.DeleteFunc(slices.Collect(maps.Keys(s.reached)), func(tier int) bool { return tier <= last })
		if len(later) == 0 {
			return slots, nil
		}
		last = slices.Min(later)
		if m := s.reached[last]; !m.whole {
			expanded := *m
			if err := expanded.allocate(s.Memory); err != nil {
				return 0, err
			}
			if _, err := s.spread(m, expanded.bits); err != nil {
				return 0, err
			}
		}
		slots += s.reached[last].work()
	}
}

func (s *Solver) markRoots(roots iter.Seq[adapter.Position]) error {
	for root := range roots {
		tier, index := s.game.Locate(root)
		switch {
		case tier < 0:
			return unsuited("a start has no index")
		case index >= s.game.Slots(tier):
			return &adapter.Fault{Method: "Index", Position: s.game.rules.Name(root), Problem: "is not below Slots"}
		case s.game.isWhole(tier):
			continue
		}
		words, err := s.marksAt(tier, int(index/BlockSlots))
		if err != nil {
			return err
		}
		setMark(words, s.game.shift, index%BlockSlots, root.Mover)
	}
	return nil
}

// reachedBlock makes the marks of a tier when the first move leads to it.
func (s *Solver) reachedBlock(tier, n int) ([]uint64, error) {
	s.marking.Lock()
	defer s.marking.Unlock()
	if s.reached[tier] == nil {
		m, err := s.newMarks(tier, 0, s.game.Slots(tier))
		if err != nil {
			return nil, err
		}
		s.reached[tier] = m
	}
	return s.reached[tier].block(n), nil
}

// spread marks the successors of the islands in m that are not yet expanded,
// going over it again for as long as moves within it find new ones. It returns
// the tiers that the moves lead to.
func (s *Solver) spread(m *marks, expanded []uint64) (next []int, err error) {
	workers := make([]*forward, len(s.walkers))
	for i, w := range s.walkers {
		workers[i] = &forward{Solver: s, walker: w, from: m, expanded: expanded, to: &view[uint64]{tier: -1}, views: views[uint64]{}}
	}
	for again := true; again; {
		if err := s.parallel(m.jobs(), func(w int) func(int) error { return workers[w].run }); err != nil {
			return nil, err
		}
		again = false
		for _, f := range workers {
			again, f.grew = again || f.grew, false
		}
	}
	for _, f := range workers {
		next = slices.AppendSeq(next, maps.Keys(f.views))
	}
	slices.Sort(next)
	return slices.Compact(next), nil
}

// forward is one worker's part of the forward pass.
type forward struct {
	*Solver
	walker   Walker
	from     *marks
	expanded []uint64
	// to is the tier of the last move.
	to    *view[uint64]
	views views[uint64]
	grew  bool
	_     [64]byte
}

func (f *forward) run(job int) error {
	m, count := f.from, int64(0)
	defer func() { f.done.Add(count) }()
	if m.whole { // only a cluster comes here, to learn which tiers it leads to
		for index := uint64(job) * jobSlots; index < min(uint64(job+1)*jobSlots, m.slots); index++ {
			count++
			if _, used := f.walker.visit(m.tier, m.first+index); used {
				if err := f.mark(0); err != nil {
					return err
				}
			}
		}
		return nil
	}
	for i, end := m.wordsOf(job); i < end; i++ {
		fresh := atomic.LoadUint64(&m.bits[i]) &^ f.expanded[i]
		f.expanded[i] |= fresh
		for rest := m.slotBits(fresh); rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			mover, used := f.walker.visit(m.tier, m.first+uint64(64*i+bit)>>m.shift)
			if !used {
				return &adapter.Fault{Method: "AtIndex", Problem: "refuses a slot that Index gave"}
			}
			if err := f.mark(m.movers(fresh, bit, mover)); err != nil {
				return err
			}
			count++
		}
	}
	return nil
}

func (f *forward) mark(movers uint64) (err error) {
	_, links := f.walker.expand()
	m := f.from
	for i := range links {
		link := &links[i]
		if link.Tier != f.to.tier || link.Index >= f.to.slots {
			if err := f.turnTo(link); err != nil {
				return err
			}
		}
		if f.to.whole {
			continue
		}
		words := &f.to.blocks[link.Index/BlockSlots]
		if *words == nil {
			if *words, err = f.marksAt(link.Tier, int(link.Index/BlockSlots)); err != nil {
				return err
			}
		}
		for rest := movers; rest != 0; rest &= rest - 1 {
			next := games.Player(bits.TrailingZeros64(rest))
			if !link.Again {
				next = next.Opponent()
			}
			if setMark(*words, m.shift, link.Index%BlockSlots, next) && link.Tier == m.tier {
				f.grew = true
			}
		}
	}
	return nil
}

func (f *forward) turnTo(link *Link) (err error) {
	if link.Tier == f.from.tier && !f.game.reversible {
		return errInnerMoves
	}
	if link.Tier == f.from.tier && !f.from.whole && f.from.slots < f.game.slots(link.Tier) {
		return ErrLoopy
	}
	if f.to, err = f.views.of(f.Solver, f.walker, f.from.tier, link); err == nil && f.from.whole && !f.to.whole {
		return tierLeftOut(f.walker)
	}
	return err
}

func tierLeftOut(w Walker) error {
	return fault(w, "WholeTiers", "leaves out a tier that a move from here leads to")
}

var errInnerMoves = unsuited("a move stays within its tier, and the game has no Unmoves")
