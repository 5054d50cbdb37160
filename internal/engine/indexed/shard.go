package indexed

// This file lets a cluster do a solve in parts. A span of a tier goes through the same forward pass
// and the same sweep as a whole tier, but the marks and codes of other tiers come and go by the run.

import (
	"cmp"
	"encoding/binary"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/cache"
)

// Span is the runs of a tier from First up to End.
type Span struct{ Tier, First, End int }

// Run names a run of RunSlots slots.
type Run struct{ Tier, Number int }

// Compare orders runs by tier, then by number.
func (r Run) Compare(other Run) int { return cmp.Or(r.Tier-other.Tier, r.Number-other.Number) }

// Marks holds the marks of some runs, each as its first block in a table.
type Marks iter.Seq2[Run, []byte]

// ErrLoopy is the answer of Spread to a part of a tier that has moves within it.
var ErrLoopy = errors.New("a move stays within the tier, so it cannot be split")

// Spreading is what the moves from some islands lead to.
type Spreading struct {
	// Marks has those islands and their successors, in order. A block is good until the next.
	Marks Marks
	// Tiers lists the tiers of the successors.
	Tiers []int
	// Slots counts the span's slots to label.
	Slots int64
}

// keepMarksByRun makes marks only for the runs that moves lead to, since a whole
// tier of them may not fit. It returns the way to list them.
func (s *Solver) keepMarksByRun(runs map[Run][]uint64) Marks {
	s.marksAt = func(tier, n int) ([]uint64, error) {
		s.marking.Lock()
		defer s.marking.Unlock()
		run := Run{tier, n}
		if runs[run] == nil {
			if len(runs)%256 == 0 {
				if err := s.Memory.Reserve(256 * 8 * int64(wordsFor(RunSlots, s.shift))); err != nil {
					return nil, err
				}
			}
			runs[run] = make([]uint64, wordsFor(slotsInRun(s.index.Slots(tier), n), s.shift))
		}
		return runs[run], nil
	}
	return func(yield func(Run, []byte) bool) {
		var data []byte
		for _, run := range slices.SortedFunc(maps.Keys(runs), Run.Compare) {
			if !slices.ContainsFunc(runs[run], func(word uint64) bool { return word != 0 }) {
				continue
			}
			data = appendWords(data[:0], runs[run])
			if !yield(run, data) {
				return
			}
		}
	}
}

// MarkRoots begins the forward pass of a solve in spans.
func (s *Solver) MarkRoots() (Marks, error) {
	marks := s.keepMarksByRun(map[Run][]uint64{})
	return marks, s.markRoots()
}

// gather joins marks that lie within a span.
func (s *Solver) gather(span Span, all Marks) (*marks, error) {
	first := uint64(span.First) * RunSlots
	end := min(uint64(span.End)*RunSlots, s.index.Slots(span.Tier))
	m, err := s.newMarks(span.Tier, first, end-first)
	if err != nil || m.whole {
		return m, err
	}
	for run, data := range all {
		if run.Tier != span.Tier || run.Number < span.First || run.Number >= span.End {
			return nil, engine.ErrMismatch
		}
		words := m.run(run.Number - span.First)
		if len(data) != 8*len(words) {
			return nil, engine.ErrMismatch
		}
		for i := range words {
			words[i] |= binary.LittleEndian.Uint64(data[8*i:])
		}
	}
	return m, nil
}

// Spread takes the forward pass through a span: from the islands that have
// arrived, less the known ones, which it has been through before.
func (s *Solver) Spread(span Span, known, arrived Marks) (Spreading, error) {
	expanded, err := s.gather(span, known)
	if err != nil {
		return Spreading{}, err
	}
	m, err := s.gather(span, arrived)
	if err != nil {
		return Spreading{}, err
	}
	for i, word := range expanded.bits {
		m.bits[i] |= word
	}
	runs := map[Run][]uint64{}
	for n := span.First; n < span.End && !m.whole; n++ {
		runs[Run{span.Tier, n}] = m.run(n - span.First)
	}
	marks := s.keepMarksByRun(runs)
	tiers, err := s.spread(m, expanded.bits)
	return Spreading{Marks: marks, Tiers: tiers, Slots: m.work()}, err
}

// Later holds the runs of solved tiers that spans have needed lately.
type Later struct {
	codes *cache.Cache[Run, []Code]
	size  int
}

// NewLater keeps up to about this many bytes of what it reads from blocks.
func NewLater(index *adapter.Index, blocks Blocks, bytes int64) *Later {
	size := max(int(bytes/(2*RunSlots)), 16)
	return &Later{size: size, codes: cache.New(size, func(run Run) ([]Code, error) {
		codes := make([]Code, slotsInRun(index.Slots(run.Tier), run.Number))
		err := readRun(blocks, markShift(index), run, codes)
		return codes, err
	})}
}

// Label labels the islands of a span, and gives its part of the tier's section.
// If moves stay within the tier, the span must be all of it.
func (s *Solver) Label(span Span, islands Marks, later *Later, pack func([]byte) []byte) ([][]byte, Counts, error) {
	m, err := s.gather(span, islands)
	if err != nil {
		return nil, Counts{}, err
	}
	s.maxHeld = max(later.size/len(s.walkers), 16)
	s.codesAt = func(tier, n int) ([]Code, error) { return later.codes.Get(Run{tier, n}) }
	t, err := s.label(m)
	if err != nil {
		return nil, Counts{}, err
	}
	packed, err := t.pack(pack)
	return packed, t.counts, err
}
