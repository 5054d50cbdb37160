package tuned

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/crab/crab/dst/internal/bulk"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/limit"
	"github.com/crab/crab/internal/play"
)

// marks says which slots of a tier are islands. Where a slot stands for twins,
// it has a bit for each player to move.
type marks struct {
	tier  int
	slots uint64
	shift uint
	// bits is nil for a whole tier, until that is swept.
	bits  []uint64
	whole bool
}

const mostSlots = 1 << 44

func (s *Solver) newMarks(tier int, whole bool) (*marks, error) {
	m := &marks{tier: tier, slots: s.game.Slots(tier), shift: s.game.shift, whole: whole}
	if m.slots > mostSlots {
		return nil, limit.Errorf("tier %d has %d slots, which no memory holds", tier, m.slots)
	}
	if whole {
		return m, nil
	}
	return m, m.allocate(s.Memory)
}

func (m *marks) allocate(memory *limit.Memory) error {
	words := int64(m.slots<<m.shift+63) / 64
	if err := memory.Reserve(8 * words); err != nil {
		return err
	}
	m.bits = bulk.Make[uint64](words)
	return nil
}

// work is how many slots a sweep will visit.
func (m *marks) work() (slots int64) {
	if m.whole {
		return int64(m.slots)
	}
	for _, word := range m.bits {
		slots += int64(bits.OnesCount64(m.slotBits(word)))
	}
	return slots
}

// slotBits leaves the first bit of each slot that has any.
func (m *marks) slotBits(word uint64) uint64 {
	if m.shift == 0 {
		return word
	}
	return (word | word>>1) & 0x5555555555555555
}

// set reports whether the mark is new.
func (m *marks) set(index uint64, mover games.Player) bool {
	bit := index<<(m.shift&1) | uint64(mover)&uint64(m.shift)
	word, mask := &m.bits[bit/64], uint64(1)<<(bit%64)
	if atomic.LoadUint64(word)&mask != 0 {
		return false
	}
	atomic.OrUint64(word, mask)
	return true
}

// movers lists, as a set, the players to move of the islands in a slot whose own position has this mover.
func (m *marks) movers(word uint64, bit int, mover games.Player) uint64 {
	if m.shift == 0 {
		return 1 << mover
	}
	return word >> bit & 3
}

// jobSlots is how many slots a worker takes at a time.
const jobSlots = 1 << 11

func (m *marks) jobs() int { return int((m.slots + jobSlots - 1) / jobSlots) }

// wordsOf gives the range of words for a job.
func (m *marks) wordsOf(job int) (from, to int) {
	const words = jobSlots / 64
	return job * words << m.shift, min((job+1)*words<<m.shift, len(m.bits))
}

// Reach finds the islands that the roots lead to, outside the whole tiers. It
// returns the number of slots to label.
func (s *Solver) Reach(roots iter.Seq[play.Position]) (slots int64, err error) {
	for _, tier := range s.game.Whole {
		if s.reached[tier], err = s.newMarks(tier, true); err != nil {
			return 0, err
		}
	}
	for root := range roots {
		tier, index := s.game.Locate(root)
		if tier < 0 {
			return 0, unsuited("a start has no index")
		}
		m, err := s.marksOf(tier)
		if err != nil {
			return 0, err
		}
		if index >= m.slots {
			return 0, &play.Fault{Method: "Index", Position: s.game.rules.Name(root), Problem: "is not below Slots"}
		}
		if !m.whole {
			m.set(index, root.Mover)
		}
	}
	for last := -1; ; {
		later := slices.DeleteFunc(slices.Collect(maps.Keys(s.reached)), func(tier int) bool { return tier <= last })
		if len(later) == 0 {
			return slots, nil
		}
		last = slices.Min(later)
		if m := s.reached[last]; !m.whole {
			if err := s.spread(m); err != nil {
				return 0, err
			}
		}
		slots += s.reached[last].work()
	}
}

func (s *Solver) marksOf(tier int) (m *marks, err error) {
	s.marking.Lock()
	defer s.marking.Unlock()
	if s.reached[tier] == nil {
		if m, err = s.newMarks(tier, false); err != nil {
			return nil, err
		}
		s.reached[tier] = m
	}
	return s.reached[tier], nil
}

// spread marks the successors of a tier's islands, going over it again for as
// long as moves within it find new ones.
func (s *Solver) spread(m *marks) error {
	expanded := *m
	if err := expanded.allocate(s.Memory); err != nil {
		return err
	}
	var grew atomic.Bool
	for again := true; again; again = grew.Swap(false) {
		err := s.parallel(m.jobs(), func(w Walker, _ int) func(int) error {
			f := &forward{Solver: s, walker: w, from: m, to: &marks{}}
			return func(job int) error {
				err := f.run(job, expanded.bits)
				if f.grew {
					grew.Store(true)
				}
				return err
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// forward is one worker's part of the forward pass.
type forward struct {
	*Solver
	walker Walker
	// to is the tier of the last move.
	from, to *marks
	others   map[int]*marks
	grew     bool
}

func (f *forward) run(job int, expanded []uint64) error {
	m, count := f.from, int64(0)
	defer func() { f.done.Add(count) }()
	for i, end := m.wordsOf(job); i < end; i++ {
		fresh := atomic.LoadUint64(&m.bits[i]) &^ expanded[i]
		expanded[i] |= fresh
		for rest := m.slotBits(fresh); rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			mover, used := f.walker.visit(m.tier, uint64(64*i+bit)>>m.shift)
			if !used {
				return &play.Fault{Method: "AtIndex", Problem: "refuses a slot that Index gave"}
			}
			if err := f.mark(m.movers(fresh, bit, mover)); err != nil {
				return err
			}
			count++
		}
	}
	return nil
}

func (f *forward) mark(movers uint64) error {
	_, links := f.walker.expand()
	for i := range links {
		link := &links[i]
		if link.Tier != f.to.tier || link.Index >= f.to.slots {
			if err := f.turnTo(*link); err != nil {
				return err
			}
		}
		for rest := movers; rest != 0 && !f.to.whole; rest &= rest - 1 {
			next := games.Player(bits.TrailingZeros64(rest))
			if !link.Again {
				next = next.Opponent()
			}
			if f.to.set(link.Index, next) && f.to == f.from {
				f.grew = true
			}
		}
	}
	return nil
}

func (f *forward) turnTo(link Link) (err error) {
	switch {
	case link.Tier < f.from.tier:
		return f.checkLink(f.walker, f.from.tier, link, 0)
	case link.Tier == f.from.tier && !f.game.reversible:
		return errInnerMoves
	case f.others[link.Tier] == nil:
		if f.others == nil {
			f.others = map[int]*marks{}
		}
		if f.others[link.Tier], err = f.marksOf(link.Tier); err != nil {
			return err
		}
	}
	f.to = f.others[link.Tier]
	return f.checkLink(f.walker, f.from.tier, link, f.to.slots)
}

var errInnerMoves = unsuited("a move stays within its tier, and the game has no Unmoves")
