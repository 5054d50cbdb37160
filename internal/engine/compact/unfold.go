package compact

import (
	"iter"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// unfold counts the positions that a solve without symmetry would have found.
func (t *Table[B]) unfold(roots iter.Seq[adapter.Position]) (positions int64, err error) {
	stepper := adapter.NewStepper(t.game)
	defer stepper.Catch(&err)
	t.Meter.Stage("counting positions", int64(t.Len()))
	var images []B
	mostImages := 0
	for island := range t.Len() {
		if err := t.Meter.Tick(int64(island)); err != nil {
			return 0, err
		}
		images = append(images[:0], stepper.Images(t.Position(island))...)
		mostImages = max(mostImages, len(images))
		positions += int64(len(adapter.Distinct(images)))
	}

	w := &imageWalk[B]{t: t, stepper: stepper, stride: int64(mostImages)}
	if err := t.Memory.Reserve(w.stride * int64(t.Len()) / 8); err != nil {
		return 0, err
	}
	w.seen = make([]uint64, w.stride*int64(t.Len())/64+1)
	for root := range roots {
		w.visit(adapter.Unbox[B](root))
	}
	if w.rootsAreSymmetric() {
		return positions, nil // then whatever they reach is, too
	}
	return w.count()
}

// imageWalk visits unfolded positions, with one bit for each image of a class.
type imageWalk[B comparable] struct {
	t       *Table[B]
	stepper *adapter.Stepper[B]
	stride  int64
	seen    []uint64
	pending []games.Position[B]
}

func (w *imageWalk[B]) bit(p games.Position[B]) (word *uint64, mask uint64) {
	island, found := w.t.islandOf(w.stepper, p)
	image := -1
	if found {
		image = slices.Index(w.stepper.Images(w.t.Position(island)), p.Board)
	}
	if image < 0 {
		panic(&adapter.Fault{Method: "Images", Problem: "does not give symmetries of the rules; gametest.Check finds the position at fault"})
	}
	at := int64(island)*w.stride + int64(image)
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
	w.t.Meter.Stage("counting positions", 0)
	var next []games.Position[B]
	for ; len(w.pending) > 0 && err == nil; positions++ {
		last := len(w.pending) - 1
		_, next = w.stepper.Expand(w.pending[last], next[:0])
		w.pending = w.pending[:last]
		for _, p := range next {
			w.visit(p)
		}
		err = w.t.Meter.Tick(positions)
	}
	return positions, err
}
