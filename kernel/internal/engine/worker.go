package engine

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/crab/crab/internal/gobuild/toolchain"
	"github.com/crab/crab/kernel/internal/wire"
)

// unresponsive is how long an interrupted worker has to answer before it is killed.
const unresponsive = 3 * time.Second

// worker is the engine's end of the process that runs cells.
type worker struct {
	cmd     *exec.Cmd
	output  *output
	sending sync.Mutex
	request *json.Encoder

	done       chan wire.Event
	wantsInput chan struct{}
	// dead is closed once the process has ended and all its output is in.
	dead chan struct{}
	// lastWords is standard error from where it began to look like a crash.
	lastWords []byte
	killedFor string
}

func startWorker(b *builder, packDocuments bool, out *output) (*worker, error) {
	marker := []byte(wire.MarkerStart + rand.Text())
	w := &worker{output: out, done: make(chan wire.Event, 1), wantsInput: make(chan struct{}, 1), dead: make(chan struct{})}
	var ours, theirs [4]*os.File // standard output and error, requests, events
	for i := range ours {
		var err error
		if ours[i], theirs[i], err = os.Pipe(); err != nil {
			return nil, err
		}
	}
	ours[2], theirs[2] = theirs[2], ours[2]
	w.cmd = exec.Command(b.launcher, b.worker, string(marker[1:]), b.folder, strconv.FormatBool(packDocuments))
	w.cmd.Stdout, w.cmd.Stderr, w.cmd.ExtraFiles = theirs[0], theirs[1], theirs[2:]
	toolchain.OwnGroup(w.cmd)
	err := w.cmd.Start()
	closeAll(theirs[:])
	if err != nil {
		closeAll(ours[:])
		return nil, err
	}
	w.request = json.NewEncoder(ours[2])
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = w.cmd.Wait() // the epitaph reads the state
		_ = toolchain.KillGroup(w.cmd.Process)
		for _, pipe := range ours { // in case a child has left the group and holds them
			_ = pipe.SetReadDeadline(time.Now().Add(time.Second))
		}
	}()
	go func() {
		w.pump([2]chan []byte{chunks(ours[0], marker), chunks(ours[1], marker)}, json.NewDecoder(ours[3]))
		<-exited
		closeAll(ours[:])
		close(w.dead)
	}()
	return w, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// chunks reads a stream, and gives nil for each marker in it.
func chunks(r io.Reader, marker []byte) chan []byte {
	out := make(chan []byte)
	go func() {
		defer close(out)
		var held []byte
		for buf := make([]byte, 64<<10); ; {
			n, err := r.Read(buf)
			held = append(held, buf[:n]...)
			for {
				before, after, found := bytes.Cut(held, marker)
				// What could be the beginning of a marker waits for the rest.
				if last := bytes.LastIndexByte(held, marker[0]); !found && err == nil && last >= 0 && bytes.HasPrefix(marker, held[last:]) {
					before, after = held[:last], held[last:]
				}
				if len(before) > 0 {
					out <- bytes.Clone(before)
				}
				if held = after; !found {
					break
				}
				out <- nil
			}
			if err != nil {
				return
			}
		}
	}()
	return out
}

var crashStart = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: |SIG[A-Z]+: |unexpected fault address)`)

// pump passes on what the worker prints, with each event in its place.
func (w *worker) pump(streams [2]chan []byte, events *json.Decoder) {
	var release <-chan time.Time
	releaseWords := func() {
		w.output.stream("stderr", string(w.lastWords))
		w.lastWords, release = nil, nil
	}
	for listening := streams; listening[0] != nil || listening[1] != nil; {
		var chunk []byte
		var from int
		var open bool
		select {
		case chunk, open = <-listening[0]:
		case chunk, open = <-listening[1]:
			from = 1
		case <-release: // the process lives, so a cell only printed something like a crash
			releaseWords()
			continue
		}
		switch {
		case !open:
			streams[from], listening[from] = nil, nil
		case chunk == nil:
			listening[from] = nil
		case from == 0:
			w.output.stream("stdout", string(chunk))
		case w.lastWords != nil:
			w.lastWords = append(w.lastWords, chunk[:min(len(chunk), max(1<<20-len(w.lastWords), 0))]...)
		default:
			if at := crashStart.FindIndex(chunk); at != nil {
				chunk, w.lastWords, release = chunk[:at[0]], chunk[at[0]:], time.After(5*time.Second)
			}
			w.output.stream("stderr", string(chunk))
		}
		if listening[0] == nil && listening[1] == nil && (streams[0] != nil || streams[1] != nil) {
			var event wire.Event
			if listening = streams; events.Decode(&event) == nil {
				releaseWords()
				w.handle(event)
			}
		}
	}
}

func (w *worker) handle(event wire.Event) {
	switch event.Kind {
	case wire.Done:
		w.done <- event
	case wire.WantsInput:
		select {
		case w.wantsInput <- struct{}{}:
		default:
		}
	default:
		w.output.show(event)
	}
}

func (w *worker) send(request wire.Request) {
	w.sending.Lock()
	defer w.sending.Unlock()
	_ = w.request.Encode(request) // a worker that cannot be reached is dead, which run notices
}

// run has the worker load a cell, and waits until that is done or the worker is dead.
func (w *worker) run(ctx context.Context, request wire.Request) (done wire.Event, alive bool) {
	asking, stopAsking := context.WithCancel(ctx)
	var questions sync.WaitGroup
	defer questions.Wait()
	defer stopAsking()
	w.send(request)
	var giveUp <-chan time.Time
	for interrupt := ctx.Done(); ; {
		select {
		case done = <-w.done:
			return done, true
		case <-w.dead:
			return done, false
		case <-w.wantsInput:
			questions.Go(func() {
				line, err := w.output.input(asking)
				if err != nil {
					w.send(wire.Request{NoInput: true})
				} else {
					w.send(wire.Request{Line: &line})
				}
			})
		case <-interrupt:
			w.send(wire.Request{Interrupt: true})
			interrupt, giveUp = nil, time.After(unresponsive)
		case <-giveUp:
			w.killedFor = "it did not answer the interrupt"
			w.kill()
		}
	}
}

func (w *worker) isDead() bool {
	select {
	case <-w.dead:
		return true
	default:
		return false
	}
}

func (w *worker) kill() {
	if !w.isDead() {
		_ = toolchain.KillGroup(w.cmd.Process)
	}
	<-w.dead
}
