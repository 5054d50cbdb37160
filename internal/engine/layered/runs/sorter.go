package runs

// This file sorts any number of keys in bounded memory. Each worker sorts what it is given
// in batches, which become runs. The runs are then merged (merge.go).

import (
	"cmp"
	"slices"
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
	workers    []scratch
	ranks      []uint32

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
func (s *Sorter) Begin(words int) { s.words = words }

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
	sorted := w.sort(s.words)
	run := s.store.NewRun(s.words)
	err := cmp.Or(run.Append(sorted), run.Finish())
	w.keys = w.keys[:0]
	s.include(input{Run: run})
	return err
}

// sort gives w.keys in order, each once.
func (w *scratch) sort(words int) []uint64 {
	if words > 1 {
		w.Order(w.keys, words)
		return w.Sorted
	}
	if cap(w.spare) < len(w.keys) {
		w.spare = make([]uint64, cap(w.keys))
	}
	w.keys, w.spare = sortWords(w.keys, w.spare)
	return w.keys
}

// Include takes a sorted run. Unless that is only borrowed, it will be freed.
func (s *Sorter) Include(run *Run, isBorrowed bool) { s.include(input{run, isBorrowed}) }

func (s *Sorter) include(in input) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs, in)
}

// flushAll makes runs of the keys that are waiting.
func (s *Sorter) flushAll() error {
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
	if err := s.flushAll(); err != nil {
		return nil, err
	}
	runs := s.runs
	s.runs = nil
	if len(runs) == 1 && !runs[0].isBorrowed {
		return runs[0].Run, nil
	}
	// A range reads at least a page of every run, so too many would not fit.
	maxRuns := min(max(s.batchWords/(PageKeys*s.words), 4), 512)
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

// Without makes a run of the keys of one that some others lack. If that is all of them, it is the same run.
func (s *Sorter) Without(r *Run, others []*Run) (*Run, error) {
	others = slices.DeleteFunc(slices.Clone(others), func(other *Run) bool { return other.Weights&r.Weights == 0 })
	if len(others) == 0 {
		return r, nil
	}
	s.words = r.Words
	rest, err := s.merge([]input{{r, true}}, others)
	if err != nil || rest.Len < r.Len {
		return rest, err
	}
	rest.Free()
	return r, nil
}
