package islands

import (
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/reports/internal/phrase"
)

// noLabel stands for the meaning of an island that the diagram's round has not reached.
const noLabel = "no label yet"

// unlabelled stands for the label of such an island.
const unlabelled = "?"

// RoundOf is the round in which the DST reaches an island. The first labels the finished games,
// and each later one the G and P of its own index. The other draws are what no round reaches.
func RoundOf(at island) (round int, isReached bool) {
	if at.Verdict.Over {
		return 1, true
	}
	return at.Label.Index, at.Label.Kind != dst.T
}

// labelledBy reports whether the DST has reached an island after so many rounds.
func labelledBy(round int, at island) bool {
	own, isReached := RoundOf(at)
	return isReached && own <= round
}

// Label is the island's label, as far as the diagram's round knows it. It is empty with plain labels.
func (n *Node) Label() string {
	switch {
	case n.isPlain():
		return ""
	case n.waiting:
		return unlabelled
	}
	return n.Island.Label.String()
}

func (n *Node) isPlain() bool { return n.Island.Settings().Labels == dst.PlainLabels }

// Meaning is Label in words.
func (n *Node) Meaning() string {
	if n.waiting {
		return noLabel
	}
	return phrase.Meaning(n.Island)
}

func (n *Node) result() games.Result {
	if n.waiting {
		return games.Ongoing
	}
	return n.Island.Verdict.Result
}

// marksBest reports whether a bridge is shown as a best move, which takes a label.
func (n *Node) marksBest(e *edge) bool { return e.best && !n.waiting }

// roundCaption goes before the caption. It is empty unless one round is shown.
func (g *Graph) roundCaption() string {
	if g.Round == 0 {
		return ""
	}
	var fresh, waiting int
	for _, node := range g.Nodes {
		switch {
		case node.waiting:
			waiting++
		case max(node.Island.Label.Index, 1) == g.Round:
			fresh++
		}
	}
	return fmt.Sprintf("Round %s labels %s here, and leaves %s without a label. ",
		words.Number(g.Round), words.Count(fresh, "island", "islands"), words.Number(waiting))
}
