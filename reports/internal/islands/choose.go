// Package islands makes the island diagram: it chooses the part of a solution
// to show, and draws that or writes it as DOT.
//
// The choice is all that the roots reach, if that fits. Else it is the best line,
// with a few moves beside each step that lead to other outcomes. Every node but
// a root keeps the bridge that it was first reached by, so none floats free. The
// cost is one look-up of moves for each node, whatever the size of the game.
package islands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/reports/internal/query"
)

type (
	solution = dst.Solution[dst.Board]
	island   = dst.Island[dst.Board]
	move     = dst.Move[dst.Board]
	position = games.Position[dst.Board]
)

// Options are the fields of reports.DiagramOptions, which describes them.
type Options struct {
	Root              string
	Depth, MaxIslands int
	BestOnly, Fold    bool
	Direction         string
	Round             int
}

// rankdirs gives Graphviz's name for each direction.
var rankdirs = map[string]string{
	"": "TB", "down": "TB", "up": "BT", "right": "LR", "left": "RL", "tb": "TB", "bt": "BT", "lr": "LR", "rl": "RL",
}

func (o Options) rankdir() string { return rankdirs[strings.ToLower(o.Direction)] }

// Validate reports options that no game could be drawn with.
func (o Options) Validate() error {
	switch {
	case o.Depth < 0:
		return fmt.Errorf("a diagram cannot be %d plies deep", o.Depth)
	case o.Round < 0:
		return fmt.Errorf("the rounds of the DST count from 1, so there is no round %d", o.Round)
	case o.MaxIslands < 0 || o.MaxIslands > maxNodes:
		return fmt.Errorf("a diagram holds from 1 to %d islands, not %d; a map holds the whole game",
			maxNodes, o.MaxIslands)
	case o.rankdir() == "":
		return fmt.Errorf("the direction is %q, but must be down, up, right or left", o.Direction)
	}
	return nil
}

// Graph is the part of a solution that a diagram shows.
type Graph struct {
	Options
	Nodes []*Node
	// Caption says what is shown, and how much is left out.
	Caption string

	index map[position]*Node
	// traceNotes say how to read a trace, if this is the graph of one.
	traceNotes []string
}

// Node is an island of the diagram.
type Node struct {
	Island island
	ID     string
	// waiting reports that the island has no label yet, after the round that is shown.
	waiting bool
	// leastWidth widens its box for what a trace puts below.
	leastWidth float64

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
	maxNodes              = 2000
	// edgesPerNode and maxEdges keep a dense game from stalling the layout.
	edgesPerNode, maxEdges = 12, 5000
	// besideLine is how many other moves are shown at each step of the best line.
	besideLine = 3
)

// Choose takes all that the roots reach if that fits, and else the part around
// the best line from the first root.
func Choose(s *solution, opts Options) (*Graph, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if err := query.NeedWhole(s, "a diagram of one round"); err != nil && opts.Round > 0 {
		return nil, err
	}
	roots, err := findRoots(s, opts.Root)
	if err != nil {
		return nil, err
	}
	opts.Fold = opts.Fold || s.Settings().Symmetry
	g := &Graph{Options: opts, index: map[position]*Node{}}
	whole, err := g.takeAll(roots, cmp.Or(opts.MaxIslands, wholeNodes))
	if err == nil && !whole {
		g.Nodes = nil
		clear(g.index)
		err = g.takePart(roots[0], cmp.Or(opts.MaxIslands, partNodes))
	}
	if err != nil {
		return nil, err
	}
	g.connect(whole)
	if g.edgeCount() > min(edgesPerNode*max(len(g.Nodes), wholeNodes), maxEdges) {
		g.connect(false)
	}
	g.Caption = g.roundCaption() + g.caption(s, whole)
	return g, nil
}

// findRoots gives the one that is named, or else the usual start and then others as far as they could be drawn.
func findRoots(s *solution, named string) (roots []island, err error) {
	if named != "" {
		at, err := s.Find(named)
		return []island{at}, err
	}
	if start, err := s.Start(); err == nil {
		roots = append(roots, start)
	}
	for p := range s.Starts() {
		if len(roots) > maxNodes {
			break
		}
		if slices.ContainsFunc(roots, func(at island) bool { return at.Position == p }) {
			continue
		}
		at, err := s.At(p.Board, p.Mover)
		if err != nil {
			return nil, err
		}
		roots = append(roots, at)
	}
	return roots, nil
}

func (g *Graph) edgeCount() (n int) {
	for _, node := range g.Nodes {
		n += len(node.edges)
	}
	return n
}

// has reports whether the island that a move reaches has a node.
func (g *Graph) has(m move) bool { return g.index[m.To.Position] != nil }

// add returns the island's node, making it if there is none.
func (g *Graph) add(at island, parent *Node) (*Node, error) {
	if node := g.index[at.Position]; node != nil {
		return node, nil
	}
	moves, err := at.Moves()
	node := &Node{Island: at, ID: at.ID(), number: len(g.Nodes), parent: parent, moves: moves, all: len(moves)}
	node.waiting = g.Round > 0 && !labelledBy(g.Round, at)
	if parent != nil {
		node.depth = parent.depth + 1
	}
	if g.BestOnly {
		node.moves = slices.DeleteFunc(node.moves, func(m move) bool { return !m.Best })
	}
	if g.Depth > 0 && node.depth >= g.Depth {
		node.moves = nil
	}
	g.Nodes = append(g.Nodes, node)
	g.index[at.Position] = node
	if g.Fold {
		for _, image := range at.Images() {
			g.index[position{Board: image, Mover: at.Mover}] = node
		}
	}
	return node, err
}

func (g *Graph) takeAll(roots []island, room int) (fits bool, err error) {
	for _, root := range roots {
		if _, err := g.add(root, nil); err != nil || len(g.Nodes) > room {
			return false, err
		}
	}
	fits, err = g.spread(room)
	if fits {
		err = g.followLine(g.Nodes[0], room)
	}
	return fits, err
}

// spread adds islands breadth first, and reports whether they all found room.
func (g *Graph) spread(room int) (bool, error) {
	for i := 0; i < len(g.Nodes); i++ {
		for _, m := range g.Nodes[i].moves {
			if !g.has(m) && len(g.Nodes) >= room {
				return false, nil
			}
			if _, err := g.add(m.To, g.Nodes[i]); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// followLine adds and marks the best line, until it ends, repeats or has no room.
func (g *Graph) followLine(node *Node, room int) (err error) {
	for err == nil && !node.onLine {
		node.onLine = true
		if len(node.moves) > 0 && (len(g.Nodes) < room || g.has(node.moves[0])) {
			node, err = g.add(node.moves[0].To, node)
		}
	}
	return err
}

func (g *Graph) takePart(root island, room int) error {
	first, err := g.add(root, nil)
	if err == nil {
		lineRoom := max(room/3, min(room, 2)) // a third, but at least one move
		err = g.followLine(first, lineRoom)
	}
	if err != nil {
		return err
	}
	for _, node := range slices.Repeat(g.Nodes, besideLine) {
		if m, ok := g.sideMove(node); ok && len(g.Nodes) < room {
			if _, err := g.add(m.To, node); err != nil {
				return err
			}
		}
	}
	// Large boards would fill one long row, and shrink with it until none could be read.
	picture, _ := root.Picture()
	if g.MaxIslands > 0 || len(g.Nodes) < room/2 && !drawing.IsLarge(picture) {
		_, err = g.spread(room)
	}
	return err
}

// sideMove picks a move that is not drawn yet: one with a new outcome if
// there is one, else one with a new label, else the best.
func (g *Graph) sideMove(node *Node) (chosen move, ok bool) {
	kinds, labels := map[dst.Kind]bool{}, map[dst.Label]bool{}
	var undrawn []move
	for _, m := range node.moves {
		if g.has(m) {
			kinds[m.Value.Kind], labels[m.Value] = true, true
		} else {
			undrawn = append(undrawn, m)
		}
	}
	if len(undrawn) == 0 {
		return move{}, false
	}
	i := slices.IndexFunc(undrawn, func(m move) bool { return !kinds[m.Value.Kind] })
	if i < 0 {
		i = slices.IndexFunc(undrawn, func(m move) bool { return !labels[m.Value] })
	}
	return undrawn[max(i, 0)], true
}

// connect gives the nodes their edges: every one, or only the best ones and those that islands were reached by.
func (g *Graph) connect(every bool) {
	for _, node := range g.Nodes {
		node.edges = nil
		node.hidden = node.all
		byTarget := map[*Node]*edge{}
		for i, m := range node.moves {
			to := g.index[m.To.Position]
			if to != nil && byTarget[to] == nil && (every || i == 0 || to.parent == node) {
				byTarget[to] = &edge{to: to, best: m.Best, again: m.Again}
				node.edges = append(node.edges, byTarget[to])
			}
			if e := byTarget[to]; e != nil {
				e.names = append(e.names, m.DisplayName())
				node.hidden--
			}
		}
	}
}
