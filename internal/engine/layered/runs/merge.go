package runs

// This file merges sorted runs on all cores.
//
// The keys are cut into ranges that fit the processor's cache. A worker reads one range of every
// run, merges those lists two by two, and drops the keys that are not wanted. The ranges are then
// appended in order, so the result does not depend on the workers. A key costs log₂(runs) steps.

import (
	"cmp"
	"slices"
	"sync"

	"github.com/crab/crab/internal/engine/bulk"
)

type merger struct {
	*Sorter
	inputs  []input
	without []*Run
	// freed holds, for each input, how many of its pages were given back.
	freed []int
	// bounds holds the key between each range and the next.
	bounds []uint64
	merged *Run

	// turn is the range to be appended next.
	turn    int
	changed sync.Cond
}

func (s *Sorter) merge(inputs []input, without []*Run) (_ *Run, err error) {
	m := &merger{Sorter: s, inputs: inputs, without: without, merged: s.store.NewRun(s.words)}
	m.changed.L = new(sync.Mutex)
	m.freed = make([]int, len(inputs))
	m.cut()
	err = s.team.Do(len(m.bounds)/s.words+1, m.mergeRange)
	for _, input := range inputs {
		if !input.isBorrowed {
			input.Free()
		}
	}
	return m.merged, cmp.Or(err, m.merged.Finish())
}

// cut chooses bounds with about the same number of pages between them.
func (m *merger) cut() {
	const cachedWords = 48 << 10
	var firsts []uint64
	for _, input := range m.inputs {
		firsts = append(firsts, input.Firsts...)
	}
	var order Orderer
	order.Order(firsts, m.words)
	pagesAt := make([]int32, len(order.Sorted)/m.words)
	for _, place := range order.Places {
		pagesAt[place]++
	}
	enough := max(min(cachedWords, m.batchWords/2)/(PageKeys*m.words), len(m.inputs)/4, 1)
	pages := 0
	for place, more := range pagesAt {
		if pages >= enough {
			m.bounds = append(m.bounds, order.Sorted[place*m.words:][:m.words]...)
			pages = 0
		}
		pages += int(more)
	}
}

// bound is the lowest key of a range. It is nil for the first, and past the last.
func (m *merger) bound(n int) []uint64 {
	if n == 0 || n*m.words > len(m.bounds) {
		return nil
	}
	return m.bounds[(n-1)*m.words : n*m.words]
}

func (m *merger) mergeRange(worker, n int) error {
	w := &m.workers[worker]
	defer func() { w.keys = w.keys[:0] }()
	err := w.gather(m.inputs, m.bound(n), m.bound(n+1))
	if err == nil && len(m.without) > 0 {
		err = w.dropKnown(m.without, m.words)
	}

	m.changed.L.Lock()
	defer m.changed.L.Unlock()
	for m.turn != n {
		m.changed.Wait()
	}
	m.turn++
	m.changed.Broadcast()
	if err != nil {
		return err
	}
	if next := m.bound(n + 1); next != nil {
		for i, from := range m.freed {
			if input := m.inputs[i]; !input.isBorrowed {
				m.freed[i] = input.pageOf(next)
				input.freePages(from, m.freed[i])
			}
		}
	}
	return m.merged.Append(w.keys)
}

// gather puts the union of a range of the runs in w.keys.
func (w *scratch) gather(runs []input, low, high []uint64) (err error) {
	w.ends = append(w.ends[:0], 0)
	for _, r := range runs {
		first, end := r.pagesBetween(low, high)
		if w.keys, _, err = w.between(w.keys, r.Run, first, end, low, high); err != nil {
			return err
		}
		if len(w.keys) > w.ends[len(w.ends)-1] {
			w.ends = append(w.ends, len(w.keys))
		}
	}
	const many = 24 // lists, from which one sort is faster than to merge them two by two
	if len(w.ends) > many && runs[0].Words == 1 {
		w.sort(1)
		return nil
	}
	for len(w.ends) > 2 {
		merged := slices.Grow(w.spare[:0], len(w.keys))
		lists := len(w.ends) - 1
		for i := 0; i < lists; i += 2 {
			start, middle, end := w.ends[i], w.ends[i+1], w.ends[min(i+2, lists)]
			merged = union(merged, w.keys[start:middle], w.keys[middle:end], runs[0].Words)
			w.ends[i/2] = len(merged) // in the place of an end that is done with
		}
		w.ends = slices.Insert(w.ends[:(lists+1)/2], 0, 0)
		w.keys, w.spare = merged, w.keys
	}
	return nil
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
