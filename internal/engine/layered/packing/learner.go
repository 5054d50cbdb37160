package packing

import (
	"reflect"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// Learner makes a layout for the boards that it is shown, in whatever order they come.
type Learner struct {
	// old is the layout to widen. A first layout has one with no fields.
	old  *Layout
	sets [][]valueSet
	// hasSeen is set once any board is allowed for.
	hasSeen bool
}

func emptyLayout(boardType reflect.Type, freeBits uint) *Layout {
	scalars := appendScalars(nil, boardType, 0)
	return &Layout{freeBits: freeBits, boardType: boardType, scalars: scalars, fields: make([][]field, len(scalars))}
}

// NewLearner is for a type of numbers, booleans, strings, and arrays and structs of them.
// Its layouts leave the lowest bits of a key free.
func NewLearner(boardType reflect.Type, freeBits uint) *Learner {
	l := emptyLayout(boardType, freeBits).Widen()
	l.hasSeen = false
	return l
}

// Widen makes a learner whose layout holds all that this one does.
func (l *Layout) Widen() *Learner {
	learner := &Learner{old: l, sets: make([][]valueSet, len(l.fields)), hasSeen: true}
	for i, fields := range l.fields {
		for _, f := range fields {
			learner.sets[i] = append(learner.sets[i], f.values())
		}
	}
	return learner
}

// See notes the values of some boards.
func (l *Learner) See(boards adapter.Array) {
	var scratch [tileBoards]uint64
	for t := range l.old.tiles(boards) {
		values := scratch[:t.to-t.from]
		for i, s := range l.old.scalars {
			for range s.places(t.of(s), len(values)) - len(l.sets[i]) {
				var set valueSet
				if l.hasSeen {
					set.add(0) // the strings so far end before this place
				}
				l.sets[i] = append(l.sets[i], set)
			}
			for place := range l.sets[i] {
				s.read(t.of(s), place, values)
				for _, value := range values {
					l.sets[i][place].add(value)
				}
			}
		}
		l.hasSeen = true
	}
}

// Seen is what a learner has seen, for one in another process: for each field of each scalar, its values or
// their bounds.
type Seen [][]seenValues

type seenValues struct {
	Values []uint64
	IsMany bool
}

// Seen is for a learner that widens a layout.
func (l *Learner) Seen() Seen {
	seen := make(Seen, len(l.sets))
	for i, sets := range l.sets {
		for _, set := range sets {
			values := seenValues{Values: set.few, IsMany: set.isMany}
			if set.isMany {
				values.Values = []uint64{set.low, set.high}
			}
			seen[i] = append(seen[i], values)
		}
	}
	return seen
}

// Add takes in what another learner has seen, which widens the same layout.
func (l *Learner) Add(seen Seen) {
	for i, fields := range seen {
		for place, values := range fields {
			if place == len(l.sets[i]) {
				l.sets[i] = append(l.sets[i], valueSet{})
			}
			set := &l.sets[i][place]
			for _, value := range values.Values {
				set.add(value)
			}
			set.isMany = set.isMany || values.IsMany
		}
	}
}

// Layout holds every board that was seen. There must have been one.
func (l *Learner) Layout() *Layout {
	layout := *l.old
	layout.fields = make([][]field, len(l.sets))
	for i, sets := range l.sets {
		for place, set := range sets {
			old := l.old.fields[i]
			isFalling := place < len(old) && set.low < old[place].base
			layout.fields[i] = append(layout.fields[i], set.field(isFalling))
		}
	}
	return layout.place()
}
