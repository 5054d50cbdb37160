package dot

import (
	"slices"

	"github.com/crab/crab/internal/input/scan"
)

// This file is the graph that a DOT text builds, by the rules of Graphviz's own reader:
//
//   - A subgraph's name is local to its parent. Opened again, it keeps its members
//     and its own defaults, and inherits the parent's defaults as they are now.
//   - A node or an edge takes the defaults in force where it is first named.
//   - Edges with the same ends and the same key are one. In a strict graph, an edge
//     with no key is any edge between its ends.
//
// Nodes and edges are found through maps, so the cost is linear in the edges and in the memberships of subgraphs.

type attribute struct {
	name  string // in lower case
	value scan.Token
}

// Attributes has no two of one name. Lists are shared, so never changed in place.
type Attributes []attribute

// Get returns an empty token for an attribute that is not set.
func (a Attributes) Get(name string) scan.Token {
	for _, set := range a {
		if set.name == name {
			return set.value
		}
	}
	return scan.Token{}
}

// With is the list with more set over it.
func (a Attributes) With(more Attributes) Attributes {
	if len(a) == 0 {
		return more
	}
	if len(more) == 0 {
		return a
	}
	kept := slices.DeleteFunc(slices.Clone(a), func(set attribute) bool { return more.Get(set.name).IsID() })
	return append(kept, more...)
}

// Node has the attributes that it was given or inherited.
type Node struct {
	Name string
	Attributes
}

// Edge has its ends in the order in which they were first written.
type Edge struct {
	From, To *Node
	Attributes
}

type ends struct{ from, to *Node }

type keyedEnds struct {
	ends
	key string
}

// Graph is what a DOT text describes. Its Source holds the warnings, and makes messages about its tokens.
type Graph struct {
	*scan.Source
	Name     string
	Directed bool
	// Settings holds the graph's own attributes, and SubgraphSettings the last value that any subgraph gave.
	Settings, SubgraphSettings Attributes
	// Nodes and Edges are in the order in which they were first named.
	Nodes     []*Node
	Edges     []Edge
	NodeNamed map[string]*Node
	// Ignored holds the first use of each attribute that was not asked for.
	Ignored    []scan.Token
	WideBlanks WideBlanks

	strict bool
	// The rest finds edges, by their places in the list.
	byKey map[keyedEnds]int
	// byEnds and namedIn, the subgraphs that hold an edge, are kept only in a strict graph.
	byEnds  map[ends][]int
	namedIn map[int][]*scope
}

// Arrow is what the graph's edges are written with.
func (g *Graph) Arrow() string {
	if g.Directed {
		return "->"
	}
	return "--"
}

// node finds or makes the node of this name.
func (g *Graph) node(name string, in *scope) *Node {
	node := g.NodeNamed[name]
	if node == nil {
		node = &Node{name, in.inForce.node}
		g.NodeNamed[name] = node
		g.Nodes = append(g.Nodes, node)
	}
	return node
}

// edgeStatement is what the edges of one statement share.
type edgeStatement struct {
	in  *scope
	key scan.Token
	// withDefaults is for a new edge.
	own, withDefaults Attributes
}

// join makes an edge, or sets attributes on the one that there is. It reports
// false if a strict graph has no room for the edge.
func (g *Graph) join(e ends, s edgeStatement) bool {
	at, found := g.find(e, s)
	if found {
		g.Edges[at].Attributes = g.Edges[at].With(s.own)
	} else {
		if _, taken := g.between(e, s.in); taken {
			return false
		}
		at = g.add(e, s)
	}
	if g.strict && s.in.parent != nil {
		g.namedIn[at] = append(g.namedIn[at], s.in)
	}
	return true
}

func (g *Graph) add(e ends, s edgeStatement) (at int) {
	at = len(g.Edges)
	g.Edges = append(g.Edges, Edge{e.from, e.to, s.withDefaults})
	if s.key.IsID() {
		g.byKey[keyedEnds{e, s.key.Text}] = at
	}
	if g.strict {
		g.byEnds[e] = append(g.byEnds[e], at)
	}
	return at
}

// find gives the place of the edge that a statement names again, if it does.
func (g *Graph) find(e ends, s edgeStatement) (at int, found bool) {
	if !g.strict && !s.key.IsID() {
		return 0, false
	}
	ways := []ends{e, {e.to, e.from}}
	if g.Directed {
		ways = ways[:1]
	}
	for _, in := range []*scope{s.in, {}} { // the subgraph first, and then the whole graph
		for _, way := range ways {
			if s.key.IsID() {
				at, found = g.byKey[keyedEnds{way, s.key.Text}]
			} else {
				at, found = g.between(way, in)
			}
			if found {
				return at, true
			}
		}
	}
	return 0, false
}

// between finds an edge of a strict graph that a scope holds.
func (g *Graph) between(e ends, in *scope) (at int, found bool) {
	for _, at := range g.byEnds[e] {
		if in.parent == nil || slices.ContainsFunc(g.namedIn[at], in.encloses) {
			return at, true
		}
	}
	return 0, false
}
