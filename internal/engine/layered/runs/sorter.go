package runs

// This file sorts any number of keys in bounded memory. Each worker sorts what it is given
// in batches, which become runs. The runs are then merged (merge.go).

import (
	"cmp"
	"sync"

	"github.com/crab/crab/internal/engine/bulk"
)

// Sorter takes keys from the workers of a team, and makes one sorted run of them. It can then be used again.
type Sorter struct {
	store *Store
	team  *bulk.Team
	// batchWords is the length of a full batch.
	batchWords int
	words      int
	// inOrder is how many of the lowest bits need no sorting; see BeginInOrder.
	inOrder uint
	workers []scratch
	ranks   []uint32

	mu   sync.Mutex
	runs []input
}

// input is a run to merge, which is freed as it is read unless it is borrowed.
type input struct {
	*Run
	isBorrowed bool
}

// scratch is one worker's lists.
type scratch struct {
	Reader
	Orderer
	found           []found
	keys, spare     []uint64
	isKnown, places []uint32
	ends            []int
	_               [64]byte // keeps two workers off one line of the processor's cache
}

// NewSorter gives each worker two lists of about so many bytes.
func NewSorter(store *Store, team *bulk.Team, batchBytes int) *Sorter {
	return &Sorter{store: store, team: team, batchWords: batchBytes / 8, workers: make([]scratch, team.Size)}
}

// Begin says how long the keys are that follow.
func (s *Sorter) Begin(words int) { s.words, s.inOrder = words, 0 }

// BeginInOrder is Begin for keys of one word, if those that a worker adds between two calls
// of Flush are in order wherever they differ only in so many of their lowest bits.
func (s *Sorter) BeginInOrder(bits uint) { s.words, s.inOrder = 1, bits }

// Add takes a worker's keys.
func (s *Sorter) Add(worker int, keys ...uint64) error {
	w := &s.workers[worker]
	if len(w.keys)+len(keys) > s.batchWords {
		if err := s.flush(w); err != nil {
			return err
		}
	}
	if need := len(w.keys) + len(keys); need > cap(w.keys) { // append would pass the batch's length
		w.keys = append(make([]uint64, 0, max(need, min(4*need, s.batchWords))), w.keys...)
	}
	w.keys = append(w.keys, keys...)
	return nil
}

func (s *Sorter) flush(w *scratch) error {
	if len(w.keys) == 0 {
		return nil
	}
	sorted := w.sort(s.words, s.inOrder)
	run := s.store.NewRun(s.words)
	err := cmp.Or(run.Append(sorted), run.Finish())
	w.keys = w.keys[:0]
	s.include(input{Run: run})
	return err
}

// sort gives w.keys in order, each once.
func (w *scratch) sort(words int, inOrder uint) []uint64 {
	if words > 1 {
		w.Order(w.keys, words)
		return w.Sorted
	}
	if cap(w.spare) < len(w.keys) {
		w.spare = make([]uint64, cap(w.keys))
	}
	w.keys, w.spare = sortWords(w.keys, w.spare, inOrder)
	return w.keys
}

// Include takes a sorted run. Unless that is only borrowed, it will be freed.
func (s *Sorter) Include(run *Run, isBorrowed bool) { s.include(input{run, isBorrowed}) }

func (s *Sorter) include(in input) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs, in)
}

// Flush makes runs of the keys that are waiting.
func (s *Sorter) Flush() error {
	var busy []*scratch
	for i := range s.workers {
		if len(s.workers[i].keys) > 0 {
			busy = append(busy, &s.workers[i])
		}
	}
	return s.team.Do(len(busy), func(_, n int) error { return s.flush(busy[n]) })
}

// Finish makes one run of the keys so far.
func (s *Sorter) Finish() (*Run, error) {
	if err := s.Flush(); err != nil {
		return nil, err
	}
	runs := s.runs
	s.runs = nil
	if len(runs) == 1 && !runs[0].isBorrowed {
		return runs[0].Run, nil
	}
	// A range reads at least a page of every run, so too many would not fit.
	maxRuns := min(max(s.batchWords/(PageKeys/2*s.words), 4), 1024)
	for len(runs) > maxRuns {
		some := min(maxRuns/2+2, len(runs)-maxRuns+1)
		merged, err := s.merge(runs[:some], nil)
		if err != nil {
			return nil, err
		}
		runs = append(runs[some:], input{Run: merged})
	}
	return s.merge(runs, nil)
}
