package pirates

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/notation"
	"github.com/crab/crab/internal/input/dot"
	"github.com/crab/crab/internal/input/scan"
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

// dotReader gives a graph's attributes their meaning on a map.
type dotReader struct {
	*dot.Graph
	m Map
}

func parseDOT(ctx context.Context, text string) (Map, error) {
	graph, err := dot.Parse(ctx, text, "start", "turn", "result", "player", "again", "label", "dir")
	if err != nil {
		return Map{}, err
	}
	r := dotReader{graph, Map{Results: map[string]games.Result{}, Labels: map[string]string{}}}
	if r.isDiagram() {
		return Map{}, errDiagram
	}
	err = r.read()
	return r.m, err
}

func (r *dotReader) read() (err error) {
	if err = r.applySettings(); err != nil {
		return err
	}
	r.Meter.Stage("reading bridges", int64(len(r.Edges)))
	if r.m.Islands, err = progress.Grow(r.Meter, r.m.Islands, len(r.Nodes)); err != nil {
		return err
	}
	for i, node := range r.Nodes {
		if err := cmp.Or(r.addIsland(node), r.Meter.Tick(int64(i))); err != nil {
			return err
		}
	}
	r.warnOfNames()
	bridges := len(r.Edges)
	if !r.Directed {
		bridges *= 2
	}
	if r.m.Bridges, err = progress.Grow(r.Meter, []Bridge{}, bridges); err != nil {
		return err
	}
	for i, edge := range r.Edges {
		if err := cmp.Or(r.addBridge(edge), r.Meter.Tick(int64(i))); err != nil {
			return err
		}
		if dir := edge.Get("dir"); dir.Text != "" && (dir.Text == "forward") != r.Directed {
			r.Warn(dir, "dir=%s changes only the picture, not which way the bridge leads", dir.Text)
		}
	}
	r.m.Warnings = r.Warnings
	return nil
}

var errDiagram = errors.New(`this is a diagram that "crab graph" drew, not a map: ` +
	`it lacks the results, and may lack islands; to write a game as a map, use: crab graph GAME --map -o FILE.dot`)

// isDiagram knows a diagram by its legend, which Graphviz's programs keep too.
func (r *dotReader) isDiagram() bool {
	legend := r.Settings.Get("label")
	return legend.Kind == scan.Markup && strings.Contains(legend.Text, notation.DiagramLegend)
}

func (r *dotReader) applySettings() error {
	r.m.Title = dot.Label(r.Settings.Get("label"), "G", r.Name)
	if r.m.Title == "" && len(r.Name) > 1 {
		r.m.Title = r.Name // but not the customary "digraph G"
	}
	all := r.Settings.With(r.SubgraphSettings)
	if err := r.misplaced(all, "the graph", "player", "again", "result"); err != nil {
		return err
	}
	for _, name := range []string{"start", "turn"} {
		if local := r.SubgraphSettings.Get(name); local.IsID() && local.Text != r.Settings.Get(name).Text {
			r.Warn(local, "%s is set on a subgraph, and so is ignored; set it outside all subgraphs", name)
		}
	}
	if turn := r.Settings.Get("turn"); turn.Text != "" {
		mover, ok := notation.Player(turn.Text)
		if !ok {
			return r.ErrorAt(turn, "turn is %q, but must be white or black", turn.Text)
		}
		r.m.Turn = mover
	}
	return r.applyStart(r.Settings.Get("start"))
}

// The layouts neato and fdp have a start of their own: a style, a seed or both.
var (
	layoutStyle = regexp.MustCompile(`^((regular|self|random)\d*)?$`)
	layoutSeed  = regexp.MustCompile(`^\d+$`)
)

func (r *dotReader) applyStart(start scan.Token) error {
	isNumber := func(node *dot.Node) bool { return layoutSeed.MatchString(node.Name) }
	switch {
	case r.NodeNamed[start.Text] != nil:
		r.m.Start = start.Text
	case layoutStyle.MatchString(start.Text):
	case layoutSeed.MatchString(start.Text) && !slices.ContainsFunc(r.Nodes, isNumber):
		r.Warn(start, "the start %s is no island, and is taken for the seed of a layout", start.Text)
	default:
		return r.ErrorAt(start, "the start %q is not an island of the map", start.Text)
	}
	return nil
}

func (r *dotReader) warnOfNames() {
	if name := r.WideBlanks.InName; name.IsID() {
		r.Warn(name, "as in Graphviz, the no-break space in %q is part of the name", name.Text)
	}
	if indent := r.WideBlanks.Indent; indent.IsID() {
		r.Warn(indent, "the no-break spaces that begin this line are skipped, but not by Graphviz")
	}
	var guesses []string
	var first scan.Token
	for _, name := range r.Ignored {
		if known := intended(strings.ToLower(name.Text)); known != "" {
			first = cmp.Or(first, name)
			guesses = append(guesses, fmt.Sprintf("%q (did you mean %s?)", name.Text, known))
		}
	}
	if guesses != nil {
		r.Warn(first, "ignoring %s", words.List(guesses, namesShown))
	}
}

var belongsTo = map[string]string{
	"player": "a bridge", "again": "a bridge", "result": "an island", "start": "an island", "turn": "the graph",
}

// misplaced refuses the first of these attributes that is in the list.
func (r *dotReader) misplaced(list dot.Attributes, on string, names ...string) error {
	for _, name := range names {
		if value := list.Get(name); value.Text != "" {
			return r.ErrorAt(value, "%s is set on %s, but belongs to %s", name, on, belongsTo[name])
		}
	}
	return nil
}

func (r *dotReader) addIsland(node *dot.Node) error {
	r.m.Islands = append(r.m.Islands, node.Name)
	if len(node.Attributes) == 0 {
		return nil
	}
	result, err := parseResult(node.Get("result").Text)
	if err != nil {
		return r.ErrorAt(node.Get("result"), "%w", err)
	}
	if result != games.Ongoing {
		r.m.Results[node.Name] = result
	}
	label := dot.Label(node.Get("label"), "N", node.Name)
	if label != "" && label != node.Name && node.Get("label").Text != `\N` {
		r.m.Labels[node.Name] = label
	}
	if start := node.Get("start"); start.Text != "" {
		access, err := parseAccess("start", start.Text)
		if err != nil {
			return r.ErrorAt(start, "%w", err)
		}
		for mover := range games.Player(2) {
			if access.admits(mover) {
				r.m.Starts = append(r.m.Starts, games.Position[string]{Board: node.Name, Mover: mover})
			}
		}
	}
	return r.misplaced(node.Attributes, "an island", "player", "again", "turn")
}

func (r *dotReader) addBridge(edge dot.Edge) (err error) {
	b := Bridge{From: edge.From.Name, To: edge.To.Name}
	if b.Open, err = parseAccess("player", edge.Get("player").Text); err != nil {
		return r.ErrorAt(edge.Get("player"), "%w", err)
	}
	if b.Again, err = parseAgain(edge.Get("again").Text); err != nil {
		return r.ErrorAt(edge.Get("again"), "%w", err)
	}
	if label := edge.Get("label"); label.IsID() {
		b.Name = dot.Label(label, "T", b.From, "H", b.To, "E", b.From+r.Arrow()+b.To)
	}
	r.m.Bridges = append(r.m.Bridges, b)
	if !r.Directed && b.From != b.To {
		b.From, b.To = b.To, b.From
		r.m.Bridges = append(r.m.Bridges, b)
	}
	return r.misplaced(edge.Attributes, "a bridge", "result", "start", "turn")
}

// intended is the attribute that an unknown one is probably meant to be, or "".
func intended(name string) string {
	switch name {
	case "layer", "layers": // Graphviz's own
		return ""
	case "winner", "outcome":
		return "result"
	}
	letters := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	for _, known := range []string{"player", "result", "again", "start", "turn"} {
		if len(name) > len(known)+2 {
			continue
		}
		distance := levenshtein.ComputeDistance(name, known)
		if distance == 1 || distance == 2 && slices.Equal(letters(name), letters(known)) {
			return known
		}
	}
	return ""
}
