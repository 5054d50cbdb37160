package adapter

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/crab/crab/games"
)

// Batch calls a game on many boards at once, for one goroutine. The boards lie in arrays that its user
// fills and reads as raw memory. So all the calls of a game that is not concurrent can be made under one lock.
//
// It has three arrays: the boards to expand, their successors, and the images of those.
type Batch struct {
	// Movers is the player to move on each board. Expand sets Results, and where each one's successors end.
	Movers  []games.Player
	Results []games.Result
	Ends    []int32
	// NextMovers is the player to move on each successor. Images sets where those of each end.
	NextMovers []games.Player
	ImageEnds  []int32
	// ClassStarts is set by Unfold.
	ClassStarts []int32

	typedBatch
}

// typedBatch is the part of a Batch that knows the board type.
type typedBatch interface {
	// Boards makes room for n boards.
	Boards(n int) Array
	// Board boxes one of them.
	Board(i int) Board
	// SwapColours puts its twin in the place of each board.
	SwapColours() error
	// Expand lists the successors of the boards from one on, until those are enough or proceed says no.
	// It returns the first board that it has left. If the boards are known to be open, it does not call Result.
	Expand(from int, areOpen bool, enough int, proceed func() bool) (end int, err error)
	// CountImages counts the distinct images of one board.
	CountImages(i int) (int, error)
	// SetSuccessors takes positions in the place of those that Expand lists.
	SetSuccessors(positions ...Position)
	// Successors gives their boards. With foldColours it first swaps those on which Black is to move.
	Successors(foldColours bool) (Array, error)
	// Images lists those of the successors at some places.
	Images(places []int32) (Array, error)

	// Unfold puts in the place of each board all the positions of its class.
	Unfold(folds Folds) error
	// SwapsBack reports whether the twin of each successor's twin is that successor.
	SwapsBack() (bool, error)
	// LeadsBack reports whether the successor at a place is among the images of one of its own.
	LeadsBack(place int32, image int) (bool, error)
}

// Array is boards in raw memory.
type Array struct {
	First unsafe.Pointer
	Len   int
}

func arrayOf[B any](boards []B) Array {
	return Array{unsafe.Pointer(unsafe.SliceData(boards)), len(boards)}
}

// NewBatch makes a batch for one goroutine.
func (g *Game) NewBatch() *Batch { return g.newBatch() }

// call is a method of the game. It is a number, since that is stored faster than a string.
type call uint8

const (
	callResult call = iota
	callMoves
	callRoutes
	callKeepsTurn
	callImages
	callSwapColours
)

var callNames = [...]string{"Result", "Moves", "Routes", "KeepsTurn", "Images", "SwapColours"}

type batch[B comparable] struct {
	*Batch
	game games.Game[B]
	Optional[B]
	stepper   *Stepper[B]
	hasFloats bool

	boards, next, images, spare []B
	routes                      []games.Position[B]
	// The call under way is about the board at this place.
	call call
	at   int
	_    CacheLine
}

func newBatch[B comparable](game games.Game[B], optional *Optional[B]) *Batch {
	b := &batch[B]{Batch: new(Batch), game: game, Optional: *optional, stepper: newStepper(game, optional)}
	b.hasFloats = hasFloats(reflect.TypeFor[B]())
	b.typedBatch = b
	return b.Batch
}

func resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

func (b *batch[B]) Boards(n int) Array {
	b.boards, b.Movers = resize(b.boards, n), resize(b.Movers, n)
	b.Results, b.Ends = resize(b.Results, n), resize(b.Ends, n)
	return arrayOf(b.boards)
}

func (b *batch[B]) Board(i int) Board { return b.boards[i] }

func (b *batch[B]) SwapColours() (err error) {
	defer b.catch(&err, b.boards, b.Movers)
	b.call = callSwapColours
	for i, board := range b.boards {
		b.at = i
		b.boards[i] = b.ColourBlind.SwapColours(board)
		b.Movers[i] = b.Movers[i].Opponent()
	}
	return nil
}

// blame makes the stepper name the call under way, which is about one of these positions.
func (b *batch[B]) blame(boards []B, movers []games.Player) *Stepper[B] {
	b.stepper.method = callNames[b.call]
	b.stepper.at = games.Position[B]{Board: boards[b.at], Mover: movers[b.at]}
	return b.stepper
}

func (b *batch[B]) catch(err *error, boards []B, movers []games.Player) {
	if cause := recover(); cause != nil {
		s := b.blame(boards, movers)
		*err = FaultOf(cause, s.method, s.positionName())
	}
}

// extend adds what a game gave when it was lent the free end of list. That is mostly in place already.
func extend[B any](list, given []B) []B {
	if n := len(list); len(given) > 0 && n+len(given) <= cap(list) && &list[:n+1][n] == &given[0] {
		return list[:n+len(given)]
	}
	return append(list, given...)
}

func (b *batch[B]) Expand(from int, areOpen bool, enough int, proceed func() bool) (end int, err error) {
	defer b.catch(&err, b.boards, b.Movers)
	game, boards, next := b.game, b.boards, b.next[:0]
	movers, results, ends := b.Movers[:len(boards)], b.Results[:len(boards)], b.Ends[:len(boards)]
	b.NextMovers = b.NextMovers[:0]
	for end = from; end < len(boards) && len(next) < enough; end++ {
		if end%64 == 63 && end > from && !proceed() {
			break
		}
		b.at = end
		result, before := games.Ongoing, len(next)
		if !areOpen {
			b.call = callResult
			result = game.Result(boards[end], movers[end])
		}
		switch {
		case result > games.Draw:
			b.blame(boards, movers).refuseResult(result)
		case result != games.Ongoing:
		case b.Router != nil:
			next = b.appendRoutes(next)
		default:
			b.call = callMoves
			next = extend(next, game.Moves(boards[end], movers[end], next[before:]))
		}
		if len(next)-before > MaxMoves {
			b.blame(boards, movers).refuseWidth(len(next) - before)
		}
		if result == games.Ongoing && len(next) == before {
			result = movers[end].Opponent().Wins()
		}
		results[end], ends[end] = result, int32(len(next))
	}
	b.next = next
	if b.Router == nil {
		b.setNextMovers(from, end)
	}
	return end, nil
}

func (b *batch[B]) setNextMovers(from, to int) {
	b.NextMovers = resize(b.NextMovers, len(b.next))
	movers, usual := b.NextMovers, b.Movers[from].Opponent()
	for i := range movers {
		movers[i] = usual
	}
	if b.TurnKeeper == nil && !slices.Contains(b.Movers[from:to], usual) {
		return
	}
	b.call = callKeepsTurn
	i := int32(0)
	for b.at = from; b.at < to; b.at++ {
		for mover := b.Movers[b.at]; i < b.Ends[b.at]; i++ {
			movers[i] = mover.Opponent()
			if b.TurnKeeper != nil && b.TurnKeeper.KeepsTurn(b.boards[b.at], mover, b.next[i]) {
				movers[i] = mover
			}
		}
	}
}

func (b *batch[B]) appendRoutes(next []B) []B {
	b.call = callRoutes
	routes := b.Router.Routes(b.boards[b.at], b.Movers[b.at], b.routes[:0])
	for _, to := range routes {
		if to.Mover > games.Black {
			b.blame(b.boards, b.Movers).fail(badMoverProblem)
		}
		next, b.NextMovers = append(next, to.Board), append(b.NextMovers, to.Mover)
	}
	b.routes = slices.Grow(b.routes, len(routes)) // the game's list may be its own
	return next
}

func (b *batch[B]) CountImages(i int) (_ int, err error) {
	defer b.catch(&err, b.boards, b.Movers)
	b.call, b.at = callImages, i
	b.images = extend(b.images[:0], b.Symmetric.Images(b.boards[i], b.images[:0]))
	return len(Distinct(b.images)), nil
}

func (b *batch[B]) SetSuccessors(positions ...Position) {
	b.next, b.NextMovers = b.next[:0], b.NextMovers[:0]
	for _, p := range positions {
		b.next, b.NextMovers = append(b.next, p.Board.(B)), append(b.NextMovers, p.Mover)
	}
}

func (b *batch[B]) Successors(foldColours bool) (_ Array, err error) {
	defer b.catch(&err, b.next, b.NextMovers)
	for i := 0; b.hasFloats && i < len(b.next); i++ {
		if board := b.next[i]; board != b.next[i] {
			return Array{}, &Fault{Method: "Moves", Problem: NaNProblem}
		}
	}
	b.call = callSwapColours
	for i := 0; foldColours && i < len(b.next); i++ {
		if b.NextMovers[i] == games.Black {
			b.at = i
			b.next[i] = b.ColourBlind.SwapColours(b.next[i])
		}
	}
	return arrayOf(b.next), nil
}

func (b *batch[B]) Images(places []int32) (_ Array, err error) {
	defer b.catch(&err, b.next, b.NextMovers)
	b.call = callImages
	b.ImageEnds = resize(b.ImageEnds, len(places))
	game, next, images, ends := b.Symmetric, b.next, b.images[:0], b.ImageEnds
	for i, place := range places {
		b.at = int(place)
		images = extend(images, game.Images(next[place], images[len(images):]))
		ends[i] = int32(len(images))
	}
	b.images = images
	// To read an image just after the game has written it stalls the processor, so this has a loop of its own.
	from := int32(0)
	for i, place := range places {
		if !slices.Contains(images[from:ends[i]], next[place]) {
			b.at = int(place)
			b.blame(b.next, b.NextMovers).fail(noSelfProblem)
		}
		from = ends[i]
	}
	return arrayOf(images), nil
}

func (b *batch[B]) Unfold(folds Folds) (err error) {
	defer b.catch(&err, b.boards, b.Movers)
	members, movers := b.next[:0], b.NextMovers[:0]
	b.ClassStarts = b.ClassStarts[:0]
	for b.at = range b.boards {
		start, mover := len(members), b.Movers[b.at]
		b.ClassStarts = append(b.ClassStarts, int32(start))
		b.call = callImages
		if folds.Images {
			members = extend(members, b.Symmetric.Images(b.boards[b.at], members[start:]))
			members = members[:start+len(Distinct(members[start:]))]
		}
		if !slices.Contains(members[start:], b.boards[b.at]) {
			members = append(members, b.boards[b.at])
		}
		for range members[start:] {
			movers = append(movers, mover)
		}
		b.call = callSwapColours
		for i, end := start, len(members); folds.Colours && i < end; i++ {
			members, movers = append(members, b.ColourBlind.SwapColours(members[i])), append(movers, mover.Opponent())
		}
	}
	b.boards, b.Movers, b.next, b.NextMovers = members, movers, b.boards, b.Movers
	b.Boards(len(members))
	return nil
}

func (b *batch[B]) SwapsBack() (_ bool, err error) {
	defer b.catch(&err, b.next, b.NextMovers)
	b.call = callSwapColours
	for b.at = range b.next {
		board := b.next[b.at]
		if b.NextMovers[b.at] == games.Black && b.ColourBlind.SwapColours(b.ColourBlind.SwapColours(board)) != board {
			return false, nil
		}
	}
	return true, nil
}

func (b *batch[B]) LeadsBack(place int32, image int) (_ bool, err error) {
	if b.images[image] == b.next[place] {
		return true, nil
	}
	defer b.catch(&err, b.next, b.NextMovers)
	b.call, b.at = callImages, int(place)
	b.spare = extend(b.spare[:0], b.Symmetric.Images(b.images[image], b.spare[:0]))
	return slices.Contains(b.spare, b.next[place]), nil
}
