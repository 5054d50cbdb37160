package horizon

import (
	"context"
	"math"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/engine/memo"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// goal is a way for the game to end that a player may try to force: a win, or
// at least a tie. Whatever can be forced in some plies can be forced in more,
// whatever led to the position, so what is remembered is sound on cycles.
type goal struct {
	player games.Player
	orTie  bool
}

func (g goal) metBy(result games.Result) bool {
	return result == g.player.Wins() || g.orTie && result == games.Draw
}

// span bounds the plies that it takes to force a goal: no fewer than least, and
// no more than most, unless that is 0.
type span struct{ least, most int32 }

// spans is what is known of an unfinished position.
type spans [2][2]span

func (s *spans) of(g goal) *span {
	if g.orTie {
		return &s[g.player][1]
	}
	return &s[g.player][0]
}

// never is the plies that an impossible goal takes.
const never = math.MaxInt32

// mostRemembered is the size in bytes at which the transposition table starts afresh.
const mostRemembered = 512 << 20

// search is a depth-limited search for goals, with a transposition table.
type search[B comparable] struct {
	stepper    *adapter.Stepper[B]
	known      memo.Table[B, spans]
	pending    []games.Position[B]
	lowestTrap bool
	memory     *limit.Memory
	meter      *progress.Meter
	detached   bool
	nodes      int64
	// err, once set, unwinds the search.
	err error
}

func newSearch[B comparable](game games.Game[B], config compact.Config) *search[B] {
	return &search[B]{stepper: adapter.NewStepper(game), lowestTrap: config.LowestTrap, memory: config.Memory, meter: config.Meter}
}

// detach frees the search from the context of its solve, which the solution outlives.
func (s *search[B]) detach() { s.detached = true }

// forces reports whether the goal can be forced from p within depth plies. If
// so it takes at most the plies returned, and if not, at least as many.
func (s *search[B]) forces(p *games.Position[B], g goal, depth int32) (forced bool, plies int32) {
	if s.stepper.Due() && s.err == nil {
		s.err = s.meter.Update(s.nodes)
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
	if result, s.pending = s.stepper.Expand(*p, s.pending); result != games.Ongoing {
		return ending(result, g)
	}
	// Deeper calls only append, or move to a larger array, so next stays as it is.
	next := s.pending[first:]
	if depth > 1 {
		s.stepper.SortByHint(*p, next)
	}
	forced, plies = s.tryEach(next, g, depth-1, p.Mover == g.player)
	if s.pending = s.pending[:first]; s.visit() {
		if span := s.known.Value(s.known.Add(p)).of(g); forced {
			span.most = plies
		} else {
			span.least = plies
		}
	}
	return forced, plies
}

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
	if s.nodes++; s.nodes%1024 == 0 && s.err == nil {
		if s.err = s.meter.Update(s.nodes); s.known.Bytes() > mostRemembered || s.short() {
			s.known = memo.Table[B, spans]{}
		}
	}
	return s.err == nil
}

// short reports that the table has no room to grow. A small one is not worth the collection that it takes to tell.
func (s *search[B]) short() bool {
	return s.known.Bytes() > 1<<20 && s.memory.Reserve(s.known.Bytes()/4) != nil
}

// outcome is how the game ends from p, as far as depth plies tell: a win with
// its exact distance, a draw that both sides can force, or else Ongoing.
func (s *search[B]) outcome(p games.Position[B], depth int32) (result games.Result, plies int32) {
	// Both players' wins are sought ply by ply, so a short one spares the search for a long one.
	for least := [2]int32{}; s.err == nil; {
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
		if index := int(plies) + 1; result == p.Mover.Opponent().Wins() && (z == 0 || index < z == s.lowestTrap) {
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

// label is the outcome and the index of an island, with depth plies left.
func (s *search[B]) label(boxed adapter.Position, depth int) (result games.Result, index int, over bool, err error) {
	defer s.stepper.Catch(&err)
	if s.pending, s.err = s.pending[:0], nil; s.detached {
		ctx := context.Background()
		s.meter, s.memory = progress.Start(ctx, "searching ahead", 0), limit.NewMemory(ctx, 0)
	}
	p := adapter.Unbox[B](boxed)
	result, plies := s.outcome(p, int32(depth))
	switch result {
	case games.Ongoing:
		return result, 0, false, s.err
	case games.Draw:
		index = s.z(p, int32(depth), map[placed[B]]int{})
	default:
		index = int(plies) + 1
	}
	return result, index, s.stepper.Outcome(p) != games.Ongoing, s.err
}
