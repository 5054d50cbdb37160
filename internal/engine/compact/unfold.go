package compact

// This file gives a solve with symmetry the count of the positions that one without would have found.
//
// If the images of every root are roots too, then so it is with all that they reach, and the count is the sum
// of the sizes of the classes. Otherwise only a search without symmetry can tell. That then comes first, and
// its islands are folded afterwards, so that the game is asked for no moves twice, and seldom for images.

import (
	"cmp"
	"errors"
	"iter"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// exploreClasses is explore with symmetry, and sets the number of positions.
func (t *Table[B]) exploreClasses(roots iter.Seq[adapter.Position]) (err error) {
	stepper := t.stepper.Fork()
	defer stepper.Catch(&err)
	plain := &Table[B]{graph: t.graph, seed: t.seed, stepper: t.stepper, forecastDue: t.forecastDue}
	if err = plain.addRoots(roots); err == nil && plain.isSymmetric(stepper) {
		if err := t.explore(roots); err != nil {
			return err
		}
		return t.sumClassSizes(stepper)
	}
	if err == nil {
		err = plain.explore(roots)
	}
	t.positions, t.refused = int64(plain.Len()), plain.refused
	if _, isOutgrown := errors.AsType[engine.Outgrown](err); isOutgrown {
		return engine.Outgrown{} // what it has found is not folded
	}
	if err != nil {
		return plain.explain(err)
	}
	return t.fold(stepper, plain)
}

// isSymmetric reports whether the images of every island are islands.
func (t *Table[B]) isSymmetric(stepper *adapter.Stepper[B]) bool {
	for island := range t.Len() {
		p := t.position(island)
		for _, p.Board = range stepper.Images(p) {
			if _, found := t.islandOf(nil, p); !found {
				return false
			}
		}
	}
	return true
}

func (t *Table[B]) sumClassSizes(stepper *adapter.Stepper[B]) error {
	t.Meter.Stage("counting positions", int64(t.Len()))
	var images []B
	for island := range t.Len() {
		if err := t.Meter.Tick(int64(island)); err != nil {
			return err
		}
		images = append(images[:0], stepper.Images(t.position(island))...)
		t.positions += int64(len(adapter.Distinct(images)))
	}
	return nil
}

// fold takes the first island of each class. Those come in the order in which a search with symmetry finds them.
func (t *Table[B]) fold(stepper *adapter.Stepper[B], plain *Table[B]) error {
	t.Meter.Stage("folding symmetry", int64(plain.Len()))
	hashes, err := t.hashClasses(plain)
	if err != nil {
		return err
	}
	classes := hashes // each takes the place of its hash
	var firsts []uint32
	for island := range plain.Len() {
		if need := int64(t.Len()) + 1; !t.slots.Holds(need) {
			err = t.grow(need)
		}
		if err = cmp.Or(err, t.Meter.Tick(int64(island))); err != nil {
			return err
		}
		p := plain.position(island)
		classes[island] = t.intern(stepper, &p, hashes[island], t.newProbe(hashes[island]))
		if int(t.Len()) > len(firsts) {
			firsts = append(firsts, island)
		}
	}
	var targets []uint32
	for class, island := range firsts {
		if depth := len(t.layers); depth < len(plain.layers) && island >= plain.layers[depth] {
			t.layers = append(t.layers, uint32(class))
		}
		*t.cells.At(uint32(class)) = plain.Cell(island)
		targets = plain.bridges.appendOf(targets[:0], island)
		for i, target := range targets {
			targets[i] = classes[target]
		}
		t.bridges.add(uint32(class), targets)
	}
	return t.Meter.Err()
}

// hashClasses is the hash of each island's class.
func (t *Table[B]) hashClasses(plain *Table[B]) ([]uint32, error) {
	if err := t.Memory.Reserve(8 * int64(plain.Len())); err != nil {
		return nil, err
	}
	hashes := make([]uint32, plain.Len())
	team := bulk.Team{Size: t.Workers, Poll: func() error { return t.Meter.Update(0) }}
	return hashes, team.Do((len(hashes)+batchIslands-1)/batchIslands, func(_, n int) (err error) {
		stepper := t.stepper.Fork()
		defer stepper.Catch(&err)
		for island := n * batchIslands; island < min((n+1)*batchIslands, len(hashes)); island++ {
			p := plain.position(uint32(island))
			hashes[island] = withMover(t.boardHash(stepper, p), p.Mover)
		}
		return nil
	})
}
