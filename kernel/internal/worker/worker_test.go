//go:build linux || darwin

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/crab/crab/kernel/internal/wire"
)

// newWorker makes a worker whose streams are one file.
func newWorker(t *testing.T, events io.Writer) *worker {
	stream, err := os.Create(t.TempDir() + "/streams")
	if err != nil {
		t.Fatal(err)
	}
	stdinBefore := os.Stdin
	t.Cleanup(func() {
		os.Stdin = stdinBefore
		_ = stream.Close()
	})
	return &worker{
		marker: []byte("|"), streams: [2]*os.File{stream, stream}, events: json.NewEncoder(events), stdin: &stdin{},
	}
}

func decode(t *testing.T, from io.Reader) (event wire.Event) {
	t.Helper()
	if err := json.NewDecoder(from).Decode(&event); err != nil {
		t.Fatal(err)
	}
	return event
}

func TestAnEventIsMarkedInBothStreams(t *testing.T) {
	var events bytes.Buffer
	w := newWorker(t, &events)
	if err := w.show("text", "id", true); err != nil {
		t.Fatal(err)
	}
	event := decode(t, &events)
	if event.Kind != wire.Update || event.Data.ID != "id" || string(event.Data.Content["text/plain"]) != `"text"` {
		t.Errorf("got %+v", event)
	}
	if marks, _ := os.ReadFile(w.streams[0].Name()); string(marks) != "||" {
		t.Errorf("the streams have %q", marks)
	}
}

func TestAPluginThatCannotBeLoadedEndsItsCell(t *testing.T) {
	events, sent := io.Pipe()
	newWorker(t, sent).serve(wire.Request{Plugin: t.TempDir() + "/absent.so"})
	if event := decode(t, events); event.Kind != wire.Done || event.Failure.Name != wire.LoadError {
		t.Errorf("got %+v", event)
	}
}

func TestABlockedCellIsAbandonedAndEndsOnce(t *testing.T) {
	var events bytes.Buffer
	cancelled := false
	c := &cell{worker: newWorker(t, &events), cancel: func() { cancelled = true }}
	c.interrupt()
	c.finish(nil) // it wakes
	if count := strings.Count(events.String(), "\n"); count != 1 || !cancelled || !c.run.Stopped() {
		t.Errorf("%d events; cancelled: %v; stopped: %v", count, cancelled, c.run.Stopped())
	}
	if failure := decode(t, &events).Failure; !strings.Contains(failure.Message, "cannot be stopped") {
		t.Errorf("got %+v", failure)
	}
}

func TestAnInterruptEndsOnlyTheCellsGoroutines(t *testing.T) {
	c := &cell{}
	c.run.Stop()
	var survivors []string
	inGoroutine := func(name string, first func()) {
		var group sync.WaitGroup
		group.Go(func() {
			first()
			c.poll()
			survivors = append(survivors, name)
		})
		group.Wait()
	}
	inGoroutine("the cell", func() {
		self, _ := goroutineIDs()
		c.goroutine.Store(self)
		inGoroutine("its child", func() {})
	})
	inGoroutine("another", func() {})
	if !slices.Equal(survivors, []string{"another"}) {
		t.Errorf("%q went on", survivors)
	}
}

func TestInputIsAskedForWhenItIsRead(t *testing.T) {
	defer func(before *os.File) { os.Stdin = before }(os.Stdin)
	asked := make(chan bool)
	s := newStdin(func() { asked <- true })
	go func() {
		<-asked
		s.give("Ada")
		<-asked
		s.end()
	}()
	in := bufio.NewReader(os.Stdin)
	line, _ := in.ReadString('\n')
	if _, err := in.ReadByte(); line != "Ada\n" || !errors.Is(err, io.EOF) {
		t.Errorf("read %q, and then %v", line, err)
	}
}

func TestAPanicIsTracedFromTheLibraryToTheCell(t *testing.T) {
	defer func() {
		_ = recover()
		trace := panicTrace()
		if len(trace) != 2 || !strings.Contains(trace[0], "strings/strings.go:") ||
			!strings.HasPrefix(trace[1], "  at In[4]:2, in ") {
			t.Errorf("got %q", trace)
		}
	}()
	t.Errorf("no panic, but %q", repeatInACell(-1))
}

// The line directive holds to the end of the file.
//
//line In[4]:1
func repeatInACell(count int) string {
	return strings.Repeat("a", count)
}
