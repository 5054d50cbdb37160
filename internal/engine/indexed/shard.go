package indexed

import (
	"cmp"
	"encoding/binary"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/cache"
)

// Span is the runs of a tier from First up to End. A solve is spread over
// machines by working on spans, with the code that otherwise works on tiers.
type Span struct{ Tier, First, End int }

// Run names a run of BlockSlots slots.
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
				if err := s.Memory.Reserve(256 * BlockSlots / 8 << s.game.shift); err != nil {
					return nil, err
				}
			}
			runs[run] = make([]uint64, (s.slotsOf(Span{tier, n, n + 1})<<s.game.shift+63)/64)
		}
		return runs[run], nil
	}
	return func(yield func(Run, []byte) bool) {
		var data []byte
		for _, run := range slices.SortedFunc(maps.Keys(runs), Run.Compare) {
			if !slices.ContainsFunc(runs[run], func(word uint64) bool { return word != 0 }) {
				continue
			}
			if data = appendWords(data[:0], runs[run]); !yield(run, data) {
				return
			}
		}
	}
}

func (s *Solver) slotsOf(span Span) uint64 {
	return min(uint64(span.End)*BlockSlots, s.game.Slots(span.Tier)) - uint64(span.First)*BlockSlots
}

// MarkRoots begins the forward pass of a solve in spans.
func (s *Solver) MarkRoots(roots iter.Seq[adapter.Position]) (Marks, error) {
	marks := s.keepMarksByRun(map[Run][]uint64{})
	return marks, s.markRoots(roots)
}

// gather joins marks that lie within a span.
func (s *Solver) gather(span Span, all Marks) (*marks, error) {
	m, err := s.newMarks(span.Tier, uint64(span.First)*BlockSlots, s.slotsOf(span))
	if err != nil || m.whole {
		return m, err
	}
	for run, data := range all {
		if run.Tier != span.Tier || run.Number < span.First || run.Number >= span.End {
			return nil, ErrMismatch
		}
		words := m.block(run.Number - span.First)
		if len(data) != 8*len(words) {
			return nil, ErrMismatch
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
		runs[Run{span.Tier, n}] = m.block(n - span.First)
	}
	marks := s.keepMarksByRun(runs)
	tiers, err := s.spread(m, expanded.bits)
	return Spreading{marks, tiers, m.work()}, err
}

// Later holds the runs of solved tiers that spans have needed lately.
type Later struct {
	codes *cache.Cache[Run, []Code]
	size  int
}

// NewLater keeps up to about this many bytes of what it reads from blocks.
func NewLater(game *Game, blocks Blocks, bytes int64) *Later {
	size := max(int(bytes/(2*BlockSlots)), 16)
	return &Later{size: size, codes: cache.New(size, func(run Run) ([]Code, error) {
		codes := make([]Code, min(BlockSlots, game.Slots(run.Tier)-uint64(run.Number)*BlockSlots))
		_, err := readBlock(blocks, game.shift, run.Tier, run.Number, codes)
		return codes, err
	})}
}

// Label labels the islands of a span, and gives its part of the tier's section.
// If moves stay within the tier, the span must be all of it.
func (s *Solver) Label(span Span, islands Marks, later *Later, pack func([]byte) []byte) (packed [][]byte, counts Counts, err error) {
	m, err := s.gather(span, islands)
	if err != nil {
		return nil, counts, err
	}
	s.mostHeld = max(later.size/len(s.walkers), 16)
	s.codesAt = func(tier, n int) ([]Code, error) { return later.codes.Get(Run{tier, n}) }
	t, err := s.label(m)
	if err != nil {
		return nil, counts, err
	}
	packed, err = t.pack(pack)
	return packed, t.counts, err
}
