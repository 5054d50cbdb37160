package layered

// This file is the forward pass: a breadth-first search, layer by layer.
//
// The successors of a layer are sorted, and those that are known already are dropped. What is left
// is the next layer. If some do not fit the layout, that is widened once the whole layer has shown
// how far, and their spans are done again. So the layouts do not depend on the workers.

import (
	"cmp"
	"runtime"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// explore finds the layers that are not there yet.
func (s *solver) explore(stage string) error {
	s.stage(stage, 0)
	if len(s.layers) == 0 {
		if err := s.findRoots(); err != nil {
			return err
		}
	}
	for !s.isExplored {
		s.done.Store(s.islands)
		var err error
		found, depth := s.job.Found, len(s.layers)-1
		if found != nil && depth+1 < len(found.Layers) {
			err = s.adoptLayer(found.Layers[depth], found.Layers[depth+1])
		} else {
			s.dropFound()
			err = s.expandLayer()
		}
		if err = cmp.Or(err, s.checkRoom()); err != nil {
			return err
		}
	}
	return nil
}

// dropFound gives the store the memory that a trial has held.
func (s *solver) dropFound() {
	if s.job.Found == nil {
		return
	}
	runtime.GC()
	before := s.job.Memory.Left()
	s.job.Found.Layers, s.job.Found = nil, nil
	runtime.GC()
	s.store.Grow(storeShare(max(s.job.Memory.Left()-before, 0)))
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
	e := &expansion{solver: s, layer: l, layout: s.layout, endings: s.store.NewColumn(l.keys.Len)}
	if !s.isSpareFull {
		e.moveStore = s.spare
	}
	moves, _, err := e.expandAll()
	if err != nil {
		return err
	}
	next, reached, err := e.nextLayer(moves)
	if err != nil {
		return err
	}
	t := moves.tally()
	t.LeadsBack = reached.Len > next.Len
	if err := e.keep(moves, reached, t.LeadsBack); err != nil {
		return err
	}
	return s.endLayer(e.endings, t, next)
}

// expandAll lists the moves of the whole layer. If the layout had to be widened, it gives the learner that did it.
func (e *expansion) expandAll() (layerMoves, *packing.Learner, error) {
	moves := e.newMoves(e.layer)
	err := e.expand(moves.all())
	learner := e.learner
	if err == nil && learner != nil {
		err = e.expandMisfits(moves)
	}
	return moves, learner, err
}

// nextLayer also gives all that the moves reach. That is the same run unless some of it is known already.
func (e *expansion) nextLayer(moves layerMoves) (next, reached *runs.Run, err error) {
	if reached, err = e.join(moves); err != nil {
		return nil, nil, err
	}
	known, err := e.knownRuns()
	if err != nil {
		return nil, nil, err
	}
	next, err = e.sorter.Without(reached, known)
	return next, reached, err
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

// keep holds on to the moves of a layer if it can, so that the game need not be asked for them again.
func (e *expansion) keep(moves layerMoves, reached *runs.Run, leadsBack bool) (err error) {
	if leadsBack {
		if e.moveStore != nil && !e.isLost.Load() {
			var moved *runs.Run
			moved, err = e.spare.Copy(reached, e.team.Check)
			e.layer.reached, e.layer.reachedLayout, err = moved, e.layout, e.excuse(err)
		}
		reached.Free()
	}
	if e.moveStore == nil || e.isLost.Load() {
		e.isSpareFull = true
		moves.free()
		return err
	}
	e.layer.moves = moves
	return err
}
