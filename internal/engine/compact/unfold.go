package compact

// This file counts the positions that a solve without symmetry would have found.
//
// If the images of every root are roots too, then so it is with all that they reach, and the
// count is the sum of the sizes of the classes. Otherwise the game is walked once more, unfolded,
// with one bit for each image of a class. That costs a call of Moves for each position.

import (
	"iter"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

func (t *Table[B]) unfold(roots iter.Seq[adapter.Position]) (positions int64, err error) {
	w := &imageWalk[B]{table: t, stepper: t.stepper.Fork()}
	defer w.stepper.Catch(&err)
	t.Meter.Stage("counting positions", int64(t.Len()))
	var images []B
	for island := range t.Len() {
		if err := t.Meter.Tick(int64(island)); err != nil {
			return 0, err
		}
		images = append(images[:0], w.stepper.Images(t.position(island))...)
		w.maxImages = max(w.maxImages, int64(len(images)))
		positions += int64(len(adapter.Distinct(images)))
	}

	bits := w.maxImages * int64(t.Len())
	if err := t.Memory.Reserve(bits / 8); err != nil {
		return 0, err
	}
	w.seen = make([]uint64, bits/64+1)
	for root := range roots {
		w.visit(adapter.Unbox[B](root))
	}
	if w.rootsAreSymmetric() {
		return positions, nil
	}
	return w.count()
}

// imageWalk visits unfolded positions.
type imageWalk[B comparable] struct {
	table   *Table[B]
	stepper *adapter.Stepper[B]
	// seen has maxImages bits for each island.
	seen      []uint64
	maxImages int64
	pending   []games.Position[B]
}

// bit finds the place of a position in seen.
func (w *imageWalk[B]) bit(p games.Position[B]) (word *uint64, mask uint64) {
	island, found := w.table.islandOf(w.stepper, p)
	image := -1
	if found {
		image = slices.Index(w.stepper.Images(w.table.position(island)), p.Board)
	}
	if image < 0 {
		const problem = "does not give symmetries of the rules; gametest.Check finds the position at fault"
		panic(&adapter.Fault{Method: "Images", Problem: problem})
	}
	at := int64(island)*w.maxImages + int64(image)
	return &w.seen[at/64], 1 << (at % 64)
}

func (w *imageWalk[B]) visit(p games.Position[B]) {
	if word, mask := w.bit(p); *word&mask == 0 {
		*word |= mask
		w.pending = append(w.pending, p)
	}
}

func (w *imageWalk[B]) rootsAreSymmetric() bool {
	for _, root := range w.pending {
		for _, image := range slices.Clone(w.stepper.Images(root)) {
			if word, mask := w.bit(games.Position[B]{Board: image, Mover: root.Mover}); *word&mask == 0 {
				return false
			}
		}
	}
	return true
}

func (w *imageWalk[B]) count() (positions int64, err error) {
	w.table.Meter.Stage("counting positions", 0)
	var next []games.Position[B]
	for ; len(w.pending) > 0 && err == nil; positions++ {
		last := len(w.pending) - 1
		_, next = w.stepper.Expand(w.pending[last], next[:0])
		w.pending = w.pending[:last]
		for _, p := range next {
			w.visit(p)
		}
		err = w.table.Meter.Tick(positions)
	}
	return positions, err
}
