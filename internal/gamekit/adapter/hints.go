package adapter

import (
	"slices"
	"sort"

	"github.com/crab/crab/games"
)

// maxInserted is the longest list that is sorted by insertion, which takes quadratic time.
const maxInserted = 256

func bindHint[B comparable](g *Game, optional *Optional[B]) {
	if hinter := optional.Hinter; hinter != nil {
		g.hint = func(from, to Position) int { return hinter.Hint(from.Board.(B), from.Mover, to.Board.(B)) }
	}
}

// Hint is the game's guess at how good a move is, or 0 if it makes none.
func (g *Game) Hint(from, to Position) int {
	if g.hint == nil {
		return 0
	}
	defer guard("Hint")
	return g.hint(from, to)
}

// SortByHint puts the successors of p in the order of the game's hints, if it
// has any. Equal hints keep their order.
func (s *Stepper[B]) SortByHint(p games.Position[B], next []games.Position[B]) {
	if s.hinter == nil {
		return
	}
	s.at, s.method = p, "Hint"
	s.hints = slices.Grow(s.hints[:0], len(next))[:len(next)]
	if len(next) > maxInserted {
		s.sortManyByHint(p, next)
		return
	}
	for i, move := range next {
		hint := s.hinter.Hint(p.Board, p.Mover, move.Board)
		for ; i > 0 && s.hints[i-1] < hint; i-- {
			s.hints[i], next[i] = s.hints[i-1], next[i-1]
		}
		s.hints[i], next[i] = hint, move
	}
	s.method = ""
}

func (s *Stepper[B]) sortManyByHint(p games.Position[B], next []games.Position[B]) {
	for i, move := range next {
		s.hints[i] = s.hinter.Hint(p.Board, p.Mover, move.Board)
	}
	s.method = ""
	sort.Stable(byHint{s.hints, func(i, j int) { next[i], next[j] = next[j], next[i] }})
}

// byHint has no type parameter, so that a notebook cell need not compile a sort.
type byHint struct {
	hints     []int
	swapMoves func(i, j int)
}

func (h byHint) Len() int           { return len(h.hints) }
func (h byHint) Less(i, j int) bool { return h.hints[i] > h.hints[j] }

func (h byHint) Swap(i, j int) {
	h.hints[i], h.hints[j] = h.hints[j], h.hints[i]
	h.swapMoves(i, j)
}
