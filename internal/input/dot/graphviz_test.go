package dot_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/internal/input/dot"
)

// dotWriter makes up DOT from few names, so that subgraphs, edges and keys recur.
type dotWriter struct {
	*rand.Rand
	arrow string
}

func (w dotWriter) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w dotWriter) name() string {
	if w.IntN(5) > 0 {
		return w.oneOf("a", "b", "c", "d")
	}
	return w.oneOf(`"a"`, "<b>", "c:n", `d:p:sw`, `"a"+"b"`, `<a>+"b"`, `"a" + <b>`, "ab", "a\u00a0b", "\"a\u00a0b\"",
		"-1.5", `"a&amp;b"`, `"a&b"`, `"q\"r"`, "\"a\\\nb\"", "ñ", `"node"`)
}

func (w dotWriter) list(choices ...string) string {
	var list []string
	for range w.IntN(3) {
		list = append(list, w.oneOf(choices...))
	}
	return "[" + strings.Join(list, w.oneOf(",", ";", " ", "][")) + "]"
}

func (w dotWriter) nodeList() string {
	return w.list("result=white", "result=black", "result=draw", `result=""`, "shape=box")
}

func (w dotWriter) edgeList() string {
	return w.list("player=white", "player=black", `player=""`, "again=true", "again=false",
		"label=x", `label="y"`, "key=j", "key=k", `key=""`, "color=red")
}

func (w dotWriter) operand(depth int) string {
	switch n := w.IntN(8); {
	case n < 2 && depth < 3:
		return w.oneOf("", "subgraph", "subgraph s", "subgraph s", "subgraph t", `SubGraph "s"`) + w.body(depth+1)
	case n == 2:
		return w.name() + ", " + w.name()
	}
	return w.name()
}

func (w dotWriter) statement(depth int) string {
	switch w.IntN(10) {
	case 0:
		return "node " + w.nodeList()
	case 1, 2:
		return "edge " + w.edgeList()
	case 3:
		return w.oneOf("turn=black", "graph [turn=white]", `turn=""`, "start=random", "rankdir=LR")
	case 4, 5:
		return w.operand(depth) + w.oneOf("", w.nodeList())
	}
	chain := w.operand(depth)
	for range 1 + w.IntN(2) {
		chain += " " + w.arrow + " " + w.operand(depth)
	}
	return chain + w.edgeList()
}

func (w dotWriter) body(depth int) string {
	text := " { "
	for range w.IntN(9 - 2*depth) {
		text += w.statement(depth) + w.oneOf(";", " ", "\n", " /* -> */ ", " // x\n")
	}
	return text + " }"
}

func randomDOT(seed uint64) string {
	w := dotWriter{Rand: rand.New(rand.NewPCG(seed, 0)), arrow: "->"}
	kind := w.oneOf("digraph", "digraph", "graph")
	if kind == "graph" {
		w.arrow = "--"
	}
	return w.oneOf("", "strict ") + kind + w.body(0) + "\n"
}

// reading is what a reader made of a graph. A bridge is from|to|player|again|name.
type reading struct {
	turn             string
	islands, bridges []string
}

const printGraphs = `
BEG_G { printf("G|%s\n", hasAttr($, "turn") ? aget($, "turn") : ""); }
N { printf("N|%s|%s\n", $.name, hasAttr($, "result") ? aget($, "result") : ""); }
E { printf("E|%s|%s|%s|%s|%s\n", $.tail.name, $.head.name, hasAttr($, "player") ? aget($, "player") : "",
	hasAttr($, "again") ? aget($, "again") : "", hasAttr($, "label") ? aget($, "label") : ""); }`

func readWithGraphviz(t *testing.T, texts []string) (readings []*reading) {
	gvpr := exec.Command("gvpr", printGraphs)
	gvpr.Stdin = strings.NewReader(strings.Join(texts, ""))
	out, err := gvpr.Output()
	if err != nil {
		t.Fatal(err)
	}
	var r *reading
	var directed bool
	for line := range strings.Lines(string(out)) {
		switch f := strings.Split(strings.TrimSuffix(line, "\n"), "|"); f[0] {
		case "G":
			r = &reading{turn: f[1]}
			directed = strings.Contains(texts[len(readings)], "digraph")
			readings = append(readings, r)
		case "N":
			r.islands = append(r.islands, f[1]+"|"+f[2])
		case "E":
			r.addEdge(directed, f[1], f[2], f[3:]...)
		}
	}
	return readings
}

func (r *reading) addEdge(directed bool, from, to string, values ...string) {
	rest := "|" + strings.Join(values, "|")
	r.bridges = append(r.bridges, from+"|"+to+rest)
	if !directed && from != to {
		r.bridges = append(r.bridges, to+"|"+from+rest)
	}
}

func readingOf(graph *dot.Graph) *reading {
	r := &reading{turn: graph.Settings.Get("turn").Text}
	for _, node := range graph.Nodes {
		r.islands = append(r.islands, node.Name+"|"+node.Get("result").Text)
	}
	for _, e := range graph.Edges {
		r.addEdge(graph.Directed, e.From.Name, e.To.Name,
			e.Get("player").Text, e.Get("again").Text, e.Get("label").Text)
	}
	return r
}

func (r *reading) ends() (ends []string) {
	for _, bridge := range r.bridges {
		ends = append(ends, strings.Join(strings.Split(bridge, "|")[:2], "|"))
	}
	slices.Sort(ends)
	return ends
}

func TestDOTIsReadAsGraphvizReadsIt(t *testing.T) {
	if _, err := exec.LookPath("gvpr"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Graphviz's gvpr is not installed")
	}
	texts := make([]string, 3000)
	for seed := range texts {
		texts[seed] = randomDOT(uint64(seed))
	}
	readings := readWithGraphviz(t, texts)
	if len(readings) != len(texts) {
		t.Fatalf("gvpr read %d graphs of %d", len(readings), len(texts))
	}
	for seed, want := range readings {
		graph, err := dot.Parse(t.Context(), texts[seed], "turn", "result", "player", "again", "label")
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, texts[seed])
		}
		got := readingOf(graph)
		// Keys can give a strict graph two edges between the same ends. Which of
		// them Graphviz then changes depends on the shape of its search tree.
		if strings.HasPrefix(texts[seed], "strict") && len(slices.Compact(want.ends())) < len(want.bridges) {
			got.bridges, want.bridges = got.ends(), want.ends()
		}
		slices.Sort(got.bridges)
		slices.Sort(want.bridges)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("seed %d:\n%s\n got %v\nwant %v", seed, texts[seed], got, want)
		}
	}
}
