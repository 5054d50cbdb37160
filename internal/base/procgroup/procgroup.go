// Package procgroup runs a program so that it can be ended together with its children.
package procgroup

import (
	"os"
	"sync"
)

// guarded holds each *os.Process that Abandon ends.
var guarded sync.Map

// Guard has Abandon end a process that was started with Command, until release is called.
func Guard(p *os.Process) (release func()) {
	guarded.Store(p, true)
	return func() { guarded.Delete(p) }
}

// Abandon ends the guarded processes at once. It is for work that is given up, and so will not end them itself.
func Abandon() {
	for p := range guarded.Range {
		_ = Kill(p.(*os.Process)) // it may have ended by itself
	}
}
