package pirates

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/notation"
	"github.com/crab/crab/internal/input/textfile"
)

// toMap gives the parsed graph's attributes their meaning.
func (p *dotParser) toMap() (m Map, err error) {
	if p.isDiagram() {
		return m, errDiagram
	}
	m = Map{Results: map[string]games.Result{}, Labels: map[string]string{}}
	if err := p.applySettings(&m); err != nil {
		return m, err
	}
	p.meter.Stage("reading bridges", int64(len(p.edges)))
	if m.Islands, err = progress.Grow(p.meter, m.Islands, len(p.order)); err != nil {
		return m, err
	}
	for i, node := range p.order {
		if err := cmp.Or(p.addIsland(&m, node), p.meter.Tick(int64(i))); err != nil {
			return m, err
		}
	}
	p.doubtNames()
	bridges := len(p.edges)
	if !p.directed {
		bridges *= 2
	}
	if m.Bridges, err = progress.Grow(p.meter, []Bridge{}, bridges); err != nil {
		return m, err
	}
	for i, edge := range p.edges {
		if err := cmp.Or(p.addBridge(&m, edge), p.meter.Tick(int64(i))); err != nil {
			return m, err
		}
		if dir := edge.get("dir"); dir.text != "" && (dir.text == "forward") != p.directed {
			p.warn(dir, "dir=%s changes only the picture, not which way the bridge leads", dir.text)
		}
	}
	m.Warnings = p.warnings
	return m, nil
}

var errDiagram = errors.New(`this is a diagram that "crab graph" drew, not a map: ` +
	`it lacks the results, and may lack islands; to write a game as a map, use: crab graph GAME --map -o FILE.dot`)

// isDiagram knows a diagram by its legend, which Graphviz's programs keep too.
func (p *dotParser) isDiagram() bool {
	legend := p.settings.get("label")
	return legend.kind == markup && strings.Contains(legend.text, notation.DiagramLegend)
}

func (p *dotParser) applySettings(m *Map) error {
	if m.Title = labelText(p.settings.get("label"), "G", p.name); m.Title == "" && len(p.name) > 1 {
		m.Title = p.name // but not the customary "digraph G"
	}
	all := p.settings.with(p.local)
	if err := cmp.Or(p.misplaced(all, "the graph", "a bridge", "player", "again"),
		p.misplaced(all, "the graph", "an island", "result")); err != nil {
		return err
	}
	for _, name := range []string{"start", "turn"} {
		if local := p.local.get(name); local.isID() && local.text != p.settings.get(name).text {
			p.warn(local, "%s is set on a subgraph, and so is ignored; set it outside all subgraphs", name)
		}
	}
	if turn := p.settings.get("turn"); turn.text != "" {
		var ok bool
		if m.Turn, ok = notation.Player(turn.text); !ok {
			return p.errorAt(turn, fmt.Errorf("turn is %q, but must be white or black", turn.text))
		}
	}
	return p.applyStart(m, p.settings.get("start"))
}

// The layouts neato and fdp have a start of their own: a style, a seed or both.
var (
	layoutStyle = regexp.MustCompile(`^((regular|self|random)\d*)?$`)
	layoutSeed  = regexp.MustCompile(`^\d+$`)
)

func (p *dotParser) applyStart(m *Map, start token) error {
	isNumber := func(node *dotNode) bool { return layoutSeed.MatchString(node.name) }
	switch {
	case p.nodes[start.text] != nil:
		m.Start = start.text
	case layoutStyle.MatchString(start.text):
	case layoutSeed.MatchString(start.text) && !slices.ContainsFunc(p.order, isNumber):
		p.warn(start, "the start %s is no island, and is taken for the seed of a layout", start.text)
	default:
		return p.errorAt(start, fmt.Errorf("the start %q is not an island of the map", start.text))
	}
	return nil
}

func (p *dotParser) doubtNames() {
	if p.wideBlank.isID() {
		p.warn(p.wideBlank, "as in Graphviz, the no-break space in %q is part of the name", p.wideBlank.text)
	}
	if p.wideIndent.isID() {
		p.warn(p.wideIndent, "the no-break spaces that begin this line are skipped, but not by Graphviz")
	}
	if len(p.misspelt) == 0 {
		return
	}
	var guesses []string
	for _, name := range p.misspelt {
		guesses = append(guesses, fmt.Sprintf("%q (did you mean %s?)", name.text, intended(strings.ToLower(name.text))))
	}
	p.warn(p.misspelt[0], "ignoring %s", words.List(guesses, namesShown))
}

func (p *dotParser) errorAt(t token, err error) error {
	return textfile.ErrorAt(p.text, t.offset, "%w", err)
}

func (p *dotParser) misplaced(list attributes, on, belongs string, names ...string) error {
	for _, name := range names {
		if value := list.get(name); value.text != "" {
			return p.errorAt(value, fmt.Errorf("%s is set on %s, but belongs to %s", name, on, belongs))
		}
	}
	return nil
}

func (p *dotParser) addIsland(m *Map, node *dotNode) error {
	m.Islands = append(m.Islands, node.name)
	if len(node.attributes) == 0 {
		return nil
	}
	result, err := parseResult(node.get("result").text)
	if err != nil {
		return p.errorAt(node.get("result"), err)
	}
	if result != games.Ongoing {
		m.Results[node.name] = result
	}
	label := labelText(node.get("label"), "N", node.name)
	if label != "" && label != node.name && node.get("label").text != `\N` {
		m.Labels[node.name] = label
	}
	if start := node.get("start"); start.text != "" {
		access, err := parseAccess("start", start.text)
		if err != nil {
			return p.errorAt(start, err)
		}
		for _, mover := range []games.Player{games.White, games.Black} {
			if access.admits(mover) {
				m.Starts = append(m.Starts, games.Position[string]{Board: node.name, Mover: mover})
			}
		}
	}
	return cmp.Or(p.misplaced(node.attributes, "an island", "a bridge", "player", "again"),
		p.misplaced(node.attributes, "an island", "the graph", "turn"))
}

func (p *dotParser) addBridge(m *Map, edge dotEdge) (err error) {
	b := Bridge{From: edge.from.name, To: edge.to.name}
	if b.Open, err = parseAccess("player", edge.get("player").text); err != nil {
		return p.errorAt(edge.get("player"), err)
	}
	if b.Again, err = parseAgain(edge.get("again").text); err != nil {
		return p.errorAt(edge.get("again"), err)
	}
	if label := edge.get("label"); label.isID() {
		b.Name = labelText(label, "T", b.From, "H", b.To, "E", b.From+p.arrow()+b.To)
	}
	if m.Bridges = append(m.Bridges, b); !p.directed && b.From != b.To {
		b.From, b.To = b.To, b.From
		m.Bridges = append(m.Bridges, b)
	}
	return cmp.Or(p.misplaced(edge.attributes, "a bridge", "an island", "result", "start"),
		p.misplaced(edge.attributes, "a bridge", "the graph", "turn"))
}

var htmlTag = regexp.MustCompile(`<[^>]*>`)

// labelText is a label as Graphviz would show it, on one line. The pairs give
// the text of escapes such as \N.
func labelText(label token, escapes ...string) string {
	if label.kind == markup {
		return strings.Join(strings.Fields(html.UnescapeString(htmlTag.ReplaceAllString(label.text, " "))), " ")
	}
	if !strings.Contains(label.text, `\`) {
		return withoutEntities(strings.TrimSpace(label.text))
	}
	meaning := map[string]string{"n": " ", "l": " ", "r": " "}
	for i := 0; i < len(escapes); i += 2 {
		meaning[escapes[i]] = escapes[i+1]
	}
	var text strings.Builder
	for rest := label.text; rest != "" && text.Len() <= maxNameBytes; {
		plain, escaped, _ := strings.Cut(rest, `\`)
		letter := escaped[:min(1, len(escaped))]
		text.WriteString(plain + cmp.Or(meaning[letter], letter))
		rest = escaped[len(letter):]
	}
	return withoutEntities(strings.TrimSpace(text.String()))
}

var entity = regexp.MustCompile(`&#?\w+;`)

// withoutEntities needs the semicolon that HTML can do without, as Graphviz does.
func withoutEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, func(name string) string {
		if sign := html.UnescapeString(name); utf8.RuneCountInString(sign) == 1 {
			return sign
		}
		return name
	})
}
