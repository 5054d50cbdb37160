package gametest

import (
	"cmp"
	"slices"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

func (c *checker[B]) moves(p adapter.Position) *adapter.Fault {
	result, next := c.boxed.Expand(p)
	for range 3 {
		again, nextAgain := c.boxed.Expand(p)
		if again != result {
			return faultf("Result", adapter.VariesProblem)
		}
		// Ranging over a map shuffles the moves, and with them ids and best lines.
		if !slices.Equal(nextAgain, next) {
			const problem = adapter.VariesProblem + ", and list them in a fixed order"
			return &adapter.Fault{Method: "Moves", Problem: problem, Habit: true}
		}
	}
	if result != games.Ongoing {
		return nil
	}
	c.method = "Moves"
	board := p.Board.(B)
	if got := c.game.Moves(board, p.Mover, []B{board}); len(got) != len(next)+1 || got[0] != board {
		return &adapter.Fault{Method: "Moves", Problem: "does not append to buf", Habit: true}
	}
	return nil
}

func (c *checker[B]) routes(p adapter.Position) *adapter.Fault {
	result, next := c.boxed.Expand(p)
	if c.Router == nil || result != games.Ongoing {
		return nil
	}
	sameBoard := func(board B, to adapter.Position) bool { return to.Board == board }
	if !slices.EqualFunc(c.game.Moves(p.Board.(B), p.Mover, nil), next, sameBoard) {
		return faultf("Routes", "does not list the boards of Moves")
	}
	return nil
}

func (c *checker[B]) hints(p adapter.Position) *adapter.Fault {
	if c.Hinter == nil {
		return nil
	}
	c.method = "Hint"
	_, next := c.boxed.Expand(p)
	for _, to := range next {
		first := c.Hinter.Hint(p.Board.(B), p.Mover, to.Board.(B))
		if first != c.Hinter.Hint(p.Board.(B), p.Mover, to.Board.(B)) {
			return faultf(c.method, adapter.VariesProblem)
		}
	}
	return nil
}

func (c *checker[B]) symmetry(p adapter.Position) *adapter.Fault {
	if c.Symmetric == nil {
		return nil
	}
	images := c.boxed.Images(p)
	if !slices.Contains(images, p) {
		return faultf("Images", "left out the board itself")
	}
	result, next := c.boxed.Bridges(p)
	classOf := map[adapter.Position]int{}
	for class, to := range next {
		for _, image := range c.boxed.Images(to) {
			classOf[image] = class + 1
		}
	}
	classes := func(positions []adapter.Position) []int {
		list := make([]int, len(positions))
		for i, to := range positions {
			list[i] = classOf[to]
		}
		slices.Sort(list)
		return list
	}
	for _, image := range images {
		theirs := c.boxed.Images(image)
		if len(theirs) != len(images) || len(adapter.Distinct(append(theirs, images...))) != len(images) {
			return faultf("Images", "gives %q, whose own images are different ones", c.boxed.Name(image))
		}
		imageResult, imageNext := c.boxed.Bridges(image)
		if imageResult != result || !slices.Equal(classes(imageNext), classes(next)) {
			return faultf("Images", "gives %q, which does not play alike: its result or its moves differ",
				c.boxed.Name(image))
		}
	}
	return nil
}

// concurrency gives the race detector something to find, and catches shared
// scratch space even without it, with luck.
func (c *checker[B]) concurrency(positions []adapter.Position) error {
	if !c.boxed.Concurrent {
		return nil
	}
	want := make([][]adapter.Position, len(positions))
	for i, p := range positions {
		_, want[i] = c.boxed.Expand(p)
	}
	var workers sync.WaitGroup
	errs := make([]error, 4)
	for w := range errs {
		workers.Go(func() {
			defer adapter.Catch(&errs[w])
			for i, p := range positions {
				if _, next := c.boxed.Expand(p); !slices.Equal(next, want[i]) {
					const problem = "says yes, but concurrent calls give other moves"
					panic(&adapter.Fault{Method: "ConcurrentSafe", Position: c.boxed.Name(p), Problem: problem})
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}
