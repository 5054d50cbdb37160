// Package hook connects package display, which cells link, to the worker, which
// does the rendering. It imports nothing, so it adds nothing to a cell.
package hook

// The worker sets these before any cell runs. Outside a notebook they are nil.
var (
	// Show displays a value. With an id it can be updated, or is an update.
	Show func(value any, id string, update bool) error
	// Clear removes the cell's output; with wait, only when more arrives.
	Clear func(wait bool)
)
