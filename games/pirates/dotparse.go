package pirates

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/input/textfile"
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

// gonum's parser would need the text rewritten for several forms that Graphviz
// takes, has no limit on nesting, and keeps no line numbers for the errors that
// a wrong player or result must give.
func parseDOT(ctx context.Context, text string) (Map, error) {
	p := newDOTParser(ctx, text)
	p.graph()
	if p.err != nil && p.wideBlank.isID() && !errors.Is(p.err, limit.ErrReached) {
		// Graphviz refuses this text, which was perhaps copied from a web page.
		p = newDOTParser(ctx, text)
		p.wideBlanks = true
		p.graph()
	}
	if p.err != nil {
		return Map{}, p.err
	}
	return p.toMap()
}

type dotParser struct {
	dotScanner
	dotGraph
	token token

	// joined counts pairs of islands, and memberships the islands of every subgraph.
	joined, memberships int
	// unknown holds the names of the attributes that were ignored, and misspelt the first use of some.
	unknown  map[string]bool
	misspelt []token
	// local holds the settings of subgraphs.
	local    attributes
	warnings []string
	warned   map[string]bool
}

func newDOTParser(ctx context.Context, text string) *dotParser {
	return &dotParser{
		dotScanner: dotScanner{source: newSource(ctx, text)}, dotGraph: newDOTGraph(),
		unknown: map[string]bool{}, warned: map[string]bool{},
	}
}

// warn gives each kind of warning once.
func (p *dotParser) warn(at token, format string, args ...any) {
	if !p.warned[format] {
		p.warned[format] = true
		p.warnings = append(p.warnings, textfile.ErrorAt(p.text, at.offset, format, args...).Error())
	}
}

func (p *dotParser) arrow() string {
	if p.directed {
		return "->"
	}
	return "--"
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
	p.advance()
	p.strict = p.accept("strict")
	p.directed = p.accept("digraph")
	if !p.directed && !p.accept("graph") {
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
		s.setDefaults(defaults{node: p.defaults()})
	case p.token.is("edge"):
		s.setDefaults(defaults{edge: p.defaults()})
	case p.token.is("graph"):
		settings = p.defaults()
	case p.token.isID() && p.nextIs('='):
		settings = p.attribute()
	default:
		p.chain(s)
	}
	if s.parent == nil {
		p.settings = p.settings.with(settings)
		return
	}
	p.local = p.local.with(slices.DeleteFunc(settings, func(set attribute) bool { return set.value.text == "" }))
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
	if name.text == "key" {
		return attributes{{name.text, value}}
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

// operand is one end of a bridge: a subgraph, or islands between commas.
type operand struct {
	subgraph *scope
	listed   []*dotNode
}

// nodes is for the end of the statement, since a later operand may add to the subgraph.
func (o operand) nodes() []*dotNode {
	if o.subgraph != nil {
		return o.subgraph.members
	}
	return o.listed
}

// chain reads a statement about islands, or about bridges such as a -> {b c} -> d.
func (p *dotParser) chain(s *scope) {
	operands := []operand{p.operand(s)}
	for p.token.is("->") || p.token.is("--") {
		if !p.token.is(p.arrow()) {
			p.refuse(p.token.offset, `a digraph joins islands with "->", and a graph with "--"`)
		}
		p.advance()
		operands = append(operands, p.operand(s))
	}
	end := p.token
	list := p.attributeLists()
	if len(operands) == 1 {
		p.describe(operands[0], list)
		return
	}
	statement := edgeStatement{in: s, key: list.get("key"), own: list, fresh: s.inForce.edge.with(list)}
	for i := 1; i < len(operands) && p.err == nil; i++ {
		tails, heads := operands[i-1].nodes(), operands[i].nodes()
		p.joined += len(tails) * len(heads)
		if p.joined > maxBridges {
			p.refuse(end.offset, "%w", errTooManyBridges)
			return
		}
		p.joinAll(tails, heads, statement)
	}
}

func (p *dotParser) describe(o operand, list attributes) {
	for _, node := range o.listed {
		node.attributes = node.with(list)
	}
	if o.subgraph != nil && len(list) > 0 {
		set := list[0]
		p.warn(set.value, "%s after a subgraph is ignored, as in Graphviz; write node [%[1]s=…] inside it", set.name)
	}
}

func (p *dotParser) joinAll(tails, heads []*dotNode, statement edgeStatement) {
	for _, from := range tails {
		var err error
		p.edges, err = progress.Grow(p.meter, p.edges, len(heads))
		p.stopFor(err)
		for _, to := range heads {
			if p.step(); p.err != nil {
				return
			}
			if !p.join(ends{from, to}, statement) {
				p.warn(statement.key, "a strict graph has one edge from %q to %q, so this one is ignored",
					from.name, to.name)
			}
		}
	}
}

func (p *dotParser) operand(s *scope) operand {
	if p.token.is("{") || p.token.is("subgraph") {
		return operand{subgraph: p.subgraph(s)}
	}
	nodes := []*dotNode{p.island(s)}
	for p.accept(",") && p.token.isID() {
		nodes = append(nodes, p.island(s))
	}
	return operand{listed: nodes}
}

func (p *dotParser) island(s *scope) *dotNode {
	id := p.id("the name of an island")
	if id.text == "" {
		p.refuse(id.offset, "an island has an empty name")
	}
	for p.accept(":") { // a port only places the arrow
		p.id("a port")
	}
	node := p.node(id.text, s)
	p.memberships += s.admit(node)
	if p.memberships > 4*maxBridges {
		p.refuse(id.offset, "%w", limit.Errorf("the subgraphs hold too many islands at too many levels"))
	}
	return node
}

func (p *dotParser) subgraph(parent *scope) *scope {
	if parent.depth == maxNesting {
		p.refuse(p.token.offset, "%w", limit.Errorf("subgraphs are nested deeper than the limit of %d", maxNesting))
		return nil
	}
	var name token
	if p.accept("subgraph") && p.token.isID() {
		name = p.advance()
	}
	s := parent.open(name)
	if p.token.is("{") || s.members == nil { // older versions of DOT name a known subgraph with no body
		p.body(s)
	}
	return s
}
