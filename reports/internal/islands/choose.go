// Package islands makes the island diagram: it chooses the part of a solution
// to show, and draws that or writes it as DOT.
package islands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

type (
	island = dst.Island[dst.Board]
	move   = dst.Move[dst.Board]
)

// Options are those of reports.DiagramOptions, checked.
type Options struct {
	Depth, MaxIslands, Round int
	BestOnly, Fold           bool
	// Direction is Graphviz's rankdir.
	Direction string
}

// Graph is the part of a solution that a diagram shows.
type Graph struct {
	Options
	Nodes []*Node
	// Caption says what is shown, and how much is left out.
	Caption string

	index map[games.Position[dst.Board]]*Node
}

// Node is an island of the diagram.
type Node struct {
	Island island
	ID     string
	// Waiting reports that the island has no label yet, after the round that is shown.
	Waiting bool

	number, depth int
	// parent is the node that it was first reached from; nil for a root.
	parent *Node
	onLine bool
	// moves are those that the options allow, of all.
	moves  []move
	all    int
	edges  []*edge
	hidden int // moves with no arrow
}

type edge struct {
	to    *Node
	names []string // several, if folding made them one
	best  bool
	again bool
}

const (
	// Up to wholeNodes islands a diagram can still be read. Of a larger game,
	// fewer make a clearer picture than as many as would fit.
	wholeNodes, partNodes = 50, 30
	// edgesPerNode keeps a dense game from stalling the layout.
	edgesPerNode = 12
	// besideLine is how many other moves are shown at each step of the best line.
	besideLine = 3
)

// Choose takes all that the roots reach if that fits, and else the part around
// the best line from the first root.
func Choose(s *dst.Solution[dst.Board], roots []island, opts Options) (*Graph, error) {
	g := &Graph{Options: opts}
	room := cmp.Or(opts.MaxIslands, wholeNodes)
	whole, err := g.takeAll(roots, room)
	if err == nil && !whole {
		err = g.takePart(roots[0], cmp.Or(opts.MaxIslands, partNodes))
	}
	if err != nil {
		return nil, err
	}
	// A part is kept sparse: it has the bridges that its islands were reached by, and the best ones.
	if !whole || g.connect(true) > max(edgesPerNode*len(g.Nodes), wholeNodes*edgesPerNode) || g.arrows() > 2*mostArrows {
		g.connect(false)
	}
	if g.Caption = g.caption(s, whole); g.Round > 0 {
		g.Caption = g.roundCaption() + " " + g.Caption
	}
	return g, nil
}

const mostArrows = 2500

func (g *Graph) arrows() (n int) {
	for _, node := range g.Nodes {
		n += len(node.edges)
	}
	return n
}

func (g *Graph) reset() { g.Nodes, g.index = nil, map[games.Position[dst.Board]]*Node{} }

// add returns the island's node, making it if there is none.
func (g *Graph) add(at island, parent *Node) (*Node, error) {
	if node := g.index[at.Position]; node != nil {
		return node, nil
	}
	moves, err := at.Moves()
	node := &Node{Island: at, ID: at.ID(), number: len(g.Nodes), parent: parent, moves: moves, all: len(moves)}
	node.Waiting = g.Round > 0 && !labelledBy(g.Round, at)
	if parent != nil {
		node.depth = parent.depth + 1
	}
	if g.BestOnly {
		node.moves = slices.DeleteFunc(node.moves, func(m move) bool { return !m.Best })
	}
	if g.Depth > 0 && node.depth >= g.Depth {
		node.moves = nil
	}
	g.Nodes, g.index[at.Position] = append(g.Nodes, node), node
	if g.Fold {
		for _, image := range at.Images() {
			g.index[games.Position[dst.Board]{Board: image, Mover: at.Mover}] = node
		}
	}
	return node, err
}

func (g *Graph) takeAll(roots []island, room int) (fits bool, err error) {
	g.reset()
	for _, root := range roots {
		if _, err := g.add(root, nil); err != nil || len(g.Nodes) > room {
			return false, err
		}
	}
	if fits, err = g.spread(room); fits {
		err = g.followLine(g.Nodes[0], room)
	}
	return fits, err
}

// spread adds islands breadth first, and reports whether they all found room.
func (g *Graph) spread(room int) (bool, error) {
	for i := 0; i < len(g.Nodes); i++ {
		for _, m := range g.Nodes[i].moves {
			if g.index[m.To.Position] == nil && len(g.Nodes) >= room {
				return false, nil
			}
			if _, err := g.add(m.To, g.Nodes[i]); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

func (g *Graph) followLine(node *Node, room int) (err error) {
	for err == nil && !node.onLine {
		node.onLine = true
		if len(node.moves) > 0 && (len(g.Nodes) < room || g.index[node.moves[0].To.Position] != nil) {
			node, err = g.add(node.moves[0].To, node)
		}
	}
	return err
}

func (g *Graph) takePart(root island, room int) error {
	g.reset()
	first, err := g.add(root, nil)
	if err == nil {
		err = g.followLine(first, max(room/3, min(room, 2)))
	}
	line := slices.Clone(g.Nodes)
	for round := 0; round < besideLine && err == nil; round++ {
		for _, node := range line {
			if m, ok := g.mostTelling(node); ok && len(g.Nodes) < room && err == nil {
				_, err = g.add(m.To, node)
			}
		}
	}
	if err == nil && (g.MaxIslands > 0 || len(g.Nodes) < room/2) {
		_, err = g.spread(room)
	}
	return err
}

// mostTelling picks a move that is not drawn yet: one with a new outcome if
// there is one, else one with a new label, else the best.
func (g *Graph) mostTelling(node *Node) (chosen move, ok bool) {
	kinds, labels := map[dst.Kind]bool{}, map[dst.Label]bool{}
	for _, m := range node.moves {
		if g.index[m.To.Position] != nil {
			kinds[m.Value.Kind], labels[m.Value] = true, true
		}
	}
	for _, isNew := range []func(dst.Label) bool{
		func(l dst.Label) bool { return !kinds[l.Kind] }, func(l dst.Label) bool { return !labels[l] }, func(dst.Label) bool { return true },
	} {
		for _, m := range node.moves {
			if g.index[m.To.Position] == nil && isNew(m.Value) {
				return m, true
			}
		}
	}
	return move{}, false
}

// connect gives the nodes their edges, and counts those.
func (g *Graph) connect(every bool) int {
	for _, node := range g.Nodes {
		node.edges, node.hidden = nil, node.all
		byTarget := map[*Node]*edge{}
		for i, m := range node.moves {
			to := g.index[m.To.Position]
			if to == nil || !every && to.parent != node && i > 0 && byTarget[to] == nil {
				continue
			}
			if byTarget[to] == nil {
				byTarget[to] = &edge{to: to, best: m.Best, again: m.Again}
				node.edges = append(node.edges, byTarget[to])
			}
			byTarget[to].names = append(byTarget[to].names, m.Name())
			node.hidden--
		}
	}
	return g.arrows()
}

func (g *Graph) caption(s *dst.Solution[dst.Board], whole bool) string {
	shown, total, hidden := int64(len(g.Nodes)), s.Totals().Islands, 0
	for _, node := range g.Nodes {
		hidden += node.hidden
	}
	var limits []string
	if !whole {
		limits = append(limits, "around the best line")
	}
	if g.Depth > 0 {
		limits = append(limits, "within "+words.Plies(g.Depth))
	}
	if g.BestOnly {
		limits = append(limits, "by best moves only")
	}
	folded, drawn := "", words.Count(shown, "island", "islands")
	if g.Fold {
		folded = " Symmetric islands are drawn as one."
	}
	if h := s.Horizon(); g.Fold && !s.Settings().Symmetry && (h == nil || !h.Searched) { // then the total is of unfolded islands
		drawn, shown = words.Count(shown, "class", "classes")+" of islands", 0
		for p := range g.index {
			if _, err := s.At(p.Board, p.Mover); err == nil {
				shown++
			}
		}
	}
	switch h := s.Horizon(); {
	case h != nil && !h.Whole:
		return fmt.Sprintf("%s from %s, under a horizon of %s. A dashed island, T?, is unknown.%s",
			strings.TrimSpace(drawn+" "+strings.Join(limits, ", ")), g.Nodes[0].ID, words.Plies(h.Depth), folded)
	case shown >= total && hidden == 0:
		return fmt.Sprintf("The whole game: %s and %s.%s", drawn, words.Count(g.arrows(), "bridge", "bridges"), folded)
	case shown >= total:
		return fmt.Sprintf("All %s, with %s left out.%s", drawn, words.Count(hidden, "bridge", "bridges"), folded)
	}
	return fmt.Sprintf("%s from %s; %s of the game's %s islands %s left out.%s", strings.TrimSpace(drawn+" "+strings.Join(limits, ", ")),
		g.Nodes[0].ID, words.Number(total-shown), words.Number(total), map[bool]string{true: "is", false: "are"}[total-shown == 1], folded)
}

func (e *edge) label() string {
	label := words.List(e.names, 4)
	if e.again {
		label += " (again)"
	}
	return label
}

// Exits lists a node's bridges in words.
func (g *Graph) Exits(node *Node) string {
	var exits []string
	for _, e := range node.edges {
		exit := e.label() + " → " + e.to.ID
		if node.marksBest(e) {
			exit += "*"
		}
		exits = append(exits, exit)
	}
	if node.hidden > 0 {
		exits = append(exits, node.hiddenNote())
	}
	return strings.Join(exits, "; ")
}

func (n *Node) hiddenNote() string {
	return "+" + words.Count(n.hidden, "move", "moves") + " not shown"
}

// status says whose turn it is and how the game ends, in two short lines.
func (n *Node) status() (turn, outcome string) {
	v := n.Island.Verdict
	if turn = words.Player(n.Island.Mover) + " to move"; v.Over {
		turn = "game over"
	}
	winner, won := v.Result.Winner()
	switch {
	case won && v.Over:
		return turn, words.Player(winner) + " has won"
	case won && v.Rough:
		return turn, words.Player(winner) + " wins within " + words.Number(v.Plies)
	case won:
		return turn, words.Player(winner) + " wins in " + words.Number(v.Plies)
	case v.Result != games.Draw:
		return turn, "unknown"
	case v.Over:
		return turn, "tie"
	case v.Rough:
		return turn, "draw"
	case v.Endless:
		return turn, "draw, endless"
	}
	return turn, "draw, can tie"
}
