package mcts

import (
	"unsafe"

	"github.com/crab/crab/dst/internal/numbered"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
)

// The graph holds the positions that the search has met, and what is proved of
// them. A new result goes at once to every parent, not just the one on the path.
//
// Invariant: every result is true, and none depends on the way to its node. An
// expanded node with no result has no move that is proved to win, and at least
// one move with no result.
//
// Cost: each edge carries a result once.
type graph struct {
	game numbered.Game
	// nodes go by the numbers of their positions.
	nodes bulk.Chunks[node]
	edges bulk.Chunks[edge]
	// news holds the nodes whose parents have yet to learn their result.
	news []uint32
}

type node struct {
	// visits counts the playouts through here, and score sums them for the mover.
	visits, score float64
	// seenIn is the last descent to come here.
	seenIn uint64
	// The edges from first to end are the moves. There are none until the node is expanded.
	first, end uint32
	// lastIn is the number, from 1, of the latest edge that leads here.
	lastIn uint32
	// open counts the moves that have no result.
	open uint32
	// plies is the length of the proof of a win or a loss, which need not be the shortest.
	plies   uint32
	result  games.Result
	mover   games.Player
	canDraw bool
	// goesOn is set once a look has found that the game is not over.
	goesOn bool
}

type edge struct {
	from, to uint32
	// earlierIn is the number, from 1, of the edge before this that leads to the same node.
	earlierIn uint32
}

func (n *node) isExpanded() bool { return n.end > n.first }

func (g *graph) bytes() int64 {
	nodes := int64(g.nodes.Len()) * int64(unsafe.Sizeof(node{}))
	edges := int64(g.edges.Len()) * int64(unsafe.Sizeof(edge{}))
	return g.game.Bytes() + nodes + edges + bulk.Bytes(g.news)
}

// addNodes makes a node for each position that has been numbered since the last call.
func (g *graph) addNodes() {
	for n := g.nodes.Len(); n < g.game.Len(); n++ {
		g.nodes.Push(node{mover: g.game.Mover(n)})
	}
}

// follow is the node that an edge leads to, with its number.
func (g *graph) follow(e uint32) (uint32, *node) {
	to := g.edges.At(e).to
	return to, g.nodes.At(to)
}

// link gives a node its moves, and proves it if their results are enough.
func (g *graph) link(n uint32, moves []uint32) {
	g.addNodes()
	parent := g.nodes.At(n)
	parent.first = g.edges.Len()
	parent.open = uint32(len(moves))
	for _, to := range moves {
		child := g.nodes.At(to)
		g.edges.Push(edge{from: n, to: to, earlierIn: child.lastIn})
		child.lastIn = g.edges.Len()
	}
	parent.end = g.edges.Len()
	for _, to := range moves {
		if child := g.nodes.At(to); child.result != games.Ongoing {
			g.learn(n, child)
		}
	}
	g.spread()
}

// prove gives a result to a node that has none.
func (g *graph) prove(n uint32, result games.Result) {
	g.nodes.At(n).result = result
	g.news = append(g.news, n)
}

// spread takes the new results to their parents, and so on, breadth first.
func (g *graph) spread() {
	for i := 0; i < len(g.news); i++ {
		child := g.nodes.At(g.news[i])
		for in := child.lastIn; in != 0; in = g.edges.At(in - 1).earlierIn {
			g.learn(g.edges.At(in-1).from, child)
		}
	}
	g.news = g.news[:0]
}

// learn tells a node the result of one of its moves.
func (g *graph) learn(n uint32, child *node) {
	parent := g.nodes.At(n)
	if parent.result != games.Ongoing {
		return
	}
	parent.open--
	parent.canDraw = parent.canDraw || child.result == games.Draw
	parent.plies = max(parent.plies, child.plies+1)
	switch {
	case child.result == parent.mover.Wins():
		parent.plies = child.plies + 1
		g.prove(n, child.result)
	case parent.open == 0 && parent.canDraw:
		g.prove(n, games.Draw)
	case parent.open == 0:
		g.prove(n, parent.mover.Opponent().Wins())
	}
}
