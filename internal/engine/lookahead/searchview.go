package lookahead

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// labeller is a search of any board type.
type labeller interface {
	label(p adapter.Position, pliesLeft int) (engine.Entry, error)
	detach()
}

// searchView labels each island when it is asked for, with the depth that is
// left on the way by which it was reached.
type searchView struct {
	game  *adapter.Game
	depth int
	// near is the start and its other successors.
	near []adapter.Position

	mu           sync.Mutex
	search       labeller
	boardNumbers map[adapter.Board]int64
}

func newSearchView(game *adapter.Game, search labeller, depth int) *searchView {
	start, _ := game.Start()
	_, next := game.Bridges(start)
	v := &searchView{game: game, depth: depth, search: search, boardNumbers: map[adapter.Board]int64{}}
	v.near = adapter.Distinct(slices.Insert(next, 0, start))
	for _, p := range v.near {
		v.BoardNumber(engine.Entry{Position: p})
	}
	return v
}

// maxVisited bounds the search for a position that comes without its moves.
const maxVisited = 50_000

var errNotNear = fmt.Errorf("%w in the first few moves; name it by the moves that lead to it", adapter.ErrNotReached)

func (v *searchView) Find(p adapter.Position) (engine.Entry, error) {
	visited := 0
	way, err := v.game.Search(context.Background(), v.game.Starts(), func(at adapter.Position) bool {
		visited++
		return at == p || visited == maxVisited
	})
	switch {
	case err != nil:
		return engine.Entry{}, err
	case way == nil:
		return engine.Entry{}, errBeyond
	case way[len(way)-1] != p:
		return engine.Entry{}, errNotNear
	}
	return v.Reached(p, len(way)-1)
}

func (v *searchView) Reached(p adapter.Position, depth int) (engine.Entry, error) {
	if depth > v.depth {
		return engine.Entry{}, errBeyond
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	e, err := v.search.label(p, v.depth-depth)
	e.Key = uint64(depth)
	return e, err
}

func (v *searchView) Each(yield func(engine.Entry) bool) error {
	for i, p := range v.near {
		if e, err := v.Reached(p, min(i, 1)); err != nil || !yield(e) {
			return err
		}
	}
	return nil
}

// BoardNumber numbers the boards beyond the first ply as they are asked for.
func (v *searchView) BoardNumber(e engine.Entry) int64 {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.boardNumbers[e.Board] == 0 {
		v.boardNumbers[e.Board] = int64(len(v.boardNumbers)) + 1
	}
	return v.boardNumbers[e.Board]
}

func (*searchView) extent() (bridges int64, whole bool) { return -1, false }
