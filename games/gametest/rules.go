package gametest

import (
	"errors"
	"slices"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

func (c *checker[B]) moves(p adapter.Position) *adapter.Fault {
	result, next := c.rules.Expand(p)
	for range 3 {
		again, nextAgain := c.rules.Expand(p)
		if again != result {
			return faultf("Result", adapter.VariesProblem)
		}
		// Ranging over a map shuffles the moves, and with them ids and best lines.
		if !slices.Equal(nextAgain, next) {
			return &adapter.Fault{Method: "Moves", Problem: adapter.VariesProblem + ", and list them in a fixed order", Habit: true}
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
	result, next := c.rules.Expand(p)
	if _, ok := c.game.(games.Router[B]); !ok || result != games.Ongoing {
		return nil
	}
	if !slices.EqualFunc(c.game.Moves(p.Board.(B), p.Mover, nil), next, func(b B, to adapter.Position) bool { return to.Board == b }) {
		return faultf("Routes", "does not list the boards of Moves")
	}
	return nil
}

func (c *checker[B]) symmetry(p adapter.Position) *adapter.Fault {
	if !c.rules.Symmetric() {
		return nil
	}
	images := c.rules.Images(p)
	if !slices.Contains(images, p) {
		return faultf("Images", "left out the board itself")
	}
	result, next := c.rules.Bridges(p)
	classOf := map[adapter.Position]int{}
	for class, to := range next {
		for _, image := range c.rules.Images(to) {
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
		theirs := c.rules.Images(image)
		if len(theirs) != len(images) || len(adapter.Distinct(append(theirs, images...))) != len(images) {
			return faultf("Images", "gives %q, whose own images are different ones", c.rules.Name(image))
		}
		imageResult, imageNext := c.rules.Bridges(image)
		if imageResult != result || !slices.Equal(classes(imageNext), classes(next)) {
			return faultf("Images", "gives %q, which does not play alike: its result or its moves differ", c.rules.Name(image))
		}
	}
	return nil
}

// concurrency gives the race detector something to find, and catches shared
// scratch space even without it, with luck.
func (c *checker[B]) concurrency(positions []adapter.Position) error {
	if !c.rules.Concurrent {
		return nil
	}
	want := make([][]adapter.Position, len(positions))
	for i, p := range positions {
		_, want[i] = c.rules.Expand(p)
	}
	var workers sync.WaitGroup
	errs := make([]error, 4)
	for w := range errs {
		workers.Go(func() {
			defer adapter.Catch(&errs[w])
			for i, p := range positions {
				if _, next := c.rules.Expand(p); !slices.Equal(next, want[i]) {
					panic(&adapter.Fault{Method: "ConcurrentSafe", Position: c.rules.Name(p), Problem: "says yes, but concurrent calls give other moves"})
				}
			}
		})
	}
	workers.Wait()
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	return errors.Join(errs[:min(1, len(errs))]...)
}
