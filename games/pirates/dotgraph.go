package pirates

import "slices"

// This file is the graph that a DOT text builds, by the rules of Graphviz's own reader:
//
//   - A subgraph's name is local to its parent. Opened again, it keeps its members
//     and its own defaults, and inherits the parent's defaults as they are now.
//   - A node or an edge takes the defaults in force where it is first named.
//   - Edges with the same ends and the same key are one. In a strict graph, an edge
//     with no key is any edge between its ends.

type attribute struct {
	name  string // in lower case
	value token
}

// attributes has no two of one name. Lists are shared, so never changed in place.
type attributes []attribute

// get returns an empty token for an attribute that is not set.
func (a attributes) get(name string) token {
	for _, set := range a {
		if set.name == name {
			return set.value
		}
	}
	return token{}
}

func (a attributes) with(more attributes) attributes {
	if len(a) == 0 {
		return more
	}
	if len(more) == 0 {
		return a
	}
	kept := slices.DeleteFunc(slices.Clone(a), func(set attribute) bool { return more.get(set.name).isID() })
	return append(kept, more...)
}

type dotNode struct {
	name string
	attributes
}

type dotEdge struct {
	from, to *dotNode
	attributes
}

type defaults struct{ node, edge attributes }

func (d defaults) with(more defaults) defaults {
	return defaults{d.node.with(more.node), d.edge.with(more.edge)}
}

// scope is the graph or one of its subgraphs.
type scope struct {
	parent *scope
	depth  int
	named  map[string]*scope
	// own holds the defaults that were set here, and inForce those with the inherited ones.
	own, inForce defaults
	// members is not kept for the graph itself. isMember is nil while they are few.
	members  []*dotNode
	isMember map[*dotNode]bool
}

// open gives the subgraph of this name, or a new one if name is no ID.
func (s *scope) open(name token) *scope {
	sub := s.named[name.text]
	if sub == nil || !name.isID() {
		sub = &scope{parent: s, depth: s.depth + 1}
	}
	if name.isID() {
		if s.named == nil {
			s.named = map[string]*scope{}
		}
		s.named[name.text] = sub
	}
	sub.inForce = s.inForce.with(sub.own)
	return sub
}

func (s *scope) setDefaults(more defaults) {
	s.own, s.inForce = s.own.with(more), s.inForce.with(more)
}

// admit makes a node a member of the subgraph and of those around it, and counts how many gained it.
func (s *scope) admit(node *dotNode) (gained int) {
	const few = 16
	for ; s.parent != nil && !s.has(node); s = s.parent {
		s.members = append(s.members, node)
		gained++
		if len(s.members) <= few {
			continue
		}
		if s.isMember == nil {
			s.isMember = map[*dotNode]bool{}
		}
		for _, member := range s.members[len(s.isMember):] {
			s.isMember[member] = true
		}
	}
	return gained
}

func (s *scope) has(node *dotNode) bool {
	if s.isMember != nil {
		return s.isMember[node]
	}
	return slices.Contains(s.members, node)
}

func (s *scope) encloses(inner *scope) bool {
	for inner.depth > s.depth {
		inner = inner.parent
	}
	return inner == s
}

type ends struct{ from, to *dotNode }

type keyedEnds struct {
	ends
	key string
}

type dotGraph struct {
	name             string
	directed, strict bool
	settings         attributes
	nodes            map[string]*dotNode
	order            []*dotNode
	edges            []dotEdge

	// The rest finds edges, by their places in the list.
	byKey map[keyedEnds]int
	// byEnds and namedIn, the subgraphs that hold an edge, are kept only in a strict graph.
	byEnds  map[ends][]int
	namedIn map[int][]*scope
}

func newDOTGraph() dotGraph {
	return dotGraph{
		nodes: map[string]*dotNode{}, byKey: map[keyedEnds]int{},
		byEnds: map[ends][]int{}, namedIn: map[int][]*scope{},
	}
}

func (g *dotGraph) node(name string, in *scope) *dotNode {
	node := g.nodes[name]
	if node == nil {
		node = &dotNode{name, in.inForce.node}
		g.nodes[name] = node
		g.order = append(g.order, node)
	}
	return node
}

// edgeStatement is what the edges of one statement share.
type edgeStatement struct {
	in  *scope
	key token
	// fresh is for a new edge: own, over the defaults.
	own, fresh attributes
}

// join makes an edge, or sets attributes on the one that there is. It reports
// false if a strict graph has no room for the edge.
func (g *dotGraph) join(e ends, s edgeStatement) bool {
	at, found := g.find(e, s)
	if found {
		g.edges[at].attributes = g.edges[at].with(s.own)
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

func (g *dotGraph) add(e ends, s edgeStatement) (at int) {
	at = len(g.edges)
	g.edges = append(g.edges, dotEdge{e.from, e.to, s.fresh})
	if s.key.isID() {
		g.byKey[keyedEnds{e, s.key.text}] = at
	}
	if g.strict {
		g.byEnds[e] = append(g.byEnds[e], at)
	}
	return at
}

func (g *dotGraph) find(e ends, s edgeStatement) (at int, found bool) {
	if !g.strict && !s.key.isID() {
		return 0, false
	}
	ways := []ends{e, {e.to, e.from}}
	if g.directed {
		ways = ways[:1]
	}
	for _, in := range []*scope{s.in, {}} { // the subgraph first, and then the whole graph
		for _, way := range ways {
			if s.key.isID() {
				at, found = g.byKey[keyedEnds{way, s.key.text}]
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
func (g *dotGraph) between(e ends, in *scope) (at int, found bool) {
	for _, at := range g.byEnds[e] {
		if in.parent == nil || slices.ContainsFunc(g.namedIn[at], in.encloses) {
			return at, true
		}
	}
	return 0, false
}
