package board

import (
	"math/cmplx"
	"slices"

	"github.com/crab/crab/internal/gamekit/grid"
)

// A symmetry is found in the picture: it turns or reflects the points about their centre, and
// must take every place to a place, and neighbours to neighbours. Points are complex numbers here.

// Symmetry is a way in which a game's rules may be symmetric.
type Symmetry uint8

// The symmetries.
const (
	// Mirror swaps left and right.
	Mirror Symmetry = iota
	// Flip swaps top and bottom.
	Flip
	// HalfTurn turns the board upside down.
	HalfTurn
	// Turns is every turn that the shape has.
	Turns
	// All is every turn and reflection that the shape has.
	All
)

// permutation gives, by the number of each place, that of its image.
type permutation []int

// Symmetric is the shape for a game whose rules have these symmetries, and so all that follow from them.
// It is the game's claim; crab checks it in a solve with symmetry.
func (s Shape) Symmetric(symmetries ...Symmetry) *Shape {
	var generators []permutation
	for _, symmetry := range symmetries {
		generators = append(generators, s.permutationsOf(symmetry)...)
	}
	found := []permutation{s.permute(1, false)}
	for i := 0; i < len(found); i++ {
		for _, generator := range generators {
			both := make(permutation, len(generator))
			for place, image := range found[i] {
				both[place] = generator[image]
			}
			if !slices.ContainsFunc(found, func(p permutation) bool { return slices.Equal(p, both) }) {
				found = append(found, both)
			}
		}
	}
	s.symmetries = []grid.Symmetry{}
	for _, p := range found[1:] {
		s.symmetries = append(s.symmetries, grid.Permutation(p))
	}
	return &s
}

func (s *Shape) permutationsOf(symmetry Symmetry) []permutation {
	var p permutation
	switch symmetry {
	case Mirror:
		p = s.permute(-1, true)
	case Flip:
		p = s.permute(1, true)
	case HalfTurn:
		p = s.permute(-1, false)
	default:
		return s.search(symmetry == All)
	}
	if p == nil {
		refuse("this shape has no symmetry %s", [...]string{"Mirror", "Flip", "HalfTurn"}[symmetry])
	}
	return []permutation{p}
}

// search tries to take the outermost place to each of the others.
func (s *Shape) search(withReflections bool) (found []permutation) {
	points := s.centred()
	var outermost complex128
	for place := range s.all.Each() {
		if at := points[place.index()]; cmplx.Abs(at) > cmplx.Abs(outermost) {
			outermost = at
		}
	}
	for place := range s.all.Each() {
		angle := cmplx.Phase(points[place.index()])
		found = append(found, s.permute(cmplx.Rect(1, angle-cmplx.Phase(outermost)), false))
		if withReflections {
			found = append(found, s.permute(cmplx.Rect(1, angle+cmplx.Phase(outermost)), true))
		}
	}
	return slices.DeleteFunc(found, func(p permutation) bool { return p == nil })
}

func (s *Shape) centred() []complex128 {
	var sum complex128
	points := make([]complex128, len(s.points))
	for place := range s.all.Each() {
		at := s.points[place.index()]
		points[place.index()] = complex(at.X, at.Y)
		sum += points[place.index()]
	}
	for i := range points {
		points[i] -= sum / complex(float64(s.all.Count()), 0)
	}
	return points
}

// permute swaps top and bottom if it reflects, and then turns. It is nil if that is no symmetry of the shape.
func (s *Shape) permute(turn complex128, reflects bool) permutation {
	const tolerance = 0.2 // places are at least 1 apart, and may have been typed with few digits
	points := s.centred()
	p := make(permutation, len(points))
	for i, at := range points {
		p[i] = i
		if s.all>>i&1 == 0 {
			continue
		}
		if reflects {
			at = cmplx.Conj(at)
		}
		p[i] = -1
		for place := range s.all.Each() {
			if cmplx.Abs(points[place.index()]-at*turn) < tolerance {
				p[i] = place.index()
			}
		}
		if p[i] < 0 {
			return nil
		}
	}
	for place := range s.all.Each() {
		if p.of(s.Neighbours(place)) != s.Neighbours(p.of(place)) {
			return nil
		}
	}
	return p
}

func (p permutation) of(set Set) (image Set) {
	for place := range set.Each() {
		image |= 1 << p[place.index()]
	}
	return image
}

// Images implements [games.Symmetric].
func (s *Shape) Images(p Pieces, buf []Pieces) []Pieces {
	buf = append(buf, p)
	for _, symmetry := range s.symmetries {
		var neutral Set
		if p[Neutral] != 0 {
			neutral = Set(symmetry.Of(uint64(p[Neutral])))
		}
		buf = append(buf, Pieces{Set(symmetry.Of(uint64(p[0]))), Set(symmetry.Of(uint64(p[1]))), neutral})
	}
	return buf
}
