//go:build linux || darwin

package main

import (
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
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
		for range time.Tick(25 * time.Millisecond) {
			if s.starved() {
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
	// os.Stdin must be an *os.File, which tells nobody that it is being read.
	lock := reflect.ValueOf(read).Elem().FieldByName("file").Elem().FieldByName("pfd").FieldByName("fdmu")
	s.write, s.fd, s.state = write, int32(read.Fd()), (*uint64)(lock.FieldByName("state").Addr().UnsafePointer())
	s.waited, s.asked, os.Stdin = 0, false, read
}

const readLocked = 1 << 1 // mutexRLock in package internal/poll

func (s *stdin) waiting() bool {
	if s.write == nil || atomic.LoadUint64(s.state)&readLocked == 0 {
		return false
	}
	ready, err := unix.Poll([]unix.PollFd{{Fd: s.fd, Events: unix.POLLIN}}, 0)
	return err == nil && ready == 0
}

// starved reports, once, that a read has found the pipe empty for a while.
func (s *stdin) starved() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waited++; s.asked || !s.waiting() {
		s.waited = 0
	}
	s.asked = s.asked || s.waited >= 3
	return s.waited >= 3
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
