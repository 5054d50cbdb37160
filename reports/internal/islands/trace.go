package islands

// This file marks a diagram's islands with the step at which each solver comes to them. panels.go draws that.

import (
	"fmt"
	"math"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/reports/internal/phrase"
)

// Traced is a graph with a panel for each search.
type Traced struct {
	graph  *Graph
	panels []panel
}

type panel struct {
	analysis.Search
	caption string
	// steps has for each node its first visit or its round, counted from 1.
	steps []int
}

// The steps that are no numbers.
const (
	never = 0
	// last is that of a draw, which no round reaches.
	last = math.MaxInt
)

// Trace finds the graph's islands in each search. An island that stands for several counts at the first of them.
func (g *Graph) Trace(searches []analysis.Search) *Traced {
	t := &Traced{graph: g}
	var hasVisits, hasRounds bool
	for _, search := range searches {
		p := panel{Search: search, steps: make([]int, len(g.Nodes))}
		if search.ByRounds {
			p.numberRounds(g)
		} else {
			p.numberVisits(g)
		}
		p.caption = p.describe()
		t.panels = append(t.panels, p)
		hasVisits, hasRounds = hasVisits || !search.ByRounds, hasRounds || search.ByRounds
	}
	g.traceNotes = nil
	if hasVisits {
		g.traceNotes = append(g.traceNotes,
			"Visit 3 is the third island that the search came to. Nodes count its returns to an island too.")
	}
	if hasRounds {
		g.traceNotes = append(g.traceNotes,
			"The DST labels finished games in round 1, and works back. What no round reaches is a draw.")
	}
	return t
}

func (p panel) numberVisits(g *Graph) {
	for i, at := range p.Visited {
		if node := g.index[at]; node != nil && p.steps[node.number] == never {
			p.steps[node.number] = i + 1
		}
	}
}

func (p panel) numberRounds(g *Graph) {
	for i, node := range g.Nodes {
		p.steps[i] = last
		if round, isReached := RoundOf(node.Island); isReached {
			p.steps[i] = round
		}
	}
}

func (p panel) describe() string {
	if p.ByRounds {
		return fmt.Sprintf("%s labelled. Result: %s.",
			words.Count(p.Nodes, "island", "islands"), phrase.Outcome(p.Result))
	}
	text := fmt.Sprintf("%s visited, in %s. Result: %s", words.Count(len(p.Visited), "position", "positions"),
		words.Count(p.Nodes, "node", "nodes"), phrase.Outcome(p.Result))
	if p.Stopped != nil {
		text += ", as " + p.Stopped.Error()
	}
	return text + "."
}

func (p panel) unit() string {
	if p.ByRounds {
		return "round"
	}
	return "visit"
}

const notVisited = "not visited"

// tag words a node's step.
func (p panel) tag(n *Node) string {
	switch step := p.steps[n.number]; step {
	case never:
		return notVisited
	case last:
		return "no round"
	default:
		return p.unit() + " " + words.Number(step)
	}
}

// Tags words the step at which each solver comes to a node.
func (t *Traced) Tags(n *Node) (tags []string) {
	for _, p := range t.panels {
		tags = append(tags, p.tag(n))
	}
	return tags
}

// Captions tells each solver's totals and result, for where there is no picture.
func (t *Traced) Captions() string {
	var captions []string
	for _, p := range t.panels {
		captions = append(captions, p.Solver+": "+p.caption)
	}
	return strings.Join(captions, " ")
}
