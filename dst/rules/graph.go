// Package rules is the Backward Algorithm: it derives rules of play for a game
// of lines, as patterns on abstract graphs, and then tests them.
//
// [Derive] makes the rules, and a [Player] follows them. [Check] plays any
// [Strategy] of any game against every opponent, and marks it with the DST.
// [Examine] does all of that, and can repair a list that loses.
package rules

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/crab/crab/internal/gamekit/combin"
)

// Graph is an abstract graph of lines, cells and two signs. A set of cells has
// one bit for each, and which bit is of no account. A real board is a Graph too.
type Graph struct {
	// Cells holds every cell. Each of Lines and Signs holds the cells that it is joined to.
	Cells uint64
	Lines []uint64
	// Signs is the attacker's, then the defender's.
	Signs [2]uint64
}

// Empty is the cells that have no sign.
func (g Graph) Empty() uint64 { return g.Cells &^ (g.Signs[0] | g.Signs[1]) }

func size(set uint64) int { return bits.OnesCount64(set) }

func union(lines []uint64) (cells uint64) {
	for _, line := range lines {
		cells |= line
	}
	return cells
}

// part is the graph of some of g's lines.
func (g Graph) part(lines ...uint64) Graph {
	cells := union(lines)
	return Graph{cells, slices.Clone(lines), [2]uint64{g.Signs[0] & cells, g.Signs[1] & cells}}
}

// loose is the cells that are on no line.
func (g Graph) loose() uint64 { return g.Cells &^ union(g.Lines) }

// with joins a cell to a sign.
func (g Graph) with(cell uint64, sign Role) Graph {
	g.Signs[sign] |= cell
	return g
}

// alongside is the cells that lie on just the same lines as this one.
func (g Graph) alongside(cell uint64) uint64 { return g.Cells & image(cell, g.Lines, g.Lines) }

// twins splits the cells into sets within which none can be told from another.
func (g Graph) twins() (sets []uint64) {
	for _, left := range []uint64{g.Signs[0], g.Signs[1], g.Empty()} {
		for left != 0 {
			set := left & g.alongside(left&-left)
			sets, left = append(sets, set), left&^set
		}
	}
	return sets
}

// Contains reports whether some of g's lines, with their cells and signs, are h's.
func (g Graph) Contains(h Graph) bool { return compile(h, 0).occursIn(g) }

// Isomorphic reports whether the graphs differ only in the names of lines and cells.
func Isomorphic(g, h Graph) bool {
	return len(g.Lines) == len(h.Lines) && g.tally(g.Cells) == h.tally(h.Cells) && g.Contains(h)
}

func addNew(graphs []Graph, g Graph) []Graph {
	if slices.ContainsFunc(graphs, func(h Graph) bool { return Isomorphic(g, h) }) {
		return graphs
	}
	return append(graphs, g)
}

// Sum lists, up to isomorphism, the ways to join two graphs that the board
// allows. A cell that they share has the same sign in both.
func Sum(g, h, board Graph) (sums []Graph) {
	for sum := range overlaps(g, h) {
		if board.allows(sum) {
			sums = addNew(sums, sum)
		}
	}
	return sums
}

// allows reports whether g has lines that meet as those of h do.
func (g Graph) allows(h Graph) bool {
	g.Signs, h.Signs = [2]uint64{}, [2]uint64{}
	return size(h.Cells) <= size(g.Cells) && g.Contains(h)
}

// overlaps lists every way to join two graphs, whatever the board. It decides,
// for each set of twins in h and each in g, how many cells the two share.
func overlaps(g, h Graph) iter.Seq[Graph] {
	ours, theirs := g.twins(), h.twins()
	return func(yield func(Graph) bool) {
		var names [64]uint64 // of h's cells in g
		var share func(pair int, taken, named uint64) bool
		share = func(pair int, taken, named uint64) bool {
			if pair == len(ours)*len(theirs) {
				sum, fits := join(g, h, names, named)
				return !fits || yield(sum)
			}
			to, from := ours[pair%len(ours)]&^taken, theirs[pair/len(ours)]&^named
			for share(pair+1, taken, named) {
				if to == 0 || from == 0 || g.tally(to&-to) != h.tally(from&-from) {
					return true
				}
				names[bits.TrailingZeros64(from)] = to & -to
				taken, named, to, from = taken|to&-to, named|from&-from, to&(to-1), from&(from-1)
			}
			return false
		}
		share(0, 0, 0)
	}
}

// join adds h to g. Its named cells are g's, and the others are new.
func join(g, h Graph, names [64]uint64, named uint64) (sum Graph, fits bool) {
	for cell := range combin.Members(h.Cells &^ named) {
		free := ^g.Cells & (g.Cells + 1)
		if free == 0 {
			return Graph{}, false
		}
		names[bits.TrailingZeros64(cell)], g.Cells = free, g.Cells|free
	}
	rename := func(set uint64) (renamed uint64) {
		for cell := range combin.Members(set) {
			renamed |= names[bits.TrailingZeros64(cell)]
		}
		return renamed
	}
	g.Lines, g.Signs = slices.Clone(g.Lines), [2]uint64{g.Signs[0] | rename(h.Signs[0]), g.Signs[1] | rename(h.Signs[1])}
	for _, line := range h.Lines {
		if line = rename(line); !slices.Contains(g.Lines, line) {
			g.Lines = append(g.Lines, line)
		}
	}
	return g, true
}

// Difference lists, up to isomorphism, the ways to take h's signs off g. Lines
// and cells stay, as they do on a board.
func Difference(g, h Graph) (rests []Graph) {
	compile(h, 0).each(g, func(lines []uint64) bool {
		cleared := union(lines)
		ways := []Graph{{g.Cells, g.Lines, [2]uint64{g.Signs[0] &^ cleared, g.Signs[1] &^ cleared}}}
		for sign, cells := range h.Signs {
			for range size(cells & h.loose()) {
				ways = withoutOne(ways, sign)
			}
		}
		for _, way := range ways {
			rests = addNew(rests, way)
		}
		return true
	})
	return rests
}

func withoutOne(graphs []Graph, sign int) (rests []Graph) {
	for _, g := range graphs {
		for cell := range combin.Members(g.Signs[sign]) {
			rest := g
			rest.Signs[sign] &^= cell
			rests = addNew(rests, rest)
		}
	}
	return rests
}
