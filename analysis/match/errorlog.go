package match

import (
	"os"
	"strings"
	"sync"
)

// errorLog reads a program's standard error, and keeps only the end of it.
type errorLog struct {
	pipe *os.File
	// done is closed when reading has stopped, and flooded if that was for too much.
	done, flooded chan struct{}

	mu   sync.Mutex
	last []byte
	// room is how much more this move may write.
	room int
}

func newErrorLog(pipe *os.File) *errorLog {
	l := &errorLog{pipe: pipe, done: make(chan struct{}), flooded: make(chan struct{}), room: maxStderr}
	go l.read()
	return l
}

func (l *errorLog) read() {
	defer close(l.done)
	buf := make([]byte, 32<<10)
	for {
		n, err := l.pipe.Read(buf)
		if !l.keep(buf[:n]) {
			close(l.flooded)
			return
		}
		if err != nil {
			return
		}
	}
}

// keep takes only what there is room for, so that the tail of a flood does not depend on how it was read.
func (l *errorLog) keep(data []byte) (fits bool) {
	const maxKept = 1 << 10
	l.mu.Lock()
	defer l.mu.Unlock()
	kept := min(len(data), l.room)
	l.room -= kept
	l.last = append(l.last, data[:kept]...)
	l.last = l.last[max(len(l.last)-maxKept, 0):]
	return kept == len(data)
}

func (l *errorLog) beginMove() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.room = maxStderr
}

// tail is the last few lines.
func (l *errorLog) tail() string {
	const maxLines = 6
	l.mu.Lock()
	defer l.mu.Unlock()
	text := strings.ToValidUTF8(strings.ReplaceAll(string(l.last), "\r\n", "\n"), "\uFFFD")
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(len(lines)-maxLines, 0):], "\n")
}
