// Package runs keeps long lists of keys, compressed, in memory or on disk.
//
// A [Run] is a list cut into pages. Its [Store] keeps pages in memory while there is room, and else in a
// file that has no name. A [Sorter] makes sorted runs of keys that come in any order, merges
// them, and finds where the keys of some lie in another. All of that reads a run in order.
package runs

import (
	"container/list"
	"slices"
)

// Run is a list of keys. Any number of goroutines may read it.
type Run struct {
	// Words is the length of a key.
	Words int
	Len   int64
	// Firsts holds the first key of each page, and Weights sums up all the keys. Only a sorted run has them.
	Firsts  []uint64
	Weights Weights

	store *Store
	entry *list.Element
	slots []slot
	// source, if set, has a copy of every page.
	source func(page int) (Page, error)
	// pending holds the keys that were appended, and do not fill a page yet.
	pending []uint64
	// isColumn is set if those come in any order.
	isColumn bool
}

// NewRun makes an empty run, for Append.
func (s *Store) NewRun(words int) *Run {
	r := &Run{Words: words, store: s}
	s.register(r)
	s.charge(runBytes)
	return r
}

// NewUnweighed is NewRun for keys whose weights would tell nothing, and so are not worked out.
func (s *Store) NewUnweighed(words int) *Run {
	r := s.NewRun(words)
	r.Weights = AllWeights
	return r
}

// NewColumn makes a run of so many values of one word, for SetPages.
func (s *Store) NewColumn(values int64) *Run { return s.OpenRun(1, values, nil) }

// NewGrowingColumn makes an empty run of values of one word, for Append.
func (s *Store) NewGrowingColumn() *Run {
	r := s.NewRun(1)
	r.isColumn = true
	return r
}

// OpenRun makes a run of pages that are kept elsewhere.
func (s *Store) OpenRun(words int, keys int64, source func(page int) (Page, error)) *Run {
	r := s.NewRun(words)
	r.Len, r.source = keys, source
	r.slots = make([]slot, PagesOf(keys))
	s.charge(slotBytes * len(r.slots))
	return r
}

// PagesOf is how many pages hold so many keys.
func PagesOf(keys int64) int { return int((keys + PageKeys - 1) / PageKeys) }

// Pages is the number of pages.
func (r *Run) Pages() int { return len(r.slots) }

// PageLen is the number of keys in a page.
func (r *Run) PageLen(page int) int { return int(min(r.Len-int64(page)*PageKeys, PageKeys)) }

// Append adds sorted keys, all above those before, or any values to a column. Finish must follow the last.
func (r *Run) Append(keys []uint64) error {
	for len(keys) > 0 {
		taken := min(len(keys), PageKeys*r.Words-len(r.pending))
		page := keys[:taken]
		keys = keys[taken:]
		if taken < PageKeys*r.Words {
			r.pending = append(r.pending, page...)
			page = r.pending
		}
		if len(page) == PageKeys*r.Words {
			if err := r.addPage(page); err != nil {
				return err
			}
		}
	}
	return nil
}

// Finish makes a page of the last keys.
func (r *Run) Finish() (err error) {
	if len(r.pending) > 0 {
		err = r.addPage(r.pending)
	}
	r.pending = nil
	return err
}

func (r *Run) addPage(keys []uint64) error {
	s, err := r.store.keep(keys, r.Words, !r.isColumn)
	r.slots = append(r.slots, s)
	r.store.charge(slotBytes)
	if !r.isColumn {
		r.Firsts = append(r.Firsts, keys[:r.Words]...)
	}
	if !r.isColumn && r.Weights != AllWeights {
		r.Weights |= WeightsOf(keys, r.Words)
	}
	r.Len += int64(len(keys) / r.Words)
	r.pending = r.pending[:0]
	return err
}

// SetPages fills pages of a column, from one on. Other goroutines may fill others.
func (r *Run) SetPages(page int, values []uint64) (err error) {
	for part := range slices.Chunk(values, PageKeys) {
		r.store.drop(&r.slots[page])
		if r.slots[page], err = r.store.keep(part, 1, false); err != nil {
			return err
		}
		page++
	}
	return nil
}

// Free gives back the run's room. It must not be read again.
func (r *Run) Free() {
	r.freePages(0, len(r.slots))
	r.store.forget(r)
	r.store.charge(-runBytes - slotBytes*len(r.slots))
	r.slots, r.Firsts = nil, nil
}

func (r *Run) freePages(from, to int) {
	for page := from; page < to; page++ {
		r.store.drop(&r.slots[page])
	}
}

// view reads a page, into *buf if it is on disk.
func (r *Run) view(page int, buf *Page) (v view, err error) {
	s := &r.slots[page]
	v = view{s.page, r.PageLen(page), r.Words}
	switch {
	case s.page != nil:
	case r.source != nil:
		v.Page, err = r.source(page)
	default:
		*buf = slices.Grow((*buf)[:0], s.size)[:s.size]
		v.Page, err = *buf, r.store.disk.read(*buf, s.offset)
	}
	return v, err
}

// pageOf is the only page of a sorted run that could hold key.
func (r *Run) pageOf(key []uint64) int {
	page := countBelow(r.Firsts, key)
	if page < r.Pages() && slices.Equal(r.first(page), key) {
		return page
	}
	return max(page-1, 0)
}

func (r *Run) first(page int) []uint64 { return r.Firsts[page*r.Words:][:r.Words] }
