// Package hook connects package display, which cells link, to the worker, which
// does the rendering. It imports next to nothing, so it adds little to a cell.
package hook

import "sync"

// Shown holds the display ids that the current cell has an output for.
var Shown sync.Map

// The worker sets these before any cell runs. Outside a notebook they are nil.
var (
	// Show displays a value. With an id it can be updated, or is an update.
	Show func(value any, id string, update bool) error
	// Clear removes the cell's output; with wait, only when more arrives.
	Clear func(wait bool)
)
