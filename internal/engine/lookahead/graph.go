package lookahead

// This file labels the listed islands, by solving them as a game of its own up to four times.
//
// With the frontier drawn, whatever is won is proved. With the frontier won by each player in
// turn, a draw that changes is not proved, and a win that gets faster has only a bound on its
// distance. Each solve is the compact engine's, and so is linear.

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// graph is the islands within the horizon, by their numbers.
type graph struct {
	nodes []node
	// targets holds the bridges until they are labelled, and bridgeCount their number after that.
	targets     []uint32
	bridgeCount int64
	// hasFrontier is set if the game goes on beyond the last layer.
	hasFrontier bool
}

type node struct {
	// end is where the node's bridges end in targets.
	end   int
	index uint32
	mover games.Player
	// result is that of a finished game, and proved the outcome with best play.
	result, proved games.Result
	endless, rough bool
}

func (g *graph) extent() (bridges int64, whole bool) { return g.bridgeCount, !g.hasFrontier }

func (g *graph) bridges(island uint32) []uint32 {
	if island == 0 {
		return g.targets[:g.nodes[0].end]
	}
	return g.targets[g.nodes[island-1].end:g.nodes[island].end]
}

// cut takes the bridges from the islands of the last layer, which begins at first.
func (g *graph) cut(first int) {
	for i := first; i < len(g.nodes); i++ {
		g.nodes[i].end = g.nodes[first-1].end
	}
}

func (g *graph) label(config engine.Config) (err error) {
	defer func() { g.targets = nil }()
	g.bridgeCount, err = supposition{graph: g, frontier: games.Draw}.solve(config, func(n *node, c compact.Cell) {
		n.proved = c.Result()
		n.index = c.Index()
		n.endless = c.Endless()
	})
	if err != nil || !g.hasFrontier {
		return err
	}
	for _, winner := range []games.Result{games.WhiteWins, games.BlackWins} {
		_, err := supposition{graph: g, frontier: winner}.solve(config, func(n *node, c compact.Cell) {
			switch {
			case n.proved == winner:
				n.rough = c.Index() != n.index
			case c.Result() == winner:
				n.proved, n.index, n.endless = games.Ongoing, 0, false
			}
		})
		if err != nil {
			return err
		}
	}
	// So far a draw "can tie" if it reaches the frontier. That holds only if it
	// reaches a true tie, through proved draws.
	mayTie := func(n node) bool { return n.proved == games.Draw && n.result == games.Ongoing && !n.endless }
	if slices.ContainsFunc(g.nodes, mayTie) {
		_, err = supposition{graph: g, stall: true}.solve(config, func(n *node, c compact.Cell) {
			n.rough = n.rough || mayTie(*n) && c.Endless()
		})
	}
	return err
}

// supposition is a graph as a game, with a guess about what is not known.
type supposition struct {
	*graph
	// frontier is how the game ends there.
	frontier games.Result
	// stall makes play go on for ever on every island that is not proved.
	stall bool
}

// solve passes on the label of every node.
func (s supposition) solve(config engine.Config, note func(*node, compact.Cell)) (bridges int64, err error) {
	// With every island as a start, the table numbers them as the graph does.
	everyIsland := func(yield func(adapter.Position) bool) {
		for island, n := range s.nodes {
			if !yield(adapter.Position{Board: uint32(island), Mover: n.mover}) {
				return
			}
		}
	}
	table, err := compact.Solve[uint32](s, everyIsland, config)
	if err != nil {
		return 0, err
	}
	for island := range table.Len() {
		note(&s.nodes[island], table.Cell(island))
	}
	return table.Bridges(), nil
}

func (supposition) Start() uint32 { return 0 }

func (s supposition) Result(island uint32, _ games.Player) games.Result {
	if result := s.nodes[island].result; result != games.Ongoing || len(s.bridges(island)) > 0 {
		return result
	}
	return s.frontier
}

func (s supposition) Moves(island uint32, _ games.Player, buf []uint32) []uint32 {
	return append(buf, s.onward(island)...)
}

func (s supposition) Routes(island uint32, _ games.Player, buf []games.Position[uint32]) []games.Position[uint32] {
	for _, to := range s.onward(island) {
		buf = append(buf, games.Position[uint32]{Board: to, Mover: s.nodes[to].mover})
	}
	return buf
}

func (s supposition) onward(island uint32) []uint32 {
	if s.stall && s.nodes[island].proved == games.Ongoing {
		return []uint32{island}
	}
	return s.bridges(island)
}
