package search

import (
	"context"
	"slices"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
)

// prove tries the position first, since one good move settles it, and then each move that is still open.
func (s *searcher) prove(ctx context.Context, deadline time.Time) error {
	if !s.Known() {
		proof, err := s.proof(ctx, s.At.Position, time.Until(deadline)*2/3)
		if err != nil {
			return err
		}
		s.takeProof(proof)
	}
	left := s.Unknown()
	for i, m := range s.Moves {
		if m.Known() {
			continue
		}
		proof, err := s.proof(ctx, m.Move.To.Position, time.Until(deadline)/time.Duration(left))
		if err != nil {
			return err
		}
		s.Moves[i].learn(proof.Result)
		left--
	}
	s.learn(s.resultOfMoves())
	return nil
}

func (s *searcher) proof(ctx context.Context, p analysis.Position, share time.Duration) (*analysis.Proof, error) {
	if share <= 0 {
		return &analysis.Proof{}, nil
	}
	timed, stop := context.WithTimeoutCause(ctx, share, errTimeUp)
	defer stop()
	return s.game.ProveWith(timed, p, analysis.ProveOptions{Solver: "alphabeta", Budget: dst.Budget{Bytes: s.bytes}})
}

// takeProof passes the position's result on to the move that keeps it or, if it is lost, to every move.
func (s *searcher) takeProof(proof *analysis.Proof) {
	s.learn(proof.Result)
	isLost := proof.Result == s.At.Mover.Opponent().Wins()
	for i, m := range s.Moves {
		if isLost || proof.Move != nil && m.Move.To.Position == *proof.Move {
			s.Moves[i].learn(proof.Result)
		}
	}
}

// learn takes a proved result, unless there is none or it is known already.
func (f *Finding) learn(result games.Result) {
	if result != games.Ongoing && !f.Known() {
		*f = Finding{Verdict: dst.Verdict{Result: result}, Unmeasured: true}
	}
}

// resultOfMoves is what follows for the position from what is known of its moves.
func (s *searcher) resultOfMoves() games.Result {
	mover := s.At.Mover
	for _, result := range []games.Result{mover.Wins(), games.Ongoing, games.Draw} {
		if slices.ContainsFunc(s.Moves, func(m Move) bool { return m.Verdict.Result == result }) {
			return result
		}
	}
	return mover.Opponent().Wins()
}
