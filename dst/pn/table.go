package pn

import (
	"math/bits"
	"unsafe"

	"github.com/crab/crab/dst/internal/numbered"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
)

// table holds the positions that the search has met, with their moves, so that
// coming back to one needs neither the game nor a hash. When it is full it keeps
// the half that took the most work, and numbers that anew.
//
// Invariant: a node has all of its moves or none, in the same order each time.
//
// Cost: an eviction is linear in the table, and frees about half of it.
type table struct {
	game numbered.Game
	// nodes go by the numbers of their positions.
	nodes bulk.Chunks[node]
	moves bulk.Chunks[uint32]
}

type node struct {
	// effort is by attacker and then by player. The attacker's is the proof
	// number and the defender's the disproof number. It is 0 before the first look.
	effort [2][2]uint32
	// The moves are those from first to end. There are none until the node is expanded.
	first, end uint32
	// best counts from first to the move with which the mover wins, or else holds.
	best uint32
	// work is the search's progress at and below this node.
	work uint32
	// heldIn is the last pass in which the defender held here by way of a repeat.
	heldIn uint32

	mover games.Player
	// wins and cannotWin are proved, for each player.
	wins, cannotWin [2]bool
	isOver          bool
	onPath          bool
	// repeated is set when the search has come back here while it was on the path.
	repeated bool
}

func (n *node) wasLookedAt() bool { return n.effort[0][0] > 0 }

func (n *node) isExpanded() bool { return n.end > n.first }

func (n *node) isSettled(attacker games.Player) bool {
	return n.wins[attacker] || n.cannotWin[attacker]
}

func (n *node) setWinner(winner games.Player) {
	n.wins[winner] = true
	n.cannotWin[winner.Opponent()] = true
}

// result is Ongoing unless it is proved.
func (n *node) result() games.Result {
	switch {
	case n.wins[games.White]:
		return games.WhiteWins
	case n.wins[games.Black]:
		return games.BlackWins
	case n.cannotWin[games.White] && n.cannotWin[games.Black]:
		return games.Draw
	}
	return games.Ongoing
}

func (t *table) bytes() int64 {
	nodes := int64(t.nodes.Len()) * int64(unsafe.Sizeof(node{}))
	moves := int64(t.moves.Len()) * int64(unsafe.Sizeof(uint32(0)))
	return t.game.Bytes() + nodes + moves
}

// addNodes makes a node for each position that has been numbered since the last call.
func (t *table) addNodes() {
	for n := t.nodes.Len(); n < t.game.Len(); n++ {
		t.nodes.Push(node{mover: t.game.Mover(n)})
	}
}

// expand gives its moves to a node at which the game goes on, and counts them.
func (t *table) expand(n uint32) int {
	_, moves := t.game.Expand(n, true)
	t.addNodes()
	at := t.nodes.At(n)
	at.first = t.moves.Len()
	for _, to := range moves {
		t.moves.Push(to)
	}
	at.end = t.moves.Len()
	return len(moves)
}

// bestMove is the successor that an expanded node's best stands for.
func (t *table) bestMove(n *node) uint32 { return *t.moves.At(n.first + n.best) }

// evict keeps the root, the path and the nodes that took the most work. Those
// that are open for the attacker keep their moves. It returns the new number of each node that is kept.
func (t *table) evict(root uint32, attacker games.Player) (renumbered []uint32) {
	level := t.lowestKeptLevel(attacker)
	isWorthKeeping := func(n *node) bool { return n.onPath || bits.Len32(n.work) >= level }
	keepsMoves := func(n *node) bool { return isWorthKeeping(n) && !n.isSettled(attacker) }

	isKept := make([]bool, t.nodes.Len())
	isKept[root] = true
	for i := range t.nodes.Len() {
		n := t.nodes.At(i)
		isKept[i] = isKept[i] || isWorthKeeping(n)
		if keepsMoves(n) {
			for m := n.first; m < n.end; m++ {
				isKept[*t.moves.At(m)] = true
			}
		}
	}
	var kept []uint32
	renumbered = make([]uint32, t.nodes.Len())
	for i := range t.nodes.Len() {
		if isKept[i] {
			renumbered[i] = uint32(len(kept))
			kept = append(kept, i)
		}
	}

	smaller := table{game: t.game}
	for _, i := range kept {
		n := *t.nodes.At(i)
		first := smaller.moves.Len()
		if keepsMoves(&n) {
			for m := n.first; m < n.end; m++ {
				smaller.moves.Push(renumbered[*t.moves.At(m)])
			}
		}
		n.first, n.end = first, smaller.moves.Len()
		smaller.nodes.Push(n)
	}
	*t = smaller
	t.game.Keep(kept)
	return renumbered
}

// lowestKeptLevel is the fewest bits of work for which the nodes, with their moves, fill at most half of the table.
func (t *table) lowestKeptLevel(attacker games.Player) int {
	var sizes [33]int64
	for i := range t.nodes.Len() {
		n := t.nodes.At(i)
		size := int64(1)
		if !n.isSettled(attacker) {
			size += int64(n.end - n.first)
		}
		sizes[bits.Len32(n.work)] += size
	}
	room := int64(t.nodes.Len() / 2)
	level := len(sizes)
	for level > 1 && sizes[level-1] <= room {
		level--
		room -= sizes[level]
	}
	return level
}
