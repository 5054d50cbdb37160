package layered

// This file lists the moves from a whole layer on all cores, and finds where they lead.

import (
	"cmp"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// errVaries is the fault of a game that now gives other moves than when it was explored.
var errVaries = &adapter.Fault{Method: "Moves or Result", Problem: adapter.VariesProblem}

// layerMoves is the moves from all the open islands of a layer, span by span.
type layerMoves []spanMoves

type spanMoves struct {
	span
	batches []*batch
	tally
	// members is for a check; see scan.go.
	members *runs.Run
	// isKept is set if the batches are not to be freed as they are read.
	isKept bool
	// hasMisfit is set if a successor did not fit the layout or, in a check, its class. The rest then means nothing.
	hasMisfit bool
}

func (m layerMoves) batches() (all []*batch) {
	for _, part := range m {
		all = append(all, part.batches...)
	}
	return all
}

func (m layerMoves) tally() (sum tally) {
	for _, part := range m {
		sum.Bridges += part.Bridges
		sum.Images += part.Images
	}
	return sum
}

func (m layerMoves) successors() (all []*runs.Run) {
	for _, b := range m.batches() {
		all = append(all, b.successors)
	}
	return all
}

// setRanks puts those in the place of the successors.
func (m layerMoves) setRanks(ranks []*runs.Run) {
	for i, b := range m.batches()[:len(ranks)] {
		b.successors.Free()
		b.successors, b.ranks = nil, ranks[i]
	}
}

func (m layerMoves) free() {
	for _, b := range m.batches() {
		b.free()
	}
}

// purpose is why the game is asked for moves.
type purpose uint8

const (
	// toExplore fills the endings.
	toExplore purpose = iota
	// toLabel reads them, and asks only about the open islands.
	toLabel
	// toCheck asks about every position of each class.
	toCheck
)

// expansion is the work on one layer.
type expansion struct {
	*solver
	layer *layer
	// layout is that of the successors.
	layout  *packing.Layout
	purpose purpose
	endings *runs.Run
	// moveStore is nil if only the successors are wanted. If it is the spare store, the moves
	// can be done without, and isLost is set once they have not fitted.
	moveStore *runs.Store
	isLost    atomic.Bool

	// learner has seen the boards that did not fit.
	learner  *packing.Learner
	learning sync.Mutex
}

func (s *solver) newMoves(l *layer) (m layerMoves) {
	for _, part := range s.spansOf(l.keys) {
		m = append(m, spanMoves{span: part})
	}
	return m
}

// expand fills in some spans.
func (e *expansion) expand(spans []*spanMoves) error {
	// The successors are read in small pieces, so they should stay in memory rather than what is old.
	moves := e.layer.Bridges
	if depth := len(e.layers) - 1; e.purpose == toExplore && depth > 0 {
		before := e.layers[depth-1]
		moves = int64(float64(before.Bridges) / float64(before.keys.Len) * float64(e.layer.keys.Len))
	}
	if err := e.store.MakeRoom(8*moves*int64(e.layout.Words), e.team.Check); err != nil {
		return err
	}
	return e.team.Do(len(spans), func(id, n int) error {
		w, part := e.workers[id], spans[n]
		var known *runs.Run
		if e.purpose == toLabel {
			known = e.endings
		}
		if err := w.read(e.layer, known, part.span); err != nil {
			return err
		}
		if err := w.expand(e, part); err != nil || e.purpose == toLabel {
			return err
		}
		if e.purpose == toCheck {
			part.members = e.store.NewColumn(int64(len(w.codes)))
			return part.members.SetPages(0, w.codes)
		}
		return e.endings.SetPages(part.from, w.codes)
	})
}

func (m layerMoves) all() (spans []*spanMoves) {
	for i := range m {
		spans = append(spans, &m[i])
	}
	return spans
}

func (e *expansion) learn(boards adapter.Array) {
	e.learning.Lock()
	defer e.learning.Unlock()
	if e.learner == nil {
		e.learner = e.layout.Widen()
	}
	e.learner.See(boards)
}

// excuse drops an error of the spare store.
func (e *expansion) excuse(err error) error {
	if _, isOfDisk := errors.AsType[runs.DiskError](err); isOfDisk && e.moveStore == e.spare {
		e.isLost.Store(true)
		return nil
	}
	return err
}

// join makes one run of all the successors, and ranks them in that if the moves are wanted.
func (e *expansion) join(m layerMoves) (*runs.Run, error) {
	store := e.moveStore
	if e.isLost.Load() {
		store = nil
	}
	reached, ranks, err := e.sorter.Join(m.successors(), e.layout.Words, store)
	if reached == nil {
		return nil, err
	}
	m.setRanks(ranks)
	return reached, e.excuse(err)
}

// keptMoves gives what the forward pass has kept of a layer, if anything. That is gone after its last reading.
func (s *solver) keptMoves(l *layer) layerMoves {
	moves := l.moves
	for i := range moves {
		moves[i].isKept = s.keepsMoves
	}
	if !s.keepsMoves {
		l.moves = nil
	}
	return moves
}

// movesAgain asks the game again for the moves of a layer, and gives all that they reach. The caller frees that.
func (s *solver) movesAgain(l *layer, layout *packing.Layout) (_ layerMoves, reached *runs.Run, err error) {
	e := &expansion{solver: s, layer: l, layout: layout, purpose: toLabel, endings: l.endings, moveStore: s.store}
	m := s.newMoves(l)
	if err := e.expand(m.all()); err != nil {
		return nil, nil, err
	}
	if e.learner != nil {
		return nil, nil, errVaries
	}
	reached, err = e.join(m)
	return m, reached, err
}

// eachBatch reads the moves of a span into w.moveList, a batch at a time. Visit is given the places of their islands.
func (w *worker) eachBatch(m *spanMoves, visit func(places []int32) error) error {
	open := w.open
	for _, b := range m.batches {
		if err := w.moveList.read(&w.Reader, b); err != nil {
			return err
		}
		if !m.isKept {
			b.free()
		}
		if err := cmp.Or(visit(open[:len(w.sizes)]), w.team.Check()); err != nil {
			return err
		}
		open = open[len(w.sizes):]
	}
	return nil
}
