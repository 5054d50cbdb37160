package rules

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/crab/crab/internal/gamekit/combin"
)

// The algebra of graphs: containment, sum and difference, each up to isomorphism.
// Cells that lie on the same lines and have the same sign are interchangeable, so
// a sum need only decide how many of them to share, not which. The work is still
// exponential in the number of lines, which is why a pattern has only a few.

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

// lowest is the set of the first cell alone.
func lowest(set uint64) uint64 { return set & -set }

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

// with joins a cell to a sign.
func (g Graph) with(cell uint64, sign Role) Graph {
	g.Signs[sign] |= cell
	return g
}

// groups splits the cells into sets within which none can be told from another.
func (g Graph) groups() []uint64 {
	return slices.Concat(g.regions(g.Signs[0]), g.regions(g.Signs[1]), g.regions(g.Empty()))
}

// Contains reports whether some of g's lines, with their cells and signs, are h's.
func (g Graph) Contains(h Graph) bool { return compile(h, 0).occursIn(g) }

// Isomorphic reports whether the graphs differ only in the names of lines and cells.
func Isomorphic(g, h Graph) bool {
	return len(g.Lines) == len(h.Lines) && g.count(g.Cells) == h.count(h.Cells) && g.Contains(h)
}

func hasIsomorph(graphs []Graph, g Graph) bool {
	return slices.ContainsFunc(graphs, func(h Graph) bool { return Isomorphic(g, h) })
}

// addNew appends g unless the list has a graph that is isomorphic to it.
func addNew(graphs []Graph, g Graph) []Graph {
	if hasIsomorph(graphs, g) {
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
// for each group of cells in h and each in g, how many cells the two share.
func overlaps(g, h Graph) iter.Seq[Graph] {
	ours, theirs := g.groups(), h.groups()
	return func(yield func(Graph) bool) {
		var names [64]uint64 // of h's cells in g
		// share decides for one pair of groups and all later ones. The cells of g
		// that are taken and those of h that are named are shared already.
		var share func(pair int, taken, named uint64) bool
		share = func(pair int, taken, named uint64) bool {
			if pair == len(ours)*len(theirs) {
				sum, fits := join(g, h, names, named)
				return !fits || yield(sum)
			}
			for share(pair+1, taken, named) {
				to := lowest(ours[pair%len(ours)] &^ taken)
				from := lowest(theirs[pair/len(ours)] &^ named)
				if to == 0 || from == 0 || g.count(to) != h.count(from) {
					return true
				}
				names[bits.TrailingZeros64(from)] = to
				taken |= to
				named |= from
			}
			return false
		}
		share(0, 0, 0)
	}
}

// join adds h to g. Its named cells are g's, and the others are new.
func join(g, h Graph, names [64]uint64, named uint64) (sum Graph, fits bool) {
	for cell := range combin.Members(h.Cells &^ named) {
		free := lowest(^g.Cells)
		if free == 0 {
			return Graph{}, false
		}
		names[bits.TrailingZeros64(cell)] = free
		g.Cells |= free
	}
	rename := func(set uint64) (renamed uint64) {
		for cell := range combin.Members(set) {
			renamed |= names[bits.TrailingZeros64(cell)]
		}
		return renamed
	}
	g.Signs[0] |= rename(h.Signs[0])
	g.Signs[1] |= rename(h.Signs[1])
	g.Lines = slices.Clone(g.Lines)
	for _, line := range h.Lines {
		line = rename(line)
		if !slices.Contains(g.Lines, line) {
			g.Lines = append(g.Lines, line)
		}
	}
	return g, true
}

// Difference lists, up to isomorphism, the ways to take h's signs off g. Lines
// and cells stay, as they do on a board.
func Difference(g, h Graph) (rests []Graph) {
	offLines := h.Cells &^ union(h.Lines)
	compile(h, 0).each(g, func(lines []uint64) bool {
		cleared := union(lines)
		ways := []Graph{{g.Cells, g.Lines, [2]uint64{g.Signs[0] &^ cleared, g.Signs[1] &^ cleared}}}
		for sign, cells := range h.Signs {
			for range size(cells & offLines) {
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

// withoutOne lists the ways to take one sign of this kind off any of the graphs.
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

// regions splits some cells into the sets that lie on just the same lines.
func (g Graph) regions(cells uint64) (sets []uint64) {
	for cells != 0 {
		set := cells & image(lowest(cells), g.Lines, g.Lines)
		sets = append(sets, set)
		cells &^= set
	}
	return sets
}

func (g Graph) swapped() Graph {
	g.Signs[0], g.Signs[1] = g.Signs[1], g.Signs[0]
	return g
}
