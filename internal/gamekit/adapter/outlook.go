package adapter

import "github.com/crab/crab/games"

// From is the same rules with p as their only start.
func (g *Game) From(p Position) *Game {
	from := *g
	from.start, from.starts = func() (Position, bool) { return p, true }, nil
	return &from
}

// Outcome is the result that Expand gives, for less work.
func (s *Stepper[B]) Outcome(p games.Position[B]) games.Result {
	s.at, s.method = p, "Result"
	result := s.game.Result(p.Board, p.Mover)
	if result == games.Ongoing {
		s.method = "Moves"
		moves := len(s.game.Moves(p.Board, p.Mover, s.boards[:0]))
		s.count(moves)
		if moves > cap(s.boards) {
			s.boards = make([]B, 0, 2*moves)
		} else if moves == 0 {
			result = p.Mover.Opponent().Wins()
		}
	} else if result > games.Draw {
		s.Expand(p, nil) // names the fault
	}
	s.method = ""
	return result
}
