package analysis

import (
	"context"
	"errors"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Proof is what [Game.Prove] found out about a position.
type Proof struct {
	// Name is what outputs call the game.
	Name         string
	Position     Position
	PositionName string
	// Picture is nil if the game draws none.
	Picture *games.Picture
	// Over is set if the game has already ended.
	Over bool

	dst.Answer[dst.Board]
	// MoveName names the answer's move, if it has one.
	MoveName string
	// Stopped is the limit that left the result unknown, or nil.
	Stopped error
}

type proveFunc func(context.Context, Position, dst.Budget) (dst.Answer[dst.Board], error)

func proverOf[B comparable](game games.Game[B]) proveFunc {
	return func(ctx context.Context, p Position, budget dst.Budget) (dst.Answer[dst.Board], error) {
		typed, err := whowillwin.Prove(ctx, game, adapter.Unbox[B](p), budget)
		answer := dst.Answer[dst.Board]{Result: typed.Result, Nodes: typed.Nodes, Endings: typed.Endings, Bytes: typed.Bytes}
		if typed.Move != nil {
			answer.Move = new(adapter.Box(*typed.Move))
		}
		return answer, err
	}
}

// Prove is [whowillwin.Prove]. To run out of budget or time is not an error
// here: the proof's result is then Ongoing, and its Stopped says why.
func (g *Game) Prove(ctx context.Context, p Position, budget dst.Budget) (_ *Proof, err error) {
	defer adapter.Catch(&err)
	if err := g.rules.Check(p); err != nil {
		return nil, err
	}
	result, next := g.rules.Bridges(p)
	proof := &Proof{Name: g.Name, Position: p, PositionName: g.rules.Name(p), Over: result != games.Ongoing}
	if picture, ok := g.rules.Picture(p); ok {
		proof.Picture = &picture
	}
	proof.Answer, proof.Stopped = g.prove(ctx, p, budget)
	if err := proof.Stopped; err != nil && !errors.Is(err, dst.ErrLimit) && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	if proof.Move != nil {
		at := slices.Index(next, *proof.Move)
		if at < 0 {
			return nil, &adapter.Fault{Method: "Moves", Position: proof.PositionName, Problem: adapter.VariesProblem}
		}
		proof.MoveName = g.rules.MoveNames(p, next)[at]
	}
	return proof, nil
}
