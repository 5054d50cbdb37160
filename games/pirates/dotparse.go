package pirates

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/limit"
	"github.com/crab/crab/internal/play"
)

// ReadDOT reads a map in Graphviz's DOT language:
//
//	digraph {
//	  start = "harbour"               // default: the first island named
//	  turn = white                    // who moves first there
//	  harbour -> reef [label="sail"]  // the move's name
//	  reef -> harbour [player=black]  // default: open to both
//	  reef -> cave [again=true]       // the mover keeps the turn
//	  cave [result=draw]              // white, black or draw: play ends here
//	}
//
// Any island may also be marked [start=white], [start=black] or [start=both].
// In an undirected graph every edge is a bridge both ways.
func ReadDOT(r io.Reader) (Map, error) { return decodeAnd(r, parseDOT) }

func parseDOT(text string) (Map, error) {
	// gonum's parser would need the text rewritten for several forms that
	// Graphviz takes, has no limit on nesting, and keeps no line numbers for
	// the errors that a wrong player or result must give.
	p := &dotParser{dotScanner: dotScanner{source{text: text}}, nodes: map[string]*dotNode{}, subgraphs: map[string]*scope{}, unknown: map[string]bool{}}
	p.advance()
	if p.graph(); p.err != nil {
		return Map{}, p.err
	}
	return p.toMap()
}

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

// scope is the graph or one of its subgraphs.
type scope struct {
	nodeDefaults, edgeDefaults attributes
	members                    []*dotNode
	depth                      int
}

type dotParser struct {
	dotScanner
	token token

	name      string
	arrow     string
	settings  attributes
	nodes     map[string]*dotNode
	order     []*dotNode
	edges     []dotEdge
	subgraphs map[string]*scope
	joined    int // pairs of islands, counted against maxBridges
	// strict finds an edge by its ends, in a graph that allows no two alike.
	strict map[[2]*dotNode]int
	// unknown holds the names of the attributes that were ignored, and misspelt the first use of some.
	unknown  map[string]bool
	misspelt []token
}

func (p *dotParser) advance() (previous token) {
	previous, p.token = p.token, p.next()
	return previous
}

func (p *dotParser) accept(text string) bool {
	found := p.token.is(text)
	if found {
		p.advance()
	}
	return found
}

func (p *dotParser) refuse(offset int, format string, args ...any) {
	p.token = p.fail(offset, format, args...)
}

func (p *dotParser) unexpected(want string) { p.token = p.failToFind(want, p.token) }

func (p *dotParser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(strconv.Quote(text))
	}
}

func (p *dotParser) id(want string) token {
	if !p.token.isID() {
		p.unexpected(want)
	}
	return p.advance()
}

func (p *dotParser) prologue() {
	if p.accept("strict") {
		p.strict = map[[2]*dotNode]int{}
	}
	switch {
	case p.accept("digraph"):
		p.arrow = "->"
	case p.accept("graph"):
		p.arrow = "--"
	default:
		p.unexpected(`"digraph" or "graph"`)
	}
	if p.token.isID() {
		p.name = p.advance().text
	}
}

func (p *dotParser) graph() {
	p.prologue()
	p.body(&scope{})
	if p.accept(";"); p.token.kind != endOfFile {
		p.unexpected("the end of the file after one graph")
	}
}

func (p *dotParser) body(s *scope) {
	p.expect("{")
	for !p.token.is("}") && p.token.kind != endOfFile {
		if !p.accept(";") {
			p.statement(s)
		}
	}
	p.expect("}")
}

func (p *dotParser) statement(s *scope) {
	var settings attributes
	switch {
	case p.token.is("node"):
		s.nodeDefaults = s.nodeDefaults.with(p.defaults())
	case p.token.is("edge"):
		s.edgeDefaults = s.edgeDefaults.with(p.defaults())
	case p.token.is("graph"):
		settings = p.defaults()
	case p.token.isID() && p.nextIs('='):
		settings = p.attribute()
	default:
		p.chain(s)
	}
	for _, set := range settings {
		if s.depth == 0 || set.name != "label" { // a subgraph's label is not the title
			p.settings = p.settings.with(attributes{set})
		}
	}
}

func (p *dotParser) nextIs(b byte) bool {
	p.skipBlanks()
	return p.at < len(p.text) && p.text[p.at] == b
}

func (p *dotParser) defaults() attributes {
	if keyword := p.advance(); !p.token.is("[") {
		p.refuse(keyword.offset, "%s is a keyword; to name an island so, put it in double quotes", keyword.text)
	}
	return p.attributeLists()
}

func (p *dotParser) attributeLists() (list attributes) {
	for p.accept("[") {
		for p.token.isID() {
			list = list.with(p.attribute())
			_ = p.accept(",") || p.accept(";")
		}
		p.expect("]")
	}
	return list
}

// attribute keeps only what a map can use, so that sets stay small to copy.
func (p *dotParser) attribute() attributes {
	name := p.advance()
	value := token{word, "true", name.offset}
	if p.accept("=") {
		value = p.id("a value for " + name.text)
	}
	switch key := strings.ToLower(name.text); key {
	case "start", "turn", "result", "player", "again", "label", "dir":
		return attributes{{key, value}}
	default:
		if !p.unknown[key] && intended(key) != "" {
			p.misspelt = append(p.misspelt, name)
		}
		p.unknown[key] = true
		return nil
	}
}

// chain reads a statement about islands, or about bridges such as a -> {b c} -> d.
func (p *dotParser) chain(s *scope) {
	isSubgraph := p.token.is("{") || p.token.is("subgraph")
	stops := [][]*dotNode{p.stop(s)}
	for p.token.is("->") || p.token.is("--") {
		if !p.token.is(p.arrow) {
			p.refuse(p.token.offset, `a digraph joins islands with "->", and a graph with "--"`)
		}
		p.advance()
		stops = append(stops, p.stop(s))
	}
	offset := p.token.offset
	list := p.attributeLists()
	if len(stops) == 1 && !isSubgraph {
		for _, node := range stops[0] {
			node.attributes = node.with(list)
		}
	}
	for i := 1; i < len(stops) && p.err == nil; i++ {
		if p.joined += len(stops[i-1]) * len(stops[i]); p.joined > maxBridges {
			p.refuse(offset, "%w", errTooManyBridges)
			return
		}
		p.join(stops[i-1], stops[i], s.edgeDefaults, list)
	}
}

func (p *dotParser) join(tails, heads []*dotNode, defaults, own attributes) {
	all := defaults.with(own)
	for _, from := range tails {
		for _, to := range heads {
			if at, seen := p.strict[[2]*dotNode{from, to}]; seen {
				p.edges[at].attributes = p.edges[at].with(own)
				continue
			}
			if p.strict != nil {
				if p.strict[[2]*dotNode{from, to}] = len(p.edges); p.arrow == "--" {
					p.strict[[2]*dotNode{to, from}] = len(p.edges)
				}
			}
			p.edges = append(p.edges, dotEdge{from, to, all})
		}
	}
}

// stop reads one end of a bridge: a subgraph, or islands between commas.
func (p *dotParser) stop(s *scope) (nodes []*dotNode) {
	if p.token.is("{") || p.token.is("subgraph") {
		nodes = p.subgraph(s)
	} else {
		nodes = append(nodes, p.node(s))
		for p.accept(",") && p.token.isID() {
			nodes = append(nodes, p.node(s))
		}
	}
	if s.depth > 0 {
		s.members = append(s.members, nodes...)
	}
	return nodes
}

func (p *dotParser) node(s *scope) *dotNode {
	id := p.id("the name of an island")
	if id.text == "" {
		p.refuse(id.offset, "an island has an empty name")
	}
	for p.accept(":") { // a port only places the arrow
		p.id("a port")
	}
	node := p.nodes[id.text]
	if node == nil {
		node = &dotNode{id.text, s.nodeDefaults}
		p.nodes[id.text], p.order = node, append(p.order, node)
	}
	return node
}

func (p *dotParser) subgraph(parent *scope) []*dotNode {
	if parent.depth == maxNesting {
		p.refuse(p.token.offset, "%w", limit.Errorf("subgraphs are nested deeper than the limit of %d", maxNesting))
		return nil
	}
	s := &scope{nodeDefaults: parent.nodeDefaults, edgeDefaults: parent.edgeDefaults}
	if p.accept("subgraph") && p.token.isID() {
		name := p.advance().text
		if known := p.subgraphs[name]; known != nil {
			s.members = slices.Clone(known.members)
			s.nodeDefaults, s.edgeDefaults = s.nodeDefaults.with(known.nodeDefaults), s.edgeDefaults.with(known.edgeDefaults)
		}
		defer func() { p.subgraphs[name] = s }()
	}
	if s.depth = parent.depth + 1; p.token.is("{") || s.members == nil {
		p.body(s)
	}
	// Copying the members up through every level is work too, so it counts.
	if p.joined += len(s.members) / 4; p.joined > maxBridges {
		p.refuse(p.token.offset, "%w", limit.Errorf("the subgraphs hold too many islands at too many levels"))
	}
	s.members = play.Distinct(s.members)
	return s.members
}
