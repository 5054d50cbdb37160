// Package terminal shows the progress of a command.
package terminal

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/crab/crab/internal/base/progress"
)

// StatusLine shows progress on one line of a terminal.
type StatusLine struct {
	mu       sync.Mutex
	terminal *os.File
	shown    int // columns in use
}

// Of is the terminal that w writes to, or nil.
func Of(w io.Writer) *os.File {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

// Watch shows the progress of work under the returned context, if w is a terminal.
func (s *StatusLine) Watch(ctx context.Context, w io.Writer) context.Context {
	s.terminal = Of(w)
	if s.terminal == nil {
		return ctx
	}
	return progress.With(ctx, func(report progress.Report) { s.Show(report.String()) })
}

// Show replaces the line.
func (s *StatusLine) Show(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.terminal == nil || text == "" && s.shown == 0 {
		return
	}
	if width, _, err := term.GetSize(int(s.terminal.Fd())); err == nil && width > 1 {
		text = fmt.Sprintf("%.*s", width-1, text)
	}
	fmt.Fprintf(s.terminal, "\r%-*s\r", s.shown, text)
	s.shown = len(text)
}

// Clear empties the line.
func (s *StatusLine) Clear() { s.Show("") }

// Silence ends the display, before results go to the same terminal.
func (s *StatusLine) Silence() {
	s.Clear()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.terminal = nil
}
