package mcts

import (
	"cmp"
	"math"

	"github.com/crab/crab/games"
)

// A score is 1 for a win, 0 for a loss and half for a draw.
const drawScore = 0.5

// exploration weighs a move's few visits against its mean score.
const exploration = 1.0

// scoreOf takes an unfinished game for a draw.
func scoreOf(result games.Result, player games.Player) float64 {
	switch result {
	case player.Wins():
		return 1
	case player.Opponent().Wins():
		return 0
	}
	return drawScore
}

// mean is a player's score over the playouts through a node, or that of its result.
func (n *node) mean(player games.Player) float64 {
	switch {
	case n.result != games.Ongoing || n.visits == 0:
		return scoreOf(n.result, player)
	case player == n.mover:
		return n.score / n.visits
	}
	return 1 - n.score/n.visits
}

// mostPromising is the move with the highest upper confidence bound, among
// those that have no result and that this descent has not been to.
func (g *graph) mostPromising(parent *node, descent uint64) (best uint32, ok bool) {
	logVisits := math.Log(parent.visits + 1)
	highest := math.Inf(-1)
	for e := parent.first; e < parent.end; e++ {
		to, child := g.follow(e)
		if child.result != games.Ongoing || child.seenIn == descent {
			continue
		}
		if child.visits == 0 {
			return to, true
		}
		// The conversion forbids a fused multiply and add, which only some processors would use.
		bonus := float64(exploration * math.Sqrt(logVisits/child.visits))
		if bound := child.mean(parent.mover) + bonus; bound > highest {
			best, highest, ok = to, bound, true
		}
	}
	return best, ok
}

// bestMove is the one to play from an expanded node.
func (g *graph) bestMove(parent *node) uint32 {
	best, bestChild := g.follow(parent.first)
	for e := parent.first + 1; e < parent.end; e++ {
		if to, child := g.follow(e); compareMoves(parent.mover, child, bestChild) > 0 {
			best, bestChild = to, child
		}
	}
	if !parent.canDraw || bestChild.result != games.Ongoing {
		return best
	}
	// The search shuns a proved draw, so visits cannot rank it.
	if parent.result == games.Ongoing && bestChild.mean(parent.mover) > drawScore {
		return best
	}
	for e := parent.first; ; e++ {
		if to, child := g.follow(e); child.result == games.Draw {
			return to
		}
	}
}

// compareMoves ranks first the shortest win, then the most visited move with no
// result, then a draw, and then the longest loss.
func compareMoves(mover games.Player, a, b *node) int {
	switch {
	case a.result != b.result:
		return cmp.Compare(rankOf(a.result, mover), rankOf(b.result, mover))
	case a.result == games.Ongoing:
		return cmp.Or(cmp.Compare(a.visits, b.visits), cmp.Compare(a.mean(mover), b.mean(mover)))
	case a.result == mover.Wins():
		return cmp.Compare(b.plies, a.plies)
	}
	return cmp.Compare(a.plies, b.plies)
}

func rankOf(result games.Result, mover games.Player) int {
	switch result {
	case mover.Wins():
		return 3
	case games.Ongoing:
		return 2
	case games.Draw:
		return 1
	}
	return 0
}
