package engine

import (
	"errors"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/sample"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// This file has the faster ways to go over a large table. Each is optional.

// Filter chooses islands before their boards are made. A field that is nil lets all through.
type Filter struct {
	Picker *sample.Picker
	// Wants may be told a depth of -1 even for a start.
	Wants func(label Label, depth int) bool
}

// Picks is asked about each island in turn, before Wants.
func (f Filter) Picks() bool { return f.Picker == nil || f.Picker.Picks() }

// Filtering is a table that makes no board for an island that a filter leaves out.
type Filtering interface {
	EachWhere(filter Filter, yield func(Entry) bool) error
}

// EachWhere is Table.Each for the islands that a filter lets through.
func EachWhere(t Table, filter Filter, yield func(Entry) bool) error {
	if filtering, ok := t.(Filtering); ok {
		return filtering.EachWhere(filter, yield)
	}
	return t.Each(func(e Entry) bool {
		return !filter.Picks() || filter.Wants != nil && !filter.Wants(e.Label, t.Depth(e)) || yield(e)
	})
}

// Neighbourhood is a label with all that it must follow from.
type Neighbourhood struct {
	Mover games.Player
	Label Label
	// Ending is what the game says, and Next has the label after each move. That has no result if it is missing.
	Ending games.Result
	Next   []Label
}

// Scan is a check of every label.
type Scan struct {
	Config
	// Passes is called by several goroutines at once.
	Passes func(*Neighbourhood) bool
	// Suspect is told, one at a time, of each position that has not passed or could not be checked.
	Suspect func(adapter.Position) error
}

// Scanning is a table that can list the neighbourhoods of its islands with no call of Find.
// It counts their labels too, or fails at once with [ErrCannotScan].
type Scanning interface {
	Scan(scan Scan) (Counts, error)
}

// ErrCannotScan says that the islands must be checked one by one.
var ErrCannotScan = errors.New("the table cannot be scanned")
