package lookahead

// This file is a depth-limited search that asks one question at a time: can this
// player force a goal within so many plies? A table keeps bounds on the plies.
//
// Whatever can be forced in some plies can be forced in more, whatever led to the position, so
// what is remembered is sound on cycles. Asking with ever more plies gives a win's exact distance.
// The time is exponential in the depth at worst, and the game's hints do much to cut it.

import (
	"context"
	"math"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/memo"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// goal is a way for the game to end that a player may try to force: a win, or
// at least a tie.
type goal struct {
	player games.Player
	orTie  bool
}

func (g goal) metBy(result games.Result) bool {
	return result == g.player.Wins() || g.orTie && result == games.Draw
}

// bounds holds the plies that it takes to force a goal: no fewer than least, and
// no more than most, unless that is 0.
type bounds struct{ least, most int32 }

// knowledge is the bounds of an unfinished position, by player and goal.
type knowledge [2][2]bounds

func (k *knowledge) of(g goal) *bounds {
	if g.orTie {
		return &k[g.player][1]
	}
	return &k[g.player][0]
}

// never is the plies that an impossible goal takes.
const never = math.MaxInt32

// maxRemembered is the size in bytes at which the transposition table starts afresh.
const maxRemembered = 512 << 20

// search is a depth-limited search for goals, with a transposition table.
type search[B comparable] struct {
	engine.Config
	stepper  *adapter.Stepper[B]
	known    memo.Table[B, knowledge]
	pending  []games.Position[B]
	detached bool
	nodes    int64
	// err, once set, unwinds the search.
	err error
}

func newSearch[B comparable](game games.Game[B], config engine.Config) *search[B] {
	return &search[B]{Config: config, stepper: adapter.NewStepper(game)}
}

// detach frees the search from the context of its solve, which the solution outlives.
func (s *search[B]) detach() { s.detached = true }

// forces reports whether the goal can be forced from p within depth plies. If
// so it takes at most the plies returned, and if not, at least as many.
func (s *search[B]) forces(p *games.Position[B], g goal, depth int32) (forced bool, plies int32) {
	if s.stepper.Due() && s.err == nil {
		s.err = s.Meter.Update(s.nodes)
	}
	if depth == 0 {
		return ending(s.stepper.Outcome(*p), g)
	}
	known := s.known.Find(*p)
	switch was := known.of(g); {
	case was.most > 0 && was.most <= depth:
		return true, was.most
	case was.least > depth:
		return false, was.least
	}
	first := len(s.pending)
	var result games.Result
	result, s.pending = s.stepper.Expand(*p, s.pending)
	if result != games.Ongoing {
		return ending(result, g)
	}
	// Deeper calls only append, or move to a larger array, so next stays as it is.
	next := s.pending[first:]
	if depth > 1 {
		s.stepper.SortByHint(*p, next)
	}
	forced, plies = s.tryEach(next, g, depth-1, p.Mover == g.player)
	s.pending = s.pending[:first]
	if s.visit() {
		remembered := s.known.Value(s.known.Add(p)).of(g)
		if forced {
			remembered.most = plies
		} else {
			remembered.least = plies
		}
	}
	return forced, plies
}

// ending is the answer of forces for a position with no ply left, or no move.
func ending(result games.Result, g goal) (forced bool, plies int32) {
	switch {
	case result == games.Ongoing:
		return false, 1
	case g.metBy(result):
		return true, 0
	}
	return false, never
}

// tryEach stops at the first move that gives the mover what they want.
func (s *search[B]) tryEach(next []games.Position[B], g goal, depth int32, want bool) (forced bool, plies int32) {
	if want {
		plies = never
	}
	for i := 0; i < len(next) && s.err == nil; i++ {
		forced, after := s.forces(&next[i], g, depth)
		if after < never {
			after++
		}
		switch {
		case forced == want:
			return want, after
		case want:
			plies = min(plies, after)
		default:
			plies = max(plies, after)
		}
	}
	return !want, plies
}

// visit counts a node, and reports whether the search may go on.
func (s *search[B]) visit() bool {
	s.nodes++
	if s.nodes%1024 == 0 && s.err == nil {
		s.err = s.Meter.Update(s.nodes)
		if s.known.Bytes() > maxRemembered || s.lacksRoom() {
			s.known = memo.Table[B, knowledge]{}
		}
	}
	return s.err == nil
}

// lacksRoom reports that the table cannot grow. A small one is not worth the collection that it takes to tell.
func (s *search[B]) lacksRoom() bool {
	return s.known.Bytes() > 1<<20 && s.Memory.Reserve(s.known.Bytes()/4) != nil
}

// outcome is how the game ends from p, as far as depth plies tell: a win with
// its exact distance, a draw that both sides can force, or else Ongoing.
func (s *search[B]) outcome(p games.Position[B], depth int32) (result games.Result, plies int32) {
	// Both players' wins are sought ply by ply, so a short one spares the search for a long one.
	var least [2]int32 // by player
	for s.err == nil {
		player := p.Mover
		if least[player.Opponent()] < least[player] {
			player = player.Opponent()
		}
		if least[player] > depth {
			break
		}
		forced, bound := s.forces(&p, goal{player: player}, least[player])
		if forced {
			return player.Wins(), least[player]
		}
		least[player] = bound
	}
	for _, player := range []games.Player{p.Mover.Opponent(), p.Mover} {
		if forced, _ := s.forces(&p, goal{player, true}, depth); !forced {
			return games.Ongoing, 0
		}
	}
	return games.Draw, 0
}

// z is the index of an island that neither side wins within depth plies.
func (s *search[B]) z(p games.Position[B], depth int32, seen map[placed[B]]int) (z int) {
	if z, ok := seen[placed[B]{p, depth}]; ok || depth == 0 || s.err != nil {
		return z
	}
	_, next := s.stepper.Expand(p, nil)
	for _, to := range next {
		result, plies := s.outcome(to, depth-1)
		index := int(plies) + 1
		replacesZ := z == 0 || (index < z) == s.LowestTrap
		if result == p.Mover.Opponent().Wins() && replacesZ {
			z = index
		}
	}
	if z == 0 && len(next) > 0 {
		z = math.MaxInt
		for i := 0; i < len(next) && z > 0; i++ {
			z = min(z, s.z(next[i], depth-1, seen))
		}
	}
	seen[placed[B]{p, depth}] = z
	return z
}

// placed is a position with the depth that is left.
type placed[B comparable] struct {
	games.Position[B]
	depth int32
}

// label implements labeller.
func (s *search[B]) label(boxed adapter.Position, pliesLeft int) (e engine.Entry, err error) {
	defer s.stepper.Catch(&err)
	s.pending = s.pending[:0]
	s.err = nil
	if s.detached {
		s.Meter = progress.Start(context.Background(), "searching ahead", 0)
		s.Memory = limit.NewMemory(context.Background(), 0)
	}
	p := adapter.Unbox[B](boxed)
	result, plies := s.outcome(p, int32(pliesLeft))
	e = engine.Entry{Position: boxed, Label: engine.Label{Result: result}}
	switch result {
	case games.Ongoing:
		return e, s.err
	case games.Draw:
		e.Index = s.z(p, int32(pliesLeft), map[placed[B]]int{})
	default:
		e.Index = int(plies) + 1
	}
	e.Over = s.stepper.Outcome(p) != games.Ongoing
	return e, s.err
}
