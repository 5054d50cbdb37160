// Package lookahead is the engine behind a limited horizon: it labels what can be seen
// from one position, up to a depth.
//
// If the islands in sight are few enough, it lists them (list.go) and labels them all backwards
// (graph.go). Otherwise it searches for each label when that is asked for (search.go, searchview.go).
package lookahead

import (
	"errors"
	"fmt"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Backend implements [engine.Limited], and is its own table. An entry's key is its depth.
type Backend struct {
	view
	horizon engine.Horizon
	totals  engine.Totals
	// These two have the game with its own board type. list fails with a limit if the islands do not fit.
	list      func(start adapter.Position, config engine.Config) (view, error)
	newSearch func(config engine.Config) labeller
	// search is nil if the islands were listed.
	search labeller
}

// view labels the islands within the horizon. It is safe for concurrent use.
type view interface {
	Find(p adapter.Position) (engine.Entry, error)
	Reached(p adapter.Position, depth int) (engine.Entry, error)
	Each(yield func(engine.Entry) bool) error
	BoardNumber(e engine.Entry) int64
	// extent gives the bridges, or -1, and whether nothing lies beyond the horizon.
	extent() (bridges int64, whole bool)
}

var errBeyond = fmt.Errorf("%w within the horizon", adapter.ErrNotReached)

// New looks so many plies ahead. It lists up to maxIslands or, if that is 0, as many as are worth it.
func New[B comparable](game games.Game[B], depth int, seed uint64, maxIslands int) *Backend {
	return &Backend{
		horizon: engine.Horizon{Depth: depth, Seed: seed},
		list: func(start adapter.Position, config engine.Config) (view, error) {
			v := &listView[B]{depth: depth, maxIslands: maxIslands}
			return v, v.fill(game, adapter.Unbox[B](start), config)
		},
		newSearch: func(config engine.Config) labeller { return newSearch(game, config) },
	}
}

// Estimate cannot tell the size, which Label finds out by listing.
func (*Backend) Estimate(*engine.Job) (engine.Size, error) { return engine.Size{}, nil }

// Label implements [engine.Backend]. The job's start must be its game's only one.
func (b *Backend) Label(job *engine.Job) (_ engine.Table, err error) {
	config := job.Config
	config.Workers = 1
	config.Meter.Stage("looking ahead", 0)
	b.view, err = b.list(*job.Start, config)
	if errors.Is(err, limit.ErrReached) && config.Meter.Err() == nil {
		config.Meter.Stage("searching ahead", 0)
		b.search = b.newSearch(config)
		b.view = newSearchView(job.Game, b.search, b.horizon.Depth)
		b.horizon.Searched = true
	} else if err != nil {
		return nil, err
	}
	b.totals.Bridges, b.horizon.Whole = b.extent()
	return b, b.Each(func(e engine.Entry) bool {
		b.totals.Islands++
		b.totals.Positions++
		b.totals.Counts.Add(e.Result, e.Mover)
		return true
	})
}

// Detach frees the table from the context of its solve, which it outlives.
func (b *Backend) Detach() {
	if b.search != nil {
		b.search.detach()
	}
}

// Horizon implements [engine.Limited].
func (b *Backend) Horizon() engine.Horizon {
	h := b.horizon
	h.Assumed = b.totals.Islands - b.totals.Counts.Sum()
	return h
}

// Depth implements [engine.Table].
func (*Backend) Depth(e engine.Entry) int { return int(e.Key) }

// Summary implements [engine.Table].
func (b *Backend) Summary() engine.Summary {
	return engine.Summary{Engine: "horizon", Totals: b.totals}
}
