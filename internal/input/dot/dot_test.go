package dot_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/internal/input/dot"
	"github.com/crab/crab/internal/input/scan"
)

func parse(t *testing.T, text string) *dot.Graph {
	t.Helper()
	graph, err := dot.Parse(t.Context(), text, "player", "label")
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return graph
}

func TestSyntax(t *testing.T) {
	for text, want := range map[string]string{
		`digraph { a -> {b c} -> d }`:                                                  "a>b a>c b>d c>d",
		`digraph { a -> <<i>b</i>> -> .5 }`:                                            "a><i>b</i> <i>b</i>>.5",
		`digraph { edge [player=white] subgraph s {a b} c -> subgraph s [player=""] }`: "c>a c>b",
		"digraph\u00a0{ a\u00a0-> b }":                                                 "a>b",
		`digraph { subgraph p { subgraph s {x} } subgraph q { a -> subgraph s {y} } }`: "a>y",
		`digraph { a -> b [key=k]; a -> b [key=k, player=black] }`:                     "a>b:black",
		`digraph { subgraph s {a -> b} edge [player=black] subgraph s {b -> c} }`:      "a>b b>c:black",
		`graph { a -- b }`: "a>b",
		`strict digraph { a -> b; a -> b [player=white] }`:          "a>b:white",
		`digraph { {edge [player=black] a -> b} b -> c }`:           "a>b:black b>c",
		"# x\nDiGraph G { /* y */ a:n -> 1W // z\n }":               "a>1W",
		`digraph { "a\"" + "b" -> -1.5 [color=red, PLAYER=White] }`: `a"b>-1.5:White`,
	} {
		var edges []string
		for _, e := range parse(t, text).Edges {
			edges = append(edges, strings.TrimSuffix(e.From.Name+">"+e.To.Name+":"+e.Get("player").Text, ":"))
		}
		if got := strings.Join(edges, " "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                     `line 1, column 1: expected "digraph" or "graph"`,
		"digraph {\na -- b }":                  "line 2, column 3: a digraph joins",
		"digraph {\na-b }":                     "line 2, column 2: unexpected",
		"digraph {\na -> “b” }":                "line 2, column 6: a curly quote",
		"digraph {\n\"a }":                     "line 2, column 1: the file ends inside the string",
		"digraph {\n/* a }":                    "line 2, column 1: the file ends inside the comment",
		"digraph {\na -> b":                    `line 2, column 7: expected "}"`,
		"digraph {a}\ndigraph {b}":             "line 2, column 1: expected the end",
		"digraph " + strings.Repeat("{", 2000): "nested deeper",
	} {
		if _, err := dot.Parse(t.Context(), text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: got error %v, want one with %q", text, err, cause)
		}
	}
}

func TestOnlyTheFirstUseOfAnIgnoredAttributeIsKept(t *testing.T) {
	graph := parse(t, `graph{a[Color=red,label=x]b[color=red]}`)
	want := []scan.Token{{Kind: scan.Word, Text: "Color", Offset: 8}}
	if !slices.Equal(graph.Ignored, want) || graph.NodeNamed["a"].Get("color").IsID() {
		t.Errorf("ignored %v, and kept %v", graph.Ignored, graph.NodeNamed["a"].Attributes)
	}
}

func TestBegins(t *testing.T) {
	for text, want := range map[string]bool{"// x\nstrict graph g {": true, "graph,digraph": false, "": false} {
		if dot.Begins(t.Context(), text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestLabel(t *testing.T) {
	for written, want := range map[string]string{
		// The right text is what dot -Tsvg shows.
		`"x &lt; y &amp &#65; &foo; &notit; &amp;lt;"`: "x < y &amp A &foo; &notit; &lt;",
		`"to\n\N \\N"`:       `to a \N`,
		`<<b>x</b> &amp; y>`: "x & y",
	} {
		label := parse(t, "graph { a [label="+written+"] }").Nodes[0].Get("label")
		if got := dot.Label(label, "N", "a"); got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}
