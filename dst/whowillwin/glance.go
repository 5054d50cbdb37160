package whowillwin

import (
	"errors"

	"github.com/crab/crab/games"
)

// In a game such as chess, the first move can lead the recursion astray for
// ever while the second mates in two. So while its path is long, a proof breaks
// off each time that its nodes have doubled, and looks for a short win.
const (
	longPath    = 256
	firstGlance = 4096
)

// errGlimpsed ends a proof whose answer a glance has filled in.
var errGlimpsed = errors.New("a short win was found")

// glance searches ever deeper from the root, for half as many nodes as are spent.
func (s *prover[B]) glance() error {
	if s.account.Nodes < s.nextGlance {
		return nil
	}
	until := s.account.Nodes * 3 / 2
	s.nextGlance = 2 * s.account.Nodes
	for plies := 1; plies < longPath && s.account.Nodes < until; plies++ {
		for _, player := range [...]games.Player{s.root.Mover, s.root.Mover.Opponent()} {
			switch won, move, err := s.winsWithin(s.root, player, plies, until); {
			case err != nil:
				return err
			case won:
				s.answer.Result, s.answer.Move = player.Wins(), new(move)
				return errGlimpsed
			}
		}
	}
	return nil
}

// winsWithin reports whether it finds a forced win of at most so many plies
// before the count of nodes reaches until. If the player is to move, it gives the move.
func (s *prover[B]) winsWithin(p games.Position[B], player games.Player, plies int, until int64) (won bool, move games.Position[B], err error) {
	if err := s.account.Visit(); err != nil || s.account.Nodes >= until {
		return false, move, err
	}
	first := len(s.path.moves)
	defer func() { s.path.moves = s.path.moves[:first] }()
	var result games.Result
	if result, s.path.moves = s.stepper.Expand(p, s.path.moves); result != games.Ongoing || plies == 0 {
		return result == player.Wins(), move, nil
	}
	if err := s.account.Hold(len(s.path.moves) - first); err != nil {
		return false, move, err
	}
	s.stepper.SortByHint(p, s.path.moves[first:])
	for i := first; i < len(s.path.moves); i++ {
		move = s.path.moves[i]
		if won, _, err = s.winsWithin(move, player, plies-1, until); err != nil || won == (p.Mover == player) {
			break
		}
	}
	return won, move, err
}
