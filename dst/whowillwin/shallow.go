package whowillwin

import (
	"errors"

	"github.com/crab/crab/games"
)

// In a game such as chess, the first move can lead the recursion astray for
// ever while the second mates in two. So while its path is long, a proof breaks
// off each time that its nodes have doubled, and looks for a short win.
//
// That look is iterative deepening with no cache. It reports only wins that it
// has proved, and takes at most half as many nodes as were used before it.

const (
	// longPath is in plies, and firstShallow in nodes.
	longPath     = 256
	firstShallow = 4096
)

// errShortWin ends a proof whose answer a shallow search has filled in.
var errShortWin = errors.New("a short win was found")

// shallowSearch searches ever deeper from the root, if it is time to.
func (s *prover[B]) shallowSearch() error {
	if s.account.Nodes < s.nextShallow {
		return nil
	}
	until := s.account.Nodes * 3 / 2
	s.nextShallow = 2 * s.account.Nodes
	for plies := 1; plies < longPath && s.account.Nodes < until; plies++ {
		for _, player := range [...]games.Player{s.root.Mover, s.root.Mover.Opponent()} {
			won, move, err := s.winsWithin(s.root, player, plies, until)
			if err != nil {
				return err
			}
			if won {
				s.answer.Result, s.answer.Move = player.Wins(), new(move)
				return errShortWin
			}
		}
	}
	return nil
}

// winsWithin reports whether it finds a forced win of at most so many plies
// before the count of nodes reaches until. If the player is to move, it gives the move.
func (s *prover[B]) winsWithin(
	p games.Position[B], player games.Player, plies int, until int64,
) (won bool, move games.Position[B], err error) {
	if err := s.account.Visit(); err != nil || s.account.Nodes >= until {
		return false, move, err
	}
	first := len(s.path.Moves)
	defer func() { s.path.Moves = s.path.Moves[:first] }()
	var result games.Result
	result, s.path.Moves = s.stepper.Expand(p, s.path.Moves)
	if result != games.Ongoing || plies == 0 {
		return result == player.Wins(), move, nil
	}
	if err := s.account.Hold(len(s.path.Moves) - first); err != nil {
		return false, move, err
	}
	s.stepper.SortByHint(p, s.path.Moves[first:])
	for i := first; i < len(s.path.Moves); i++ {
		move = s.path.Moves[i]
		won, _, err = s.winsWithin(move, player, plies-1, until)
		suitsMover := won == (p.Mover == player)
		if err != nil || suitsMover {
			break
		}
	}
	return won, move, err
}
