package analysis

import (
	"context"
	"errors"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Proof is what [Game.Prove] found out about a position.
type Proof struct {
	// Name is what outputs call the game. In misère play it ends in " --misere".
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
	// MoveDisplayName is its name for people; see [dst.Move.DisplayName].
	MoveDisplayName string
	// Stopped is the limit that left the result unknown, or nil.
	Stopped error
}

// Prove is [whowillwin.Prove]. To run out of budget or time is not an error
// here: the proof's result is then Ongoing, and its Stopped says why.
func (g *Game) Prove(ctx context.Context, p Position, budget dst.Budget) (_ *Proof, err error) {
	defer adapter.Catch(&err)
	if err := g.boxed.Check(p); err != nil {
		return nil, err
	}
	result, _ := g.boxed.Expand(p)
	proof := &Proof{Name: g.Name, Position: p, PositionName: g.boxed.Name(p), Over: result != games.Ongoing}
	if g.boxed.IsMisere {
		proof.Name += " --misere"
	}
	if picture, ok := g.boxed.Picture(p); ok {
		proof.Picture = &picture
	}
	proof.Answer, proof.Stopped = g.typed.prove(ctx, p, budget)
	if err := proof.Stopped; err != nil && !errors.Is(err, dst.ErrLimit) && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	if proof.Move != nil {
		names, displayNames := g.boxed.LineNames([]Position{p, *proof.Move})
		proof.MoveName, proof.MoveDisplayName = names[0], displayNames[0]
	}
	return proof, nil
}
