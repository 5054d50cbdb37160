package crosscheck

// This file lets a search finish in a game of any size: it is given only the part of the game that is
// nearest to a position. Where that part ends and the game does not, the DST's outcome stands for the rest.

import (
	"github.com/crab/crab/dst/alphabeta"
	"github.com/crab/crab/dst/mcts"
	"github.com/crab/crab/dst/pn"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/dst/zermelo"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// nearby is such a part. It is a game whose boards are the numbers of its positions, and it starts at 0.
type nearby struct {
	results []games.Result
	// The moves of a position end at its place in ends.
	ends  []int32
	moves []games.Position[int32]
	// isCut is set if any result is the DST's.
	isCut bool
}

// partSolvers has the searches for such a game.
// They stand apart from the generic table, which each notebook cell compiles.
var partSolvers = map[string]func(*nearby) Solver[int32]{
	"whowillwin":       func(part *nearby) Solver[int32] { return whowillwin.Memoised[int32](part) },
	"zermelo":          func(part *nearby) Solver[int32] { return zermelo.Memoised[int32](part) },
	"whowillwin-plain": func(part *nearby) Solver[int32] { return whowillwin.Plain[int32](part) },
	"zermelo-plain":    func(part *nearby) Solver[int32] { return zermelo.Plain[int32](part) },
	"alphabeta":        func(part *nearby) Solver[int32] { return outcomeSolver[int32]{alphabeta.New[int32](part)} },
	"pn":               func(part *nearby) Solver[int32] { return pn.New[int32](part) },
	"mcts":             func(part *nearby) Solver[int32] { return mcts.New[int32](part, mcts.Options{}) },
}

// nearbyOf goes breadth first, until it has so many moves.
func (l labelling) nearbyOf(start adapter.Position, maxMoves int64) (*nearby, error) {
	n := new(nearby)
	positions, numbers := []adapter.Position{start}, map[adapter.Position]int32{start: 0}
	for i := 0; i < len(positions); i++ {
		p := positions[i]
		var result games.Result
		var next []adapter.Position
		if int64(len(n.moves)) < maxMoves {
			result, next = l.game.Expand(p)
		} else {
			at, err := l.solution.At(p.Board, p.Mover)
			if err != nil {
				return nil, err
			}
			result, n.isCut = at.Verdict.Result, n.isCut || !at.Verdict.Over
		}
		for _, to := range next {
			number, isKnown := numbers[to]
			if !isKnown {
				number = int32(len(positions))
				positions, numbers[to] = append(positions, to), number
			}
			n.moves = append(n.moves, games.Position[int32]{Board: number, Mover: to.Mover})
		}
		n.results, n.ends = append(n.results, result), append(n.ends, int32(len(n.moves)))
	}
	return n, nil
}

func (*nearby) Start() int32 { return 0 }

func (n *nearby) Result(board int32, _ games.Player) games.Result { return n.results[board] }

func (n *nearby) Routes(board int32, _ games.Player, buf []games.Position[int32]) []games.Position[int32] {
	start := int32(0)
	if board > 0 {
		start = n.ends[board-1]
	}
	return append(buf, n.moves[start:n.ends[board]]...)
}

func (n *nearby) Moves(board int32, mover games.Player, buf []int32) []int32 {
	for _, to := range n.Routes(board, mover, nil) {
		buf = append(buf, to.Board)
	}
	return buf
}
