package audit

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// checker checks at one position all that a label rests on. It compares sets by
// their fingerprints and boxes nothing, since it may visit every island. Its
// methods panic with a *adapter.Fault.
type checker[B comparable] struct {
	*adapter.Optional[B]
	boxed   *adapter.Game
	stepper *adapter.Stepper[B]
	seed    maphash.Seed
	// shuffled is set once the same moves have come in another order.
	shuffled bool

	next, other    []games.Position[B]
	images         []B
	hashes, within []uint64

	// The call under way, should it panic.
	method string
	at     games.Position[B]
}

func newChecker[B comparable](game games.Game[B]) (*checker[B], error) {
	boxed, err := adapter.New(game)
	return &checker[B]{
		Optional: adapter.OptionalOf(game), boxed: boxed, stepper: adapter.NewStepper(game), seed: maphash.MakeSeed(),
	}, err
}

func (c *checker[B]) catch(err *error) {
	if cause := recover(); cause != nil {
		defer adapter.Catch(err)
		fault := adapter.FaultOf(cause, c.method, "")
		*err = fault
		if fault.Position == "" {
			fault.Position = c.name(c.at)
		}
	}
}

func (c *checker[B]) name(p games.Position[B]) string { return c.boxed.Name(adapter.Box(p)) }

func (c *checker[B]) fail(p games.Position[B], method, format string, args ...any) {
	panic(&adapter.Fault{Method: method, Position: c.name(p), Problem: fmt.Sprintf(format, args...)})
}

func (c *checker[B]) expand(p games.Position[B], buf []games.Position[B]) (games.Result, []games.Position[B]) {
	c.at, c.method = p, "Moves or Result"
	return c.stepper.Expand(p, buf[:0])
}

func (c *checker[B]) imagesOf(p games.Position[B]) []B {
	c.at, c.method = p, "Images"
	return c.stepper.Images(p)
}

// reliance says which optional methods to check.
type reliance struct{ symmetry, index, colours bool }

// everything is all that a solve may rely on unasked. SwapColours is part of an index.
var everything = reliance{symmetry: true, index: true}

// check returns the successors, which are valid until the next call.
func (c *checker[B]) check(p games.Position[B], on reliance) []games.Position[B] {
	var result, again games.Result
	result, c.next = c.expand(p, c.next)
	for range 2 {
		again, c.other = c.expand(p, c.other)
		if again != result {
			c.fail(p, "Moves or Result", adapter.VariesProblem)
		}
		if !slices.Equal(c.other, c.next) {
			c.shuffled = true
			if c.set(c.other, c.hash) != c.set(c.next, c.hash) {
				c.fail(p, "Moves", adapter.VariesProblem)
			}
		}
	}
	if on.symmetry && c.Symmetric != nil {
		c.symmetry(p, result)
	}
	indexed := on.index && c.Indexed != nil
	if indexed {
		// A position whose slot another has taken is no island, so it shows only as a successor.
		c.index(p)
		for _, to := range c.next {
			c.index(to)
		}
	}
	if indexed || on.colours {
		c.twin(p, result)
	}
	if codec := c.Codec; codec != nil {
		c.at, c.method = p, "AppendBoard or DecodeBoard"
		if board, err := codec.DecodeBoard(codec.AppendBoard(nil, p.Board)); err != nil || board != p.Board {
			c.fail(p, "DecodeBoard", "does not undo AppendBoard")
		}
	}
	return c.next
}

func (c *checker[B]) hash(p games.Position[B]) uint64 { return maphash.Comparable(c.seed, p) }

// set is the same for two lists whose keys differ only in order and repeats.
func (c *checker[B]) set(list []games.Position[B], key func(games.Position[B]) uint64) uint64 {
	c.hashes = c.hashes[:0]
	for _, p := range list {
		c.hashes = append(c.hashes, key(p))
	}
	return sumDistinct(c.hashes)
}

// class is the same for two positions that have the same images.
func (c *checker[B]) class(p games.Position[B]) uint64 {
	c.within = c.within[:0]
	for _, board := range c.imagesOf(p) {
		c.within = append(c.within, c.hash(games.Position[B]{Board: board, Mover: p.Mover}))
	}
	return sumDistinct(c.within)
}

func sumDistinct(hashes []uint64) (sum uint64) {
	slices.Sort(hashes)
	for _, hash := range slices.Compact(hashes) {
		sum += hash
	}
	return sum
}

// symmetry checks that the images of p have its result, and moves to the same classes.
func (c *checker[B]) symmetry(p games.Position[B], result games.Result) {
	for _, to := range c.next {
		c.closed(to)
	}
	want := c.set(c.next, c.class)
	for _, board := range c.closed(p) {
		if board == p.Board {
			continue
		}
		image := games.Position[B]{Board: board, Mover: p.Mover}
		var theirs games.Result
		theirs, c.other = c.expand(image, c.other)
		if theirs != result || c.set(c.other, c.class) != want {
			c.fail(p, "Images", "gives %q, which does not play alike: its result or its moves differ", c.name(image))
		}
	}
}

// closed checks that a position's images all have the same images, and returns them.
func (c *checker[B]) closed(p games.Position[B]) []B {
	class := c.class(p)
	c.images = append(c.images[:0], c.imagesOf(p)...)
	for _, board := range c.images {
		if image := (games.Position[B]{Board: board, Mover: p.Mover}); image != p && c.class(image) != class {
			c.fail(p, "Images", "gives %q, whose own images are different ones", c.name(image))
		}
	}
	return c.images
}

// index checks that the slot of p is its own, or that of a position which may share it.
func (c *checker[B]) index(p games.Position[B]) {
	tier := c.tier(p)
	if tier < 0 {
		return
	}
	game := c.Indexed
	index := game.Index(p.Board, p.Mover)
	if slots := game.Slots(tier); index >= slots {
		c.fail(p, "Index", "is %d, beyond the %d slots of tier %d", index, slots, tier)
	}
	board, mover, used := game.AtIndex(tier, index)
	owner := games.Position[B]{Board: board, Mover: mover}
	switch {
	case used && c.mayShare(p, owner):
	case used && game.Index(board, mover) == index:
		c.fail(p, "Index", "is %d, and so is that of %q", index, c.name(owner))
	default:
		c.fail(p, "AtIndex", "does not give back this position for its index, %d", index)
	}
}

func (c *checker[B]) mayShare(p, owner games.Position[B]) bool {
	if c.ColourBlind != nil && owner.Mover != p.Mover {
		owner = games.Position[B]{Board: c.ColourBlind.SwapColours(owner.Board), Mover: p.Mover}
	}
	folds := c.Folded != nil && c.Symmetric != nil
	return owner == p || folds && owner.Mover == p.Mover && slices.Contains(c.imagesOf(p), owner.Board)
}

// twin checks that p plays the same with the colours swapped.
func (c *checker[B]) twin(p games.Position[B], result games.Result) {
	if c.ColourBlind == nil {
		return
	}
	swap := func(p games.Position[B]) games.Position[B] {
		c.at, c.method = p, "SwapColours"
		return games.Position[B]{Board: c.ColourBlind.SwapColours(p.Board), Mover: p.Mover.Opponent()}
	}
	if swap(swap(p)) != p {
		c.fail(p, "SwapColours", "gives %q, and does not give this back for that", c.name(swap(p)))
	}
	if winner, won := result.Winner(); won {
		result = winner.Opponent().Wins()
	}
	want := c.set(c.next, func(to games.Position[B]) uint64 { return c.hash(swap(to)) })
	var theirs games.Result
	theirs, c.other = c.expand(swap(p), c.other)
	if theirs != result || c.set(c.other, c.hash) != want {
		c.fail(p, "SwapColours", "gives %q, which does not play alike", c.name(swap(p)))
	}
}

// undoes checks that Unmoves takes back a move within a tier.
func (c *checker[B]) undoes(from, to games.Position[B]) {
	if c.Reversible == nil || c.tier(from) < 0 || c.tier(from) != c.tier(to) {
		return
	}
	c.at, c.method = to, "Unmoves"
	c.other = c.Reversible.Unmoves(to.Board, to.Mover, c.other[:0])
	if !slices.Contains(c.other, from) {
		c.fail(to, "Unmoves", "leaves out %q, which has a move to here", c.name(from))
	}
}

func (c *checker[B]) tier(p games.Position[B]) int {
	c.at, c.method = p, "Tier, Index, Slots or AtIndex"
	if c.Tiered != nil {
		return c.Tiered.Tier(p.Board, p.Mover)
	}
	return 0
}
