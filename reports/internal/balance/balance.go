// Package balance works out how a solved game goes when its players make mistakes.
//
// In a small game the chances are exact: they are carried forward ply by ply.
// In a large one they are estimated from seeded games.
package balance

import (
	"context"
	"math/rand/v2"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/progress"
)

const (
	// Horizon is the number of plies after which a game counts as unfinished.
	Horizon = 1000

	exactPositions = 250_000
	exactSteps     = 60_000_000
	mostGames      = 2500
	// mostWork bounds the moves that one estimate looks up, in a game that is long or wide.
	mostWork = 300_000
)

// Match gives each player's chance of making any move at random, in the place
// of one of the best.
type Match [2]float64

// Outcome is how a match goes.
type Outcome struct {
	// Chances is by result; that of Ongoing is of no end within the horizon.
	Chances [4]float64
	// Plies is the mean length of the games that end.
	Plies float64
	// Games is how many were played for an estimate, or 0 if the figures are exact.
	Games int
}

type island = dst.Island[dst.Board]

// Model is the part of a game that has been played through.
type Model struct {
	solution *dst.Solution[dst.Board]
	nodes    []node
	index    map[games.Position[dst.Board]]int32
	work     int
}

type node struct {
	games.Position[dst.Board]
	ended games.Result
	// next is nil until it is needed. Its first best moves are the best.
	next []int32
	best int
}

// New prepares to play from an island of the solution.
func New(solution *dst.Solution[dst.Board], start island) *Model {
	m := &Model{solution: solution, index: map[games.Position[dst.Board]]int32{}}
	m.add(start)
	return m
}

func (m *Model) add(at island) int32 {
	i, known := m.index[at.Position]
	if !known {
		i = int32(len(m.nodes))
		m.index[at.Position], m.nodes = i, append(m.nodes, node{Position: at.Position})
		if at.Verdict.Over {
			m.nodes[i].ended = at.Verdict.Result
		}
	}
	return i
}

func (m *Model) expanded(i int32) (node, error) {
	n := m.nodes[i]
	if n.next != nil || n.ended != games.Ongoing {
		return n, nil
	}
	at, err := m.solution.At(n.Board, n.Mover)
	if err != nil {
		return n, err
	}
	moves, err := at.Moves()
	for _, move := range moves {
		if n.next = append(n.next, m.add(move.To)); move.Best {
			n.best++
		}
	}
	m.nodes[i], m.work = n, m.work+len(moves)
	return n, err
}

// Play works out a match.
func (m *Model) Play(ctx context.Context, match Match) (o Outcome, err error) {
	meter := progress.Start(ctx, "playing imperfect games", 0)
	exact := false
	if totals := m.solution.Totals(); totals.Positions <= exactPositions && totals.Bridges <= 20*exactPositions {
		o, exact, err = m.carry(meter, match)
	}
	if !exact && err == nil {
		o, err = m.sample(meter, match)
	}
	if ended := 1 - o.Chances[games.Ongoing]; ended > 1e-12 {
		o.Plies /= ended
	}
	return o, err
}

// carry moves the chance of being on each island forward, unless that takes too long.
func (m *Model) carry(meter *progress.Meter, match Match) (o Outcome, done bool, err error) {
	live, chance := []int32{0}, []float64{1}
	var next []float64
	for ply, steps := 0, 0; len(live) > 0; ply++ {
		var reached []int32
		var going float64
		for _, i := range live {
			n, err := m.expanded(i)
			if steps += len(n.next); err != nil || steps > exactSteps {
				return o, false, err
			}
			p := chance[i]
			if chance[i] = 0; n.ended != games.Ongoing || ply == Horizon {
				if o.Chances[n.ended] += p; n.ended != games.Ongoing {
					o.Plies += p * float64(ply)
				}
				continue
			}
			next, going = append(next, make([]float64, len(m.nodes)-len(next))...), going+p
			for k, to := range n.next {
				share := p * match[n.Mover] / float64(len(n.next))
				if k < n.best {
					share += p * (1 - match[n.Mover]) / float64(n.best)
				}
				if next[to] == 0 && share > 0 {
					reached = append(reached, to)
				}
				next[to] += share
			}
		}
		if live, chance, next = reached, next, chance; going < 1e-10 { // too little to show
			break
		}
		if err := meter.Update(int64(steps)); err != nil {
			return o, false, err
		}
	}
	return o, true, nil
}

func (m *Model) sample(meter *progress.Meter, match Match) (o Outcome, err error) {
	random := rand.New(rand.NewPCG(1, 2))
	for m.work = 0; o.Games < mostGames && m.work < mostWork; o.Games++ {
		n, err := m.expanded(0)
		ply := 0
		for ; err == nil && n.ended == games.Ongoing && ply < Horizon && m.work < 2*mostWork; ply++ {
			choices := n.next[:n.best]
			if random.Float64() < match[n.Mover] {
				choices = n.next
			}
			n, err = m.expanded(choices[random.IntN(len(choices))])
		}
		if err == nil {
			err = meter.Update(int64(o.Games))
		}
		if err != nil {
			return o, err
		}
		if o.Chances[n.ended]++; n.ended != games.Ongoing {
			o.Plies += float64(ply)
		}
	}
	for i := range o.Chances {
		o.Chances[i] /= float64(o.Games)
	}
	o.Plies /= float64(o.Games)
	return o, nil
}
