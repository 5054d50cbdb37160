// Package dot reads a graph in Graphviz's DOT language, as Graphviz's own reader does.
// The parser descends recursively, in one pass. Its messages call nodes islands, as maps do.
//
// gonum's parser would need the text rewritten for several forms that Graphviz takes, has no
// limit on nesting, and keeps no line numbers for the errors that a wrong attribute must give.
package dot

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/input/scan"
)

const (
	maxNesting     = 1000
	maxMemberships = 4 * scan.MaxBridges
)

// Parse reads one graph. It keeps only the wanted attributes, whose names are
// in lower case, so that lists stay small to copy.
func Parse(ctx context.Context, text string, wanted ...string) (*Graph, error) {
	p := newParser(ctx, text, wanted)
	p.graph()
	if p.Err != nil && p.wide.InName.IsID() && !errors.Is(p.Err, limit.ErrReached) {
		// Graphviz refuses this text, which was perhaps copied from a web page.
		p = newParser(ctx, text, wanted)
		p.skipsWideBlanks = true
		p.graph()
	}
	p.WideBlanks = p.wide
	return p.Graph, p.Err
}

// Begins reports whether the text begins as a graph does, as far as the brace.
func Begins(ctx context.Context, text string) bool {
	p := newParser(ctx, text, nil)
	p.skipsWideBlanks = true
	p.prologue()
	return p.Token.Is("{")
}

type parser struct {
	lexer
	*Graph
	wanted []string
	// ignored holds the names in Ignored, in lower case.
	ignored map[string]bool
	// joined counts pairs of islands, and memberships the islands of every subgraph.
	joined, memberships int
}

func newParser(ctx context.Context, text string, wanted []string) *parser {
	p := &parser{wanted: wanted, ignored: map[string]bool{}}
	p.Scanner = scan.New(ctx, text, p.next)
	p.Graph = &Graph{
		Source: p.Scanner.Source, NodeNamed: map[string]*Node{},
		byKey: map[keyedEnds]int{}, byEnds: map[ends][]int{}, namedIn: map[int][]*scope{},
	}
	return p
}

func (p *parser) id(want string) scan.Token {
	if !p.Token.IsID() {
		p.Unexpected(want)
	}
	return p.Advance()
}

func (p *parser) prologue() {
	p.Advance()
	p.strict = p.Accept("strict")
	p.Directed = p.Accept("digraph")
	if !p.Directed && !p.Accept("graph") {
		p.Unexpected(`"digraph" or "graph"`)
	}
	if p.Token.IsID() {
		p.Name = p.Advance().Text
	}
}

func (p *parser) graph() {
	p.prologue()
	p.body(&scope{})
	p.Accept(";")
	if p.Token.Kind != scan.EndOfFile {
		p.Unexpected("the end of the file after one graph")
	}
}

func (p *parser) body(s *scope) {
	p.Expect("{")
	for !p.Token.Is("}") && p.Token.Kind != scan.EndOfFile {
		if !p.Accept(";") {
			p.statement(s)
		}
	}
	p.Expect("}")
}

func (p *parser) statement(s *scope) {
	var settings Attributes
	switch {
	case p.Token.Is("node"):
		s.setDefaults(defaults{node: p.defaults()})
	case p.Token.Is("edge"):
		s.setDefaults(defaults{edge: p.defaults()})
	case p.Token.Is("graph"):
		settings = p.defaults()
	case p.Token.IsID() && strings.HasPrefix(p.skipBlanks(), "="):
		settings = p.attribute()
	default:
		p.chain(s)
	}
	if s.parent == nil {
		p.Settings = p.Settings.With(settings)
		return
	}
	isEmpty := func(set attribute) bool { return set.value.Text == "" }
	p.SubgraphSettings = p.SubgraphSettings.With(slices.DeleteFunc(settings, isEmpty))
}

func (p *parser) defaults() Attributes {
	keyword := p.Advance()
	if !p.Token.Is("[") {
		p.Fail(keyword, "%s is a keyword; to name an island so, put it in double quotes", keyword.Text)
	}
	return p.attributeLists()
}

func (p *parser) attributeLists() (list Attributes) {
	for p.Accept("[") {
		for p.Token.IsID() {
			list = list.With(p.attribute())
			if !p.Accept(",") {
				p.Accept(";")
			}
		}
		p.Expect("]")
	}
	return list
}

// attribute reads one, and returns a list that is empty if it is not wanted.
func (p *parser) attribute() Attributes {
	name := p.Advance()
	value := name
	value.Kind, value.Text = scan.Word, "true"
	if p.Accept("=") {
		value = p.id("a value for " + name.Text)
	}
	lower := strings.ToLower(name.Text)
	if name.Text == "key" || slices.Contains(p.wanted, lower) {
		return Attributes{{lower, value}}
	}
	if !p.ignored[lower] {
		p.ignored[lower] = true
		p.Ignored = append(p.Ignored, name)
	}
	return nil
}

// operand is one end of a bridge: a subgraph, or islands between commas.
type operand struct {
	subgraph *scope
	listed   []*Node
}

// nodes is for the end of the statement, since a later operand may add to the subgraph.
func (o operand) nodes() []*Node {
	if o.subgraph != nil {
		return o.subgraph.members
	}
	return o.listed
}

// chain reads a statement about islands, or about bridges such as a -> {b c} -> d.
func (p *parser) chain(s *scope) {
	operands := []operand{p.operand(s)}
	for p.Token.Is("->") || p.Token.Is("--") {
		if !p.Token.Is(p.Arrow()) {
			p.Fail(p.Token, `a digraph joins islands with "->", and a graph with "--"`)
		}
		p.Advance()
		operands = append(operands, p.operand(s))
	}
	end := p.Token
	list := p.attributeLists()
	if len(operands) == 1 {
		p.describe(operands[0], list)
		return
	}
	statement := edgeStatement{in: s, key: list.Get("key"), own: list, withDefaults: s.inForce.edge.With(list)}
	for i := 1; i < len(operands) && p.Err == nil; i++ {
		tails, heads := operands[i-1].nodes(), operands[i].nodes()
		p.joined += len(tails) * len(heads)
		if p.joined > scan.MaxBridges {
			p.Fail(end, "%w", scan.ErrTooManyBridges)
			return
		}
		p.joinAll(tails, heads, statement)
	}
}

// describe gives a statement's attributes to the islands that it lists.
func (p *parser) describe(o operand, list Attributes) {
	for _, node := range o.listed {
		node.Attributes = node.With(list)
	}
	if o.subgraph != nil && len(list) > 0 {
		set := list[0]
		p.Warn(set.value, "%s after a subgraph is ignored, as in Graphviz; write node [%[1]s=…] inside it", set.name)
	}
}

func (p *parser) joinAll(tails, heads []*Node, statement edgeStatement) {
	for _, from := range tails {
		var err error
		p.Edges, err = progress.Grow(p.Meter, p.Edges, len(heads))
		p.Stop(err)
		for _, to := range heads {
			if !p.Step() {
				return
			}
			if !p.join(ends{from, to}, statement) {
				p.Warn(statement.key, "a strict graph has one edge from %q to %q, so this one is ignored",
					from.Name, to.Name)
			}
		}
	}
}

func (p *parser) operand(s *scope) operand {
	if p.Token.Is("{") || p.Token.Is("subgraph") {
		return operand{subgraph: p.subgraph(s)}
	}
	nodes := []*Node{p.island(s)}
	for p.Accept(",") && p.Token.IsID() {
		nodes = append(nodes, p.island(s))
	}
	return operand{listed: nodes}
}

func (p *parser) island(s *scope) *Node {
	id := p.id("the name of an island")
	if id.Text == "" {
		p.Fail(id, "an island has an empty name")
	}
	for p.Accept(":") { // a port only places the arrow
		p.id("a port")
	}
	node := p.node(id.Text, s)
	p.memberships += s.addMember(node)
	if p.memberships > maxMemberships {
		p.Fail(id, "%w", limit.Errorf("the subgraphs hold too many islands at too many levels"))
	}
	return node
}

func (p *parser) subgraph(parent *scope) *scope {
	if parent.depth == maxNesting {
		p.Fail(p.Token, "%w", limit.Errorf("subgraphs are nested deeper than the limit of %d", maxNesting))
		return nil
	}
	var name scan.Token
	if p.Accept("subgraph") && p.Token.IsID() {
		name = p.Advance()
	}
	s := parent.open(name)
	if p.Token.Is("{") || s.members == nil { // older versions of DOT name a known subgraph with no body
		p.body(s)
	}
	return s
}
