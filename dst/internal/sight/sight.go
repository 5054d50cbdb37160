// Package sight is what package horizon hands to package dst: the labels that
// can be seen from one position, up to a depth.
package sight

import (
	"context"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Solve makes a *dst.Solution[dst.Board] of a view. Package dst sets it, and so
// need export nothing for package horizon. This package cannot name dst's types.
var Solve func(context.Context, Request) (any, error)

// Request is a look ahead from the start of Rules.
type Request struct {
	Rules *adapter.Game
	Depth int
	Seed  uint64
	// Options is a []dst.Option.
	Options any
	Look    func(compact.Config) (View, error)
}

// Mark is what is known of one island.
type Mark struct {
	// Result is Ongoing if the outcome depends on the frontier.
	Result games.Result
	Index  int
	// Depth is the number of plies from the start.
	Depth int
	// These are as in dst.Verdict.
	Over, Endless, Rough bool
}

// View labels the islands within a horizon. It is safe for concurrent use.
type View interface {
	// Find fails with adapter.ErrNotReached for a position that is out of sight.
	Find(p adapter.Position) (Mark, error)
	// Reached is Find for a position that play has led to in depth plies.
	Reached(p adapter.Position, depth int) (Mark, error)
	// Each visits the islands that Extent counts until yield returns false.
	Each(yield func(adapter.Position, Mark) bool) error
	// Photo is the number of an island's board.
	Photo(p adapter.Position) int64
	Extent() Extent
}

// Extent says how much a view holds.
type Extent struct {
	// Bridges is -1 if they were not counted.
	Bridges int64
	// These are as in dst.Horizon.
	Whole, Searched bool
}
