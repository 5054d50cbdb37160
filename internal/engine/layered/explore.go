package layered

// This file is the forward pass: a breadth-first search, layer by layer.
//
// The successors of a layer are sorted, and those that are known already are dropped. What is left
// is the next layer. If some do not fit the layout, that is widened once the whole layer has shown
// how far, and their spans are done again. So the layouts do not depend on the workers.

import (
	"runtime"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// explore finds the layers that are not there yet.
func (s *solver) explore(stage string) error {
	s.stage(stage, 0)
	found := s.job.Found
	s.job.Found = nil                    // so that its memory is free once it is used
	if found == nil || s.folds.Colours { // a trial does not fold those
		found = new(engine.Found)
	}
	if len(s.layers) == 0 {
		if err := s.findRoots(); err != nil {
			return err
		}
	}
	for !s.isExplored {
		s.done.Store(s.islands)
		depth := len(s.layers) - 1
		var err error
		if depth+1 < len(found.Layers) {
			err = s.adoptLayer(found.Layers[depth], found.Layers[depth+1])
		} else {
			if len(found.Layers) > 0 {
				found.Layers = nil
				runtime.GC()
			}
			err = s.expandLayer()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) findRoots() (err error) {
	if s.layout, err = s.learnLayout(); err != nil {
		return err
	}
	keys, err := s.sortPositions(engine.Roots(s.game, s.job.Start))
	if err != nil {
		return err
	}
	if keys.Len == 0 {
		return errNoStart
	}
	return s.saveLayer(keys)
}

// saveLayer adds and saves the next layer. An empty one ends the pass.
func (s *solver) saveLayer(keys *runs.Run) error {
	n := note{Keys: keys.Len, Weights: keys.Weights}
	if len(s.layers) == 0 || s.layers[len(s.layers)-1].layout != s.layout {
		n.Layout = s.layout.Bytes()
	}
	s.addLayer(keys)
	return s.save(keys, n)
}

// endLayer saves what is known of the last layer once it is expanded, and the next.
func (s *solver) endLayer(endings *runs.Run, t tally, next *runs.Run) error {
	s.setEndings(s.layers[len(s.layers)-1], endings, t)
	if err := s.save(endings, note{tally: t}); err != nil {
		return err
	}
	return s.saveLayer(next)
}

func (s *solver) expandLayer() error {
	l := s.layers[len(s.layers)-1]
	e := &expansion{solver: s, layer: l, layout: s.layout, isFirst: true, endings: s.store.NewColumn(l.keys.Len)}
	if !s.leadsBack && !s.isSpareFull {
		e.moveStore = s.spare
	}
	moves := s.newMoves(l)
	if err := e.expand(moves.all()); err != nil {
		return err
	}
	if e.learner != nil {
		if err := e.expandMisfits(moves); err != nil {
			return err
		}
	}
	known, err := s.knownRuns()
	if err != nil {
		return err
	}
	s.sorter.Begin(s.layout.Words)
	for _, b := range moves.batches() {
		s.sorter.Include(b.successors, e.moveStore != nil)
	}
	next, leftOut, err := s.sorter.Finish(known...)
	if err != nil {
		return err
	}
	t := tally{LeadsBack: leftOut}
	for _, part := range moves {
		t.Bridges += part.Bridges
		t.Images += part.Images
	}
	if e.moveStore != nil {
		if err := e.keep(moves, next, leftOut); err != nil {
			return err
		}
	}
	return s.endLayer(e.endings, t, next)
}

// expandMisfits widens the layout, and does again the spans that did not fit the old one.
func (e *expansion) expandMisfits(moves layerMoves) error {
	var again []*spanMoves
	for i := range moves {
		if part := &moves[i]; part.hasMisfit {
			moves[i : i+1].free()
			*part = spanMoves{span: part.span}
			again = append(again, part)
		}
	}
	if err := e.widen(e.learner.Layout(), moves.batches()); err != nil {
		return err
	}
	e.layout, e.learner = e.solver.layout, nil
	if err := e.expand(again); err != nil || e.learner == nil {
		return err
	}
	return errVaries
}

// keep holds on to the moves of a layer for the sweep, which need not ask the game again then.
func (e *expansion) keep(moves layerMoves, next *runs.Run, leadsBack bool) (err error) {
	if !leadsBack && !e.isLost.Load() {
		err = e.rank(moves, next)
	}
	if !leadsBack && !e.isLost.Load() {
		e.layer.moves = moves
		return err
	}
	moves.free()
	e.isSpareFull = true
	return err
}
