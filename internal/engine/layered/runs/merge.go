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
	leftOut bool
}

func (s *Sorter) merge(inputs []input, without []*Run) (_ *Run, leftOut bool, err error) {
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
	return m.merged, m.leftOut, cmp.Or(err, m.merged.Finish())
}

// cut chooses bounds with about the same number of pages between them.
func (m *merger) cut() {
	const cachedWords = 48 << 10
	w := &m.workers[0]
	for _, input := range m.inputs {
		w.keys = append(w.keys, input.Firsts...)
	}
	firsts := w.sort(m.words)
	w.keys = w.keys[:0]
	pages := max(min(cachedWords, m.batchWords/2)/(PageKeys*m.words), len(m.inputs)/4, 1)
	for at := pages * m.words; at < len(firsts); at += pages * m.words {
		m.bounds = append(m.bounds, firsts[at:at+m.words]...)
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
	all := len(w.keys)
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
	m.leftOut = m.leftOut || len(w.keys) < all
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
	for _, r := range runs {
		if r.Weights&weights != 0 {
			if err := w.dropKeysOf(r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *scratch) dropKeysOf(r *Run) error {
	words := r.Words
	kept, rest := w.keys[:0], w.keys
	for len(rest) > 0 {
		page, end := r.pageOf(rest[:words]), len(rest)
		if page+1 < r.Pages() {
			end = gallop(rest, r.first(page+1)) * words
		}
		v, err := r.view(page, &w.buf)
		if err != nil {
			return err
		}
		if end >= fewPerPage*words {
			w.spare = v.appendKeys(w.spare[:0], 0, v.len)
			kept = append(kept, subtract(rest[:end], w.spare, words)...)
		} else {
			for key := range slices.Chunk(rest[:end], words) {
				if _, isThere := v.search(key); !isThere {
					kept = append(kept, key...)
				}
			}
		}
		rest = rest[end:]
	}
	w.keys = kept
	return nil
}
