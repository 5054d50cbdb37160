package adapter

import (
	"fmt"
	"slices"
	"sort"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

// Stepper calls a game from a solver's inner loop, without boxing or
// allocating. Each goroutine needs its own, and must defer its Catch.
type Stepper[B comparable] struct {
	game      games.Game[B]
	keeper    games.TurnKeeper[B]
	router    games.Router[B]
	hinter    games.Hinter[B]
	symmetric games.Symmetric[B]
	boards    []B
	hints     []int
	maxMoves  int
	// listed counts the moves since Due last reported true.
	listed int

	// The call under way, for Catch.
	method string
	at     games.Position[B]
}

// MaxMoves is the most moves from one position. To list, rank and name more
// would not fit in the default memory.
const MaxMoves = 1 << 22

// NewStepper prepares to call game.
func NewStepper[B comparable](game games.Game[B]) *Stepper[B] {
	s := &Stepper[B]{game: game, maxMoves: MaxMoves}
	s.keeper, _ = game.(games.TurnKeeper[B])
	s.router, _ = game.(games.Router[B])
	s.hinter, _ = game.(games.Hinter[B])
	s.symmetric, _ = game.(games.Symmetric[B])
	return s
}

// Expand appends the position after each move from p to buf. If the game is
// over it appends nothing and returns the result, which is a loss for a mover
// who has no move.
func (s *Stepper[B]) Expand(p games.Position[B], buf []games.Position[B]) (games.Result, []games.Position[B]) {
	s.at, s.method = p, "Result"
	result, before := s.game.Result(p.Board, p.Mover), len(buf)
	if result > games.Draw {
		s.fail(fmt.Sprintf("returned %d, which is not Ongoing, WhiteWins, BlackWins or Draw", result))
	}
	if result == games.Ongoing {
		if buf = s.successors(p, buf); len(buf) == before {
			result = p.Mover.Opponent().Wins()
		}
	}
	s.method = ""
	return result, buf
}

func (s *Stepper[B]) successors(p games.Position[B], buf []games.Position[B]) []games.Position[B] {
	if s.router != nil {
		s.method = "Routes"
		// The game sees an empty slice, so it cannot touch earlier positions.
		routes := s.router.Routes(p.Board, p.Mover, buf[len(buf):])
		s.count(len(routes))
		for _, next := range routes {
			if next.Mover > games.Black {
				s.fail("gave the turn to neither White nor Black")
			}
		}
		return append(buf, routes...)
	}
	s.method = "Moves"
	boards := s.game.Moves(p.Board, p.Mover, s.boards[:0])
	s.count(len(boards))
	if len(boards) > cap(s.boards) {
		// Keeping the returned slice would overwrite a list that the game owns.
		s.boards = make([]B, 0, 2*len(boards))
	}
	for _, board := range boards {
		next := games.Position[B]{Board: board, Mover: p.Mover.Opponent()}
		if s.keeper != nil {
			s.method = "KeepsTurn"
			if s.keeper.KeepsTurn(p.Board, p.Mover, board) {
				next.Mover = p.Mover
			}
		}
		buf = append(buf, next)
	}
	return buf
}

// count notes the moves of one position.
func (s *Stepper[B]) count(moves int) {
	s.listed += moves
	if moves > s.maxMoves {
		s.refuseWidth(moves)
	}
}

func (s *Stepper[B]) refuseWidth(moves int) {
	problem := fmt.Sprintf("lists %s moves, but the limit is %s", words.Number(moves), words.Number(s.maxMoves))
	panic(&Fault{Method: s.method, Position: safeName(s.game, s.at), Problem: problem, Limit: true})
}

// Due reports, once, that enough moves were listed for a look at the limits.
// A count of positions would not do, since one position may have millions.
func (s *Stepper[B]) Due() bool {
	if s.listed < 1<<13 {
		return false
	}
	s.listed = 0
	return true
}

// SortByHint puts the successors of p in the order of the game's hints, if it
// has any. Equal hints keep their order.
func (s *Stepper[B]) SortByHint(p games.Position[B], next []games.Position[B]) {
	if s.hinter == nil {
		return
	}
	s.at, s.method = p, "Hint"
	s.hints = slices.Grow(s.hints[:0], len(next))[:len(next)]
	if len(next) > maxInserted {
		s.sortManyByHint(p, next)
		return
	}
	for i, move := range next {
		hint := s.hinter.Hint(p.Board, p.Mover, move.Board)
		for ; i > 0 && s.hints[i-1] < hint; i-- {
			s.hints[i], next[i] = s.hints[i-1], next[i-1]
		}
		s.hints[i], next[i] = hint, move
	}
	s.method = ""
}

// maxInserted is the longest list that is sorted by insertion, which takes quadratic time.
const maxInserted = 256

func (s *Stepper[B]) sortManyByHint(p games.Position[B], next []games.Position[B]) {
	for i, move := range next {
		s.hints[i] = s.hinter.Hint(p.Board, p.Mover, move.Board)
	}
	s.method = ""
	sort.Stable(byHint{s.hints, func(i, j int) { next[i], next[j] = next[j], next[i] }})
}

// byHint has no type parameter, so that a notebook cell need not compile a sort.
type byHint struct {
	hints     []int
	swapMoves func(i, j int)
}

func (h byHint) Len() int           { return len(h.hints) }
func (h byHint) Less(i, j int) bool { return h.hints[i] > h.hints[j] }

func (h byHint) Swap(i, j int) {
	h.hints[i], h.hints[j] = h.hints[j], h.hints[i]
	h.swapMoves(i, j)
}

// Images lists the boards that play like p's. The slice is valid until the
// next call of any method. The game must be symmetric.
func (s *Stepper[B]) Images(p games.Position[B]) []B {
	s.at, s.method = p, "Images"
	images := s.symmetric.Images(p.Board, s.boards[:0])
	if len(images) > cap(s.boards) {
		s.boards = make([]B, 0, 2*len(images))
	}
	if !slices.Contains(images, p.Board) {
		s.fail("left out the board itself")
	}
	s.method = ""
	return images
}

func (s *Stepper[B]) fail(problem string) {
	panic(&Fault{Method: s.method, Position: safeName(s.game, s.at), Problem: problem})
}

// Catch, when deferred, turns a panic in the game into a *Fault. Any other
// panic goes on.
func (s *Stepper[B]) Catch(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	if _, ok := cause.(*Fault); !ok && s.method == "" {
		panic(cause)
	}
	*err = FaultOf(cause, s.method, safeName(s.game, s.at))
	s.method = ""
}

// safeName names a position even if the game cannot.
func safeName[B comparable](game games.Game[B], p games.Position[B]) (name string) {
	name = plainName(p.Board, p.Mover)
	if namer, ok := game.(games.PositionNamer[B]); ok {
		defer func() { _ = recover() }()
		name = namer.PositionName(p.Board, p.Mover)
	}
	return name
}
