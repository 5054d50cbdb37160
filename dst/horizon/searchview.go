package horizon

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/crab/crab/dst/internal/sight"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

var errBeyond = fmt.Errorf("%w within the horizon", adapter.ErrNotReached)

// labeller is a search of any board type.
type labeller interface {
	label(p adapter.Position, depth int) (result games.Result, index int, over bool, err error)
	detach()
}

// searchView labels each island when it is asked for, with the depth that is
// left on the way by which it was reached.
type searchView struct {
	rules *adapter.Game
	depth int
	// near is the start and its other successors.
	near []adapter.Position

	mu     sync.Mutex
	search labeller
	photos map[adapter.Board]int64
}

func newSearchView(rules *adapter.Game, search labeller, depth int) *searchView {
	start, _ := rules.Start()
	_, next := rules.Bridges(start)
	v := &searchView{rules: rules, depth: depth, near: adapter.Distinct(slices.Insert(next, 0, start)), search: search, photos: map[adapter.Board]int64{}}
	for _, p := range v.near {
		v.Photo(p)
	}
	return v
}

// mostVisited bounds the search for a position that comes without its moves.
const mostVisited = 50_000

func (v *searchView) Find(p adapter.Position) (sight.Mark, error) {
	visited := 0
	way, err := v.rules.Search(context.Background(), v.rules.Starts(), func(at adapter.Position) bool {
		visited++
		return at == p || visited == mostVisited
	})
	switch {
	case err != nil:
		return sight.Mark{}, err
	case way == nil:
		return sight.Mark{}, errBeyond
	case way[len(way)-1] != p:
		return sight.Mark{}, fmt.Errorf("%w in the first few moves; name it by the moves that lead to it", adapter.ErrNotReached)
	}
	return v.Reached(p, len(way)-1)
}

func (v *searchView) Reached(p adapter.Position, depth int) (sight.Mark, error) {
	if depth > v.depth {
		return sight.Mark{}, errBeyond
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	result, index, over, err := v.search.label(p, v.depth-depth)
	return sight.Mark{Result: result, Index: index, Depth: depth, Over: over}, err
}

func (v *searchView) Each(yield func(adapter.Position, sight.Mark) bool) error {
	for i, p := range v.near {
		if mark, err := v.Reached(p, min(i, 1)); err != nil || !yield(p, mark) {
			return err
		}
	}
	return nil
}

// Photo numbers the boards beyond the first ply as they are asked for.
func (v *searchView) Photo(p adapter.Position) int64 {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.photos[p.Board] == 0 {
		v.photos[p.Board] = int64(len(v.photos)) + 1
	}
	return v.photos[p.Board]
}

func (v *searchView) Extent() sight.Extent { return sight.Extent{Bridges: -1, Searched: true} }
