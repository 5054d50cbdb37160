package engine

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/crab/crab/kernel/internal/wire"
)

var (
	crashCause = regexp.MustCompile(`(?m)^(panic: .*|fatal error: .*|SIG[A-Z]+: .*)`)
	cellLine   = regexp.MustCompile(`In\[\d+\]:\d+`)
)

// epitaph says why the worker ended, and in which lines of the cells.
func (w *worker) epitaph() (cause string, trace []string) {
	words := wire.Clean(string(w.lastWords))
	switch state := w.cmd.ProcessState; {
	case w.killedFor != "":
		return w.killedFor, nil
	case crashCause.MatchString(words):
		cause = crashCause.FindString(words)
	case state.Exited():
		return fmt.Sprintf("os.Exit(%d) was called", state.ExitCode()), nil
	default:
		return state.String() + ", perhaps for want of memory", nil
	}
	_, stack, _ := strings.Cut(words, " [running")
	stack, _, _ = strings.Cut(stack, "\n\n")
	for _, line := range cellLine.FindAllString(stack, -1) {
		if line = "  at " + line; len(trace) < 8 && (len(trace) == 0 || trace[len(trace)-1] != line) {
			trace = append(trace, line)
		}
	}
	return cause, trace
}
