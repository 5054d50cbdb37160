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
	// ranks is nil unless each input gets a column of them. After an error of their store, they are given up.
	ranks   []*Run
	rankErr error

	// turn is the range to be appended next.
	turn    int
	changed sync.Cond
}

func (s *Sorter) merge(inputs []input, without []*Run) (*Run, error) {
	return (&merger{Sorter: s, inputs: inputs, without: without}).run()
}

// Join makes one run of the keys of some others, and gives what Ranks would for those in it.
// If only the ranks have failed, as their store may be another, it still gives the run.
func (s *Sorter) Join(runs []*Run, words int, store *Store) (joined *Run, ranks []*Run, err error) {
	s.words = words
	m := &merger{Sorter: s}
	for _, r := range runs {
		m.inputs = append(m.inputs, input{r, true})
	}
	const wordsPerInput = 128 // of a batch, which bounds the memory of a range
	if store == nil || len(runs) > s.batchWords/(wordsPerInput*words) {
		s.runs = m.inputs
		if joined, err = s.Finish(); err == nil && store != nil {
			ranks, err = s.Ranks(joined, runs, store)
		}
		return joined, ranks, err
	}
	for range runs {
		m.ranks = append(m.ranks, store.NewUnweighed(1))
	}
	if joined, err = m.run(); err != nil {
		return nil, nil, err
	}
	for _, column := range m.ranks {
		m.rankErr = cmp.Or(m.rankErr, column.Finish())
	}
	return joined, m.ranks, m.rankErr
}

func (m *merger) run() (_ *Run, err error) {
	s, inputs := m.Sorter, m.inputs
	m.merged = s.store.NewRun(s.words)
	m.changed.L = new(sync.Mutex)
	m.freed = make([]int, len(inputs))
	m.cut()
	err = s.team.Do(len(m.bounds)/s.words+1, m.mergeRange)
	for _, input := range inputs {
		if !input.isBorrowed {
			input.Free()
		}
	}
	if err = cmp.Or(err, m.merged.Finish()); err != nil {
		return nil, err
	}
	return m.merged, nil
}

// cut chooses bounds with about the same number of pages between them.
func (m *merger) cut() {
	const cachedWords = 48 << 10
	var firsts []uint64
	onDisk := 0 // a range reads a whole page of each of these
	for _, input := range m.inputs {
		firsts = append(firsts, input.Firsts...)
		onDisk += bulk.Count(input.Len > 0 && input.slots[input.Pages()/2].page == nil)
	}
	var order Orderer
	order.Order(firsts, m.words)
	pagesAt := make([]int32, len(order.Sorted)/m.words)
	for _, place := range order.Places {
		pagesAt[place]++
	}
	pageWords := PageKeys * m.words
	enough := min(max(cachedWords/pageWords, 2*onDisk), m.batchWords/2/pageWords)
	enough = max(enough, len(m.inputs)/8, 1) // or most of the work would be to find the bounds in each input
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
	switch {
	case err != nil:
	case m.ranks != nil:
		w.Order(w.keys, m.words)
		w.keys, w.Sorted = w.Sorted, w.keys
	case len(m.without) > 0: // there is one input
		err = w.dropKnown(m.without, m.words)
	default:
		w.unite(m.words)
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
	if m.ranks != nil && m.rankErr == nil {
		m.rankErr = m.appendRanks(w)
	}
	return m.merged.Append(w.keys)
}

func (m *merger) appendRanks(w *scratch) error {
	first := uint64(m.merged.Len) + uint64(len(m.merged.pending)/m.words) + 1
	for i, column := range m.ranks {
		places := w.Places[w.ends[i]/m.words : w.ends[i+1]/m.words]
		w.spare = bulk.Resize(w.spare, len(places))
		for j, place := range places {
			w.spare[j] = first + uint64(place)
		}
		if err := column.Append(w.spare); err != nil {
			return err
		}
	}
	return nil
}

// gather puts a range of each run in w.keys, and where those lists end in w.ends, after a 0.
func (w *scratch) gather(runs []input, low, high []uint64) (err error) {
	w.ends = append(w.ends[:0], 0)
	for _, r := range runs {
		first, end := r.pagesBetween(low, high)
		if w.keys, _, err = w.between(w.keys, r.Run, first, end, low, high); err != nil {
			return err
		}
		w.ends = append(w.ends, len(w.keys))
	}
	return nil
}

// unite makes one sorted list of those that were gathered.
func (w *scratch) unite(words int) {
	w.ends = slices.Compact(w.ends)
	const many = 24 // lists, from which one sort is faster than to merge them two by two
	if len(w.ends) > many && words == 1 {
		w.sort(1, 0)
		return
	}
	for len(w.ends) > 2 {
		merged := slices.Grow(w.spare[:0], len(w.keys))
		lists := len(w.ends) - 1
		for i := 0; i < lists; i += 2 {
			start, middle, end := w.ends[i], w.ends[i+1], w.ends[min(i+2, lists)]
			merged = union(merged, w.keys[start:middle], w.keys[middle:end], words)
			w.ends[i/2] = len(merged) // in the place of an end that is done with
		}
		w.ends = slices.Insert(w.ends[:(lists+1)/2], 0, 0)
		w.keys, w.spare = merged, w.keys
	}
}
