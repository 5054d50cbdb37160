package quixo

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crab/crab/games"
)

// takeBack finds a position that has a legal move to p. It takes a tile off
// if that keeps the two sides level, as they are at the start.
func takeBack(g *Game, p games.Position[Board], random *rand.Rand) (before games.Position[Board], found bool) {
	mover := p.Mover.Opponent()
	mine, theirs := p.Board.sides(mover)
	isAhead := bits.OnesCount32(mine)+int(mover) > bits.OnesCount32(theirs)
	for _, wasBlank := range []bool{isAhead, false} {
		for _, i := range random.Perm(len(g.undos[mover])) {
			undo := &g.undos[mover][i]
			board := undo.apply(p.Board.packed())
			if wasBlank {
				board = unpack(board.packed() &^ undo.added)
			}
			if g.Result(board, mover) == games.Ongoing && slices.Contains(g.Moves(board, mover, nil), p.Board) {
				return games.Position[Board]{Board: board, Mover: mover}, true
			}
		}
	}
	return before, false
}

func tracesBack(g *Game, p games.Position[Board], random *rand.Rand) bool {
	for range 500 {
		before, found := takeBack(g, p, random)
		if !found || before == (games.Position[Board]{}) {
			return found
		}
		p = before
	}
	return false
}

// LeastIslands is a quarter of all positions. Here most of a random sample are traced back to the start.
func TestLeastIslands(t *testing.T) {
	g, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	const sample = 300
	random, reached := rand.New(rand.NewPCG(1, 2)), 0
	for range sample {
		p := games.Position[Board]{Mover: games.Player(random.IntN(2))}
		for cell := range 25 {
			if owner := random.IntN(3); owner < 2 {
				p.Board = unpack(p.Board.packed() | tile(games.Player(owner), cell))
			}
		}
		for range 20 {
			if tracesBack(g, p, random) {
				reached++
				break
			}
		}
	}
	claimed := float64(g.LeastIslands()) / (2 * math.Pow(3, 25))
	if share := float64(reached) / sample; share < claimed+0.15 { // five standard errors
		t.Errorf("only %.2f of the positions were traced back, and %.2f are claimed", share, claimed)
	}
}
