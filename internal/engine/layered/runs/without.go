package runs

// This file drops from a run the keys that others have.

import (
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

// Without makes a run of the keys of one that some others lack. If that is all of them, it is the same run.
func (s *Sorter) Without(r *Run, others []*Run) (*Run, error) {
	others = slices.DeleteFunc(slices.Clone(others), func(other *Run) bool { return other.Weights&r.Weights == 0 })
	if len(others) == 0 {
		return r, nil
	}
	for _, other := range others {
		other.store.touch(other)
	}
	s.words = r.Words
	rest, err := s.merge([]input{{r, true}}, others)
	if err != nil || rest.Len < r.Len {
		return rest, err
	}
	rest.Free()
	return r, nil
}

// dropKnown drops from w.keys those that some runs have.
func (w *scratch) dropKnown(runs []*Run, words int) error {
	weights := WeightsOf(w.keys, words)
	w.isKnown = bulk.Resize(w.isKnown, len(w.keys)/words)
	clear(w.isKnown)
	for _, r := range runs {
		if r.Weights&weights != 0 {
			if err := w.markKnown(r); err != nil {
				return err
			}
		}
	}
	kept := 0
	for i, mark := range w.isKnown {
		for word := range words {
			w.keys[kept+word] = w.keys[i*words+word]
		}
		kept += words * bulk.Count(mark == 0)
	}
	w.keys = w.keys[:kept]
	return nil
}

// markKnown goes over a run some pages at a time, and looks up the fewer keys among the more.
func (w *scratch) markKnown(r *Run) (err error) {
	words := r.Words
	lastPage := r.pageOf(w.keys[len(w.keys)-words:])
	for keys, marks := w.keys, w.isKnown; len(keys) > 0 && err == nil; {
		from := r.pageOf(keys[:words])
		to, n := min(from+max(rangePages/4/words, 1), lastPage+1), len(marks)
		if to <= lastPage {
			n = countBelow(keys, r.first(to))
		}
		if n < (to-from)*fewPerPage {
			err = w.rankEach(r, keys[:n*words], marks[:n])
		} else if w.spare, err = w.Pages(w.spare[:0], r, from, to); err == nil {
			w.markCommon(keys[:n*words], w.spare, marks[:n])
		}
		keys, marks = keys[n*words:], marks[n:]
	}
	return err
}

func (w *scratch) markCommon(keys, others []uint64, marks []uint32) {
	words := len(keys) / len(marks)
	w.places = bulk.Resize(w.places, min(len(keys), len(others))/words)
	clear(w.places)
	if len(keys) <= len(others) {
		searchAll(others, keys, w.places, 0)
		for i, place := range w.places {
			marks[i] |= place
		}
		return
	}
	searchAll(keys, others, w.places, 0)
	for _, place := range w.places {
		marks[max(place, 1)-1] |= place
	}
}
