//go:build linux || darwin

package main

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/crab/crab/kernel/internal/wire"
)

const (
	maxStackBytes = 64 << 10
	maxCallers    = 256
	// A trace shows so many calls in cells, and before each of them so many in libraries.
	maxCellFrames, maxLibraryFrames = 12, 3
)

var (
	createdBy = regexp.MustCompile(`\ncreated by .* (\d+)\n`)
	// generatedFunction matches the functions that hold a cell's statements.
	generatedFunction = regexp.MustCompile(`^(Run$|Run[.-]|init$|` + wire.Mark + `)`)
)

// goroutineIDs reads, from a stack trace, the number of this goroutine and of the one that started it.
func goroutineIDs() (self, parent string) {
	buf := make([]byte, maxStackBytes)
	trace := string(buf[:runtime.Stack(buf, false)])
	self, _, _ = strings.Cut(strings.TrimPrefix(trace, "goroutine "), " ")
	if match := createdBy.FindStringSubmatch(trace); match != nil {
		parent = match[1]
	}
	return self, parent
}

// panicTrace lists the calls from a panic up to the cell. The function that recovered must call it.
func panicTrace() (trace []string) {
	const skipped = 3 // runtime.Callers, this function and its caller
	callers := make([]uintptr, maxCallers)
	frames := runtime.CallersFrames(callers[:runtime.Callers(skipped, callers)])
	var inLibraries []string // since the last call in a cell
	for more, inCells := true, 0; more && inCells < maxCellFrames; {
		var frame runtime.Frame
		frame, more = frames.Next()
		function := wire.Demangle(frame.Function)
		call := fmt.Sprintf("  at %s:%d", frame.File, frame.Line)
		internal := strings.HasPrefix(function, "runtime.") || strings.HasPrefix(frame.Function, wire.UnitPrefix)
		if strings.Contains(frame.File, "In[") {
			call = wire.Demangle(call)
			if !generatedFunction.MatchString(function) {
				call += ", in " + function
			}
			trace = append(append(trace, inLibraries...), call)
			inLibraries = nil
			inCells++
		} else if !internal && len(inLibraries) < maxLibraryFrames {
			inLibraries = append(inLibraries, call)
		}
	}
	return trace
}
