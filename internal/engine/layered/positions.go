package layered

// This file takes in positions that come one by one: those of random play, from which the first
// layout is learnt; the roots; and the layers that a trial has found.

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// learnLayout plays seeded games until they show no new values. To widen a layout later costs much more.
func (s *solver) learnLayout() (layout *packing.Layout, err error) {
	const (
		patience = 40 // games
		maxPlies = 300
		maxMoves = 200_000
	)
	roots := someRoots(s.job)
	if len(roots) == 0 {
		return nil, errNoStart
	}
	w := s.workers[0]
	learner := packing.NewLearner(adapter.BoardType(s.game), s.folds.markBits())
	random := rand.New(rand.NewPCG(1, 2))
	seen := slices.Clone(roots)
	for idle, moves := 0, 0; idle < patience && moves < maxMoves; idle++ {
		next := roots
		for ply := 0; ply < maxPlies && len(next) > 0 && moves < maxMoves && s.job.Meter.Err() == nil; ply++ {
			_, next = expandInOrder(s.game, next[random.IntN(len(next))])
			seen = append(seen, next...)
			moves += len(next)
		}
		if err := cmp.Or(w.askForms(seen...), s.poll()); err != nil {
			return nil, err
		}
		if s.folds.Images && len(seen) > 0 {
			s.folds.usualImages = max(s.folds.usualImages, len(s.game.Images(seen[len(seen)/2])))
		}
		seen = seen[:0]
		learner.See(w.forms)
		if wider := learner.Layout(); layout == nil || !bytes.Equal(wider.Bytes(), layout.Bytes()) {
			layout, idle = wider, 0
		}
	}
	return layout, nil
}

// expandInOrder lists the same successors in the same order, even for a game that ranges over a map.
func expandInOrder(game *adapter.Game, p adapter.Position) (games.Result, []adapter.Position) {
	result, next := game.Expand(p)
	byName := make(map[string]adapter.Position, len(next))
	for _, to := range next {
		byName[string(appendPosition(game, nil, to))] = to
	}
	next = next[:0]
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		next = append(next, byName[name])
	}
	return result, next
}

func appendPosition(game *adapter.Game, buf []byte, p adapter.Position) []byte {
	return append(game.AppendBoard(buf, p.Board), byte(p.Mover))
}

var errNoStart = errors.New("the game has no start")

// eachKeys visits the keys of positions, some at a time. Those of a part that does not fit mean nothing.
func (s *solver) eachKeys(positions iter.Seq[adapter.Position], layout *packing.Layout,
	visit func(w *worker, keys []uint64, fit bool) error,
) error {
	w := s.workers[0]
	var part []adapter.Position
	flush := func() error {
		if err := w.askForms(part...); err != nil {
			return err
		}
		part = part[:0]
		var fit bool
		w.keys, fit = w.appendClassKeys(w.keys[:0], layout)
		return cmp.Or(visit(w, w.keys, fit), s.poll())
	}
	for p := range positions {
		if part = append(part, p); len(part) == runs.PageKeys {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// sortPositions makes a run of positions, and widens the layout if it must.
func (s *solver) sortPositions(positions iter.Seq[adapter.Position]) (*runs.Run, error) {
	keys, learner, err := s.sortFitting(positions)
	if err != nil || learner == nil {
		return keys, err
	}
	keys.Free()
	if err := s.widen(learner.Layout(), nil); err != nil {
		return nil, err
	}
	if keys, learner, err = s.sortFitting(positions); learner != nil {
		return nil, &adapter.Fault{Method: "Starts", Problem: adapter.VariesProblem}
	}
	return keys, err
}

// sortFitting makes a learner only if some positions do not fit.
func (s *solver) sortFitting(positions iter.Seq[adapter.Position]) (_ *runs.Run, learner *packing.Learner, _ error) {
	s.sorter.Begin(s.layout.Words)
	err := s.eachKeys(positions, s.layout, func(w *worker, keys []uint64, fit bool) error {
		if fit {
			return s.sorter.Add(w.id, keys...)
		}
		if learner == nil {
			learner = s.layout.Widen()
		}
		learner.See(w.forms)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	keys, err := s.sorter.Finish()
	return keys, learner, err
}

// adoptLayer is expandLayer for one that a trial has expanded already.
func (s *solver) adoptLayer(found, next engine.FoundLayer) error {
	l := s.layers[len(s.layers)-1]
	t := tally{Bridges: found.Bridges, LeadsBack: found.LeadsBack}
	codes := make([]uint64, l.keys.Len)
	var pending []code
	positions := func(yield func(adapter.Position) bool) {
		for p, result := range found.Islands {
			if pending = append(pending, endings[p.Mover][result]); !yield(p) {
				return
			}
		}
	}
	err := s.eachKeys(positions, l.layout, func(w *worker, keys []uint64, fit bool) error {
		for i, c := range pending {
			if c == 0 {
				continue
			}
			rank, isThere, err := w.Rank(l.keys, keys[i*l.keys.Words:][:l.keys.Words])
			if err != nil || !fit || !isThere {
				return cmp.Or[error](err, &adapter.Fault{Method: "Images", Problem: adapter.VariesProblem})
			}
			codes[rank] = uint64(c)
		}
		pending = pending[:0]
		w.unpack(l.layout, keys)
		images, err := w.askImageCount(0, keys, l.keys.Words)
		t.Images += images
		return err
	})
	column := s.store.NewColumn(l.keys.Len)
	if err = cmp.Or(err, column.SetPages(0, codes)); err != nil {
		return err
	}
	keys, err := s.sortPositions(withoutResults(next.Islands))
	if err != nil {
		return err
	}
	return s.endLayer(column, t, keys)
}

func withoutResults(islands iter.Seq2[adapter.Position, games.Result]) iter.Seq[adapter.Position] {
	return func(yield func(adapter.Position) bool) {
		islands(func(p adapter.Position, _ games.Result) bool { return yield(p) })
	}
}
