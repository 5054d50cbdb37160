package pirates

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/notation"
	"github.com/crab/crab/internal/textfile"
	"github.com/crab/crab/internal/words"
)

// toMap gives the parsed graph's attributes their meaning.
func (p *dotParser) toMap() (Map, error) {
	m := Map{Results: map[string]games.Result{}, Labels: map[string]string{}}
	if m.Title = labelText(p.settings.get("label"), "G", p.name); m.Title == "" && len(p.name) > 1 {
		m.Title = p.name // but not the customary "digraph G"
	}
	if err := cmp.Or(p.misplaced(p.settings, "the graph", "a bridge", "player", "again"),
		p.misplaced(p.settings, "the graph", "an island", "result")); err != nil {
		return m, err
	}
	if turn := p.settings.get("turn"); turn.isID() {
		var ok bool
		if m.Turn, ok = notation.Player(turn.text); !ok {
			return m, p.errorAt(turn, fmt.Errorf("turn is %q, but must be white or black", turn.text))
		}
	}
	if start := p.settings.get("start"); start.isID() {
		if m.Start = start.text; p.nodes[m.Start] == nil {
			return m, p.errorAt(start, fmt.Errorf("the start %q is not an island of the map", m.Start))
		}
	}
	for _, node := range p.order {
		if err := p.addIsland(&m, node); err != nil {
			return m, err
		}
	}
	if len(p.misspelt) > 0 {
		var guesses []string
		for _, name := range p.misspelt {
			guesses = append(guesses, fmt.Sprintf("%q (did you mean %s?)", name.text, intended(strings.ToLower(name.text))))
		}
		m.Warnings = append(m.Warnings, p.errorAt(p.misspelt[0], fmt.Errorf("ignoring %s", words.List(guesses, namesShown))).Error())
	}
	m.Bridges = make([]Bridge, 0, len(p.edges))
	warned := false
	for _, edge := range p.edges {
		if err := p.addBridge(&m, edge); err != nil {
			return m, err
		}
		if dir := edge.get("dir"); !warned && dir.text != "" && (dir.text == "forward") != (p.arrow == "->") {
			warned = true
			m.Warnings = append(m.Warnings, p.errorAt(dir, fmt.Errorf("dir=%s changes only the picture, not which way the bridge leads", dir.text)).Error())
		}
	}
	return m, nil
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
	if label := labelText(node.get("label"), "N", node.name); label != "" && label != node.name {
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
		b.Name = labelText(label, "T", b.From, "H", b.To, "E", b.From+p.arrow+b.To)
	}
	if m.Bridges = append(m.Bridges, b); p.arrow == "--" && b.From != b.To {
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
		return strings.TrimSpace(label.text)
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
	return strings.TrimSpace(text.String())
}
