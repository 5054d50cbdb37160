package layered

// This file counts the positions that the islands stand for.
//
// If the images of every root are roots too, then so it is with all that they reach, and the count is
// the sum of the sizes of the classes. Otherwise that sum has positions that only the images of the
// roots reach. To leave those out takes a whole forward pass with nothing folded, so only a small game gets it.

import "github.com/crab/crab/internal/gamekit/adapter"

// maxExact is the most positions that are counted exactly whatever the roots.
const maxExact = 2 * largeIslands

// countPositions reports whether the count has what only the images of the roots reach.
func (s *solver) countPositions() (positions int64, withImages bool, err error) {
	if s.folds.Folds == (adapter.Folds{}) {
		return s.islands, false, nil
	}
	twins := int64(1)
	if s.folds.Colours {
		twins = 2
	}
	for _, l := range s.layers {
		positions += twins * l.Images
	}

	job := *s.job
	job.Symmetry, job.FoldColours, job.Archive = false, false, nil
	unfolded := newSolver(&job)
	unfolded.isSpareFull = true // it labels nothing
	defer unfolded.store.Close()
	if err := unfolded.findRoots(); err != nil || unfolded.islands == twins*s.layers[0].Images {
		return positions, false, err
	}
	if positions > maxExact {
		return positions, true, nil
	}
	err = unfolded.explore("counting positions")
	return unfolded.islands, false, err
}
