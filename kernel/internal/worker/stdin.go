//go:build linux || darwin

package main

// os.Stdin must be an *os.File, which tells nobody that it is being read. So it is a pipe, and a ticker looks at the
// lock that a read of a file holds. A line is asked for once, when a read has held that lock on an empty pipe for a
// few ticks in a row. A tick costs an atomic load, and one system call while there is a read.

import (
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	tickInterval = 25 * time.Millisecond
	ticksToAsk   = 3
	readLocked   = 1 << 1 // mutexRLock in package internal/poll
)

// stdin makes os.Stdin a pipe, and asks for a line whenever a cell waits on it.
type stdin struct {
	mu    sync.Mutex
	write *os.File // nil after the end of input
	fd    int32    // of the reading end
	// state is that of the lock which a read of the file holds while it waits.
	state  *uint64
	waited int // ticks in a row
	asked  bool
}

func newStdin(ask func()) *stdin {
	s := &stdin{}
	s.reopen()
	go func() {
		for range time.Tick(tickInterval) {
			if s.shouldAsk() {
				ask()
			}
		}
	}()
	return s
}

// reopen gives cells a new os.Stdin, if the last one has ended.
func (s *stdin) reopen() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.write != nil {
		return
	}
	read, write, err := os.Pipe()
	if err != nil {
		return // the old one still gives its end of file
	}
	lock := reflect.ValueOf(read).Elem().FieldByName("file").Elem().FieldByName("pfd").FieldByName("fdmu")
	s.state = (*uint64)(lock.FieldByName("state").Addr().UnsafePointer())
	s.fd = int32(read.Fd())
	s.waited, s.asked = 0, false
	os.Stdin, s.write = read, write
}

func (s *stdin) waiting() bool {
	if s.write == nil || atomic.LoadUint64(s.state)&readLocked == 0 {
		return false
	}
	ready, err := unix.Poll([]unix.PollFd{{Fd: s.fd, Events: unix.POLLIN}}, 0)
	return err == nil && ready == 0
}

// shouldAsk reports, once, that a read has found the pipe empty for a while.
func (s *stdin) shouldAsk() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.asked || !s.waiting() {
		s.waited = 0
		return false
	}
	s.waited++
	s.asked = s.waited >= ticksToAsk
	return s.asked
}

func (s *stdin) give(line string) {
	s.mu.Lock()
	write := s.write
	s.mu.Unlock()
	go func() { // a long line waits for the reader
		_, _ = write.WriteString(line + "\n")
		s.mu.Lock()
		defer s.mu.Unlock()
		s.asked = false
	}()
}

func (s *stdin) end() {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.write.Close()
	s.write = nil
}

func (s *stdin) endIfWaiting() {
	s.mu.Lock()
	waiting := s.waiting()
	s.mu.Unlock()
	if waiting {
		s.end()
	}
}
