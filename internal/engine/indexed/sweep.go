package indexed

import (
	"math"
	"math/bits"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// tierWork is a tier, or a shard of one, that is being labelled.
type tierWork struct {
	*Solver
	marks  *marks
	codes  []Code
	counts Counts

	// loops is made when the first move within the tier is met.
	makeLoops sync.Once
	loops     []loopState
	loopsErr  error
}

// sweeper is one worker's part of a tier.
type sweeper struct {
	*tierWork
	walker Walker
	// mover is that of the visited slot.
	mover games.Player
	// near holds the last two later tiers that moves led to.
	near   [2]*view[Code]
	views  views[Code]
	held   int
	inner  distinct
	counts Counts
	// hasLoops is set once this worker may use tierWork.loops.
	hasLoops bool
	// due holds, for each index, the slots that may be won or lost with it.
	due [][]uint32
	_   [64]byte
}

// label labels the islands of m, whose later tiers must be solved.
func (s *Solver) label(m *marks) (t *tierWork, err error) {
	t = &tierWork{Solver: s, marks: m}
	if t.codes, err = s.newCodes(m.slots); err == nil && m.whole {
		err = m.allocate(s.Memory)
	}
	if err != nil {
		return nil, err
	}
	sweepers := make([]*sweeper, len(s.walkers))
	for i, w := range s.walkers {
		sweepers[i] = &sweeper{tierWork: t, walker: w, near: [2]*view[Code]{{tier: -1}, {tier: -1}}, views: views[Code]{}}
	}
	if err := s.parallel(m.jobs(), func(w int) func(int) error { return sweepers[w].sweep }); err != nil {
		return nil, err
	}
	if t.loops != nil {
		if err := t.resolveLoops(sweepers); err != nil {
			return nil, err
		}
	}
	for _, w := range sweepers {
		t.counts.Add(&w.counts)
	}
	return t, nil
}

func (w *sweeper) sweep(job int) error {
	m, count := w.marks, int64(0)
	defer func() { w.done.Add(count) }()
	if m.whole {
		for index := uint64(job) * jobSlots; index < min(uint64(job+1)*jobSlots, m.slots); index++ {
			if count++; w.visit(index) {
				// A job has its words to itself.
				m.bits[index<<m.shift/64] |= uint64(1|2*m.shift) << (index << m.shift % 64)
				if err := w.labelSlot(index); err != nil {
					return err
				}
			}
		}
		return nil
	}
	for i, end := m.wordsOf(job); i < end; i++ {
		for rest := m.slotBits(m.bits[i]); rest != 0; rest &= rest - 1 {
			index := uint64(64*i+bits.TrailingZeros64(rest)) >> m.shift
			if count++; !w.visit(index) {
				return &adapter.Fault{Method: "AtIndex", Problem: adapter.VariesProblem}
			}
			if err := w.labelSlot(index); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *sweeper) visit(index uint64) (used bool) {
	w.mover, used = w.walker.visit(w.marks.tier, w.marks.first+index)
	return used
}

// survey looks at the moves that leave the tier, and gathers the others in w.inner.
func (w *sweeper) survey(links []Link, o *outlook) error {
	w.inner.reset()
	for i := range links {
		link := &links[i]
		if link.Tier == w.marks.tier && link.Index < w.marks.slots && w.marks.first == 0 {
			w.inner.add(link)
			continue
		}
		if link.Tier != w.near[0].tier || link.Index >= w.near[0].slots {
			if err := w.turnTo(link); err != nil {
				return err
			}
		}
		codes := w.near[0].blocks[link.Index/BlockSlots]
		if link.Index%BlockSlots >= uint64(len(codes)) {
			var err error
			if codes, err = w.fetch(int(link.Index / BlockSlots)); err != nil {
				return err
			}
		}
		code := codes[link.Index%BlockSlots]
		if code == 0 {
			return fault(w.walker, "Moves or AtIndex", "gives a move from here to a slot that is not in use")
		}
		o.see(code.seenFrom(link.Again))
	}
	return nil
}

func (w *sweeper) turnTo(link *Link) (err error) {
	if w.near[0], w.near[1] = w.near[1], w.near[0]; w.near[0].tier == link.Tier && link.Index < w.near[0].slots {
		return nil
	}
	if w.near[0], err = w.views.of(w.Solver, w.walker, w.marks.tier, link); err == nil && link.Tier == w.marks.tier {
		return fault(w.walker, "Moves", adapter.VariesProblem) // a shard is only cut from a tier that showed no such move
	}
	return err
}

// fetch adds a block to the view of the last move.
func (w *sweeper) fetch(n int) ([]Code, error) {
	codes, err := w.codesAt(w.near[0].tier, n)
	if err == nil && codes == nil {
		err = tierLeftOut(w.walker)
	}
	if w.held++; w.held > w.mostHeld {
		for _, v := range w.views {
			clear(v.blocks)
		}
		w.held = 1
	}
	w.near[0].blocks[n] = codes
	return codes, err
}

var errTooDeep = unsuited("a label's index does not fit in two bytes")

// labelSlot labels the visited slot, unless it has moves within the tier.
func (w *sweeper) labelSlot(index uint64) error {
	result, links := w.walker.expand()
	code := finished(result, w.mover)
	if result == games.Ongoing {
		o := blank
		if err := w.survey(links, &o); err != nil {
			return err
		}
		if code = o.label(w.LowestTrap); code.Index() > maxIndex {
			return errTooDeep
		}
		// No move within the tier can better a win in one ply.
		if len(w.inner.keys) > 0 && code != makeCode(win, 2) {
			return w.postpone(index, code)
		}
	}
	w.codes[index] = code
	w.count(index, code)
	return nil
}

// count adds the visited slot to the totals.
func (w *sweeper) count(index uint64, code Code) {
	m, size, outcome := w.marks, int64(w.walker.classSize()), code.outcome()
	bit := index << (m.shift & 1)
	for rest := m.movers(m.bits[bit/64], int(bit%64), w.mover); rest != 0; rest &= rest - 1 {
		w.counts.Classes[outcome]++
		w.counts.Positions[outcome] += size
		if mover := games.Player(bits.TrailingZeros64(rest)); m.whole && w.walker.isStart(mover) {
			w.counts.StartClasses[mover][outcome]++
			w.counts.StartPositions[mover][outcome] += size
		}
	}
}

// postpone leaves a slot to the reverse moves, with what its other moves are worth.
func (w *sweeper) postpone(index uint64, code Code) error {
	if !w.hasLoops {
		w.makeLoops.Do(func() {
			switch {
			case !w.game.reversible:
				w.loopsErr = errInnerMoves
			case w.marks.slots > math.MaxUint32:
				w.loopsErr = limit.Errorf("tier %d has moves within it, and more than %d slots", w.marks.tier, uint32(math.MaxUint32))
			default:
				if w.loopsErr = w.Memory.Reserve(8 * int64(w.marks.slots)); w.loopsErr == nil {
					w.loops = bulk.Make[loopState](w.marks.slots)
				}
			}
		})
		if w.hasLoops = w.loopsErr == nil; !w.hasLoops {
			return w.loopsErr
		}
	}
	if len(w.inner.keys) >= mostEscapes {
		return unsuited("a position has too many moves within its tier")
	}
	w.loops[index] = waiting | loopState(len(w.inner.keys))*oneEscape | loopState(code)
	return nil
}

// distinct gathers links to one tier, each once.
type distinct struct {
	keys []uint64
	// filter has a bit for each key, so that most new ones need no search.
	filter [4]uint64
}

func (d *distinct) reset() { d.keys, d.filter = d.keys[:0], [4]uint64{} }

func (d *distinct) add(link *Link) {
	key := link.Index << 1
	if link.Again {
		key++
	}
	bit := key * 0x9e3779b97f4a7c15 >> 56
	if d.filter[bit/64]>>(bit%64)&1 != 0 {
		for _, known := range d.keys {
			if known == key {
				return
			}
		}
	}
	d.filter[bit/64] |= 1 << (bit % 64)
	d.keys = append(d.keys, key)
}
