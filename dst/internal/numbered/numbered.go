// Package numbered shows a game to a search as positions with numbers, so that
// the search has no type parameter and a notebook need not compile it.
//
// Positions are numbered from 0 in the order in which they are met. So nothing
// that a search sees depends on a hash.
package numbered

import (
	"math/rand/v2"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/engine/memo"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Game is a [Table] with its board type hidden.
type Game interface {
	// Len is how many positions have a number.
	Len() uint32
	// Bytes is about how much memory they take.
	Bytes() int64
	// Mover is the player to move at a position.
	Mover(n uint32) games.Player
	// Look gives the result of a position and its count of moves. It numbers nothing.
	Look(n uint32) (result games.Result, moves int)
	// Expand gives the result of a position and its successors, in the order of the
	// game's hints if that is asked for. The list is good until the next Expand.
	Expand(n uint32, byHint bool) (games.Result, []uint32)
	// Place begins a random game at a position.
	Place(n uint32)
	// Step is Look for the position that the random game has reached. It then makes a move, if there is one.
	Step(random *rand.Rand) (result games.Result, moves int)
	// Keep forgets all positions but these, and numbers them from 0 in this order.
	Keep(kept []uint32)
}

// Finding is a [dst.Answer] whose move is a number.
type Finding struct {
	Result                games.Result
	Move                  uint32
	HasMove               bool
	Nodes, Endings, Bytes int64
}

// Table numbers the positions of one game.
type Table[B comparable] struct {
	boxed     *adapter.Game
	invalid   error
	stepper   *adapter.Stepper[B]
	positions memo.Table[B, struct{}]
	// walker is where the random game is.
	walker  games.Position[B]
	next    []games.Position[B]
	numbers []uint32
}

// New makes an empty table. If the game breaks the contract, Solve says so.
func New[B comparable](game games.Game[B]) *Table[B] {
	boxed, invalid := adapter.New(game)
	return &Table[B]{boxed: boxed, invalid: invalid, stepper: adapter.NewStepper(game)}
}

// Solve checks its arguments, runs a search from p, and turns a panic in the game into an error.
// The search fills in the finding, even if it is cut short.
func (t *Table[B]) Solve(
	p games.Position[B], limits dst.Budget, search func(root uint32, found *Finding) error,
) (answer dst.Answer[B], err error) {
	if t.invalid != nil {
		return answer, t.invalid
	}
	if err := limit.CheckBudget(limits.Nodes, limits.Bytes); err != nil {
		return answer, err
	}
	if err := t.boxed.Check(adapter.Box(p)); err != nil {
		return answer, err
	}
	var found Finding
	func() {
		defer t.stepper.Catch(&err)
		err = search(t.positions.Add(&p), &found)
	}()
	answer = dst.Answer[B]{Result: found.Result, Nodes: found.Nodes, Endings: found.Endings, Bytes: found.Bytes}
	if found.HasMove {
		answer.Move = new(t.positions.Position(found.Move))
	}
	return answer, err
}

// Len implements [Game].
func (t *Table[B]) Len() uint32 { return uint32(t.positions.Len()) }

// Bytes implements [Game].
func (t *Table[B]) Bytes() int64 { return t.positions.Bytes() + bulk.Bytes(t.next) }

// Mover implements [Game].
func (t *Table[B]) Mover(n uint32) games.Player { return t.positions.Position(n).Mover }

// Look implements [Game].
func (t *Table[B]) Look(n uint32) (result games.Result, moves int) {
	result, t.next = t.stepper.Expand(t.positions.Position(n), t.next[:0])
	return result, len(t.next)
}

// Expand implements [Game].
func (t *Table[B]) Expand(n uint32, byHint bool) (games.Result, []uint32) {
	result, moves := t.Look(n)
	if byHint && moves > 1 {
		t.stepper.SortByHint(t.positions.Position(n), t.next)
	}
	t.numbers = t.numbers[:0]
	for i := range t.next {
		t.numbers = append(t.numbers, t.positions.Add(&t.next[i]))
	}
	return result, t.numbers
}

// Place implements [Game].
func (t *Table[B]) Place(n uint32) { t.walker = t.positions.Position(n) }

// Step implements [Game].
func (t *Table[B]) Step(random *rand.Rand) (result games.Result, moves int) {
	result, t.next = t.stepper.Expand(t.walker, t.next[:0])
	if result == games.Ongoing {
		t.walker = t.next[random.IntN(len(t.next))]
	}
	return result, len(t.next)
}

// Keep implements [Game].
func (t *Table[B]) Keep(kept []uint32) {
	old := t.positions
	t.positions = memo.Table[B, struct{}]{}
	for _, n := range kept {
		p := old.Position(n)
		t.positions.Add(&p)
	}
}
