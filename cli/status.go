package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/crab/crab/internal/progress"
)

// statusLine shows progress on one line of a terminal.
type statusLine struct {
	mu       sync.Mutex
	terminal *os.File
	shown    int // columns in use
}

func terminalOf(w io.Writer) *os.File {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

// watch shows the progress of work under the returned context, if w is a terminal.
func (s *statusLine) watch(ctx context.Context, w io.Writer) context.Context {
	if s.terminal = terminalOf(w); s.terminal == nil {
		return ctx
	}
	return progress.With(ctx, func(report progress.Report) { s.show(report.String()) })
}

func (s *statusLine) show(text string) {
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

func (s *statusLine) clear() { s.show("") }

// silence ends the display, before results go to the same terminal.
func (s *statusLine) silence() {
	s.clear()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.terminal = nil
}
