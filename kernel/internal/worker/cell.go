//go:build linux || darwin

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"plugin"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/kernel/internal/eval"
	"github.com/crab/crab/kernel/internal/hook"
	"github.com/crab/crab/kernel/internal/render"
	"github.com/crab/crab/kernel/internal/rt"
	"github.com/crab/crab/kernel/internal/rt/cellctx"
	"github.com/crab/crab/kernel/internal/wire"
)

// patience is how long an interrupted cell has to end by itself.
const patience = 300 * time.Millisecond

// cell is one run of a plugin.
type cell struct {
	*worker
	run    rt.Run
	cancel context.CancelFunc
	// goroutine is the runtime's number for the one that runs the statements.
	goroutine atomic.Value
	exiting   sync.Map // the goroutines that poll has ended
	warned    sync.Map
	finishing sync.Once
	finished  chan struct{}

	barMu sync.Mutex
	barID string
}

func (w *worker) start(r wire.Request) {
	c := &cell{worker: w, finished: make(chan struct{})}
	var ctx context.Context
	ctx, c.cancel = context.WithCancel(progress.With(context.Background(), c.showProgress))
	cellctx.Current.Store(new(ctx))
	progress.SetAmbient(progress.WithWarner(ctx, c.warn))
	w.mu.Lock()
	w.current = c
	w.mu.Unlock()
	w.stdin.reopen()
	hook.Shown.Clear()  // running a cell again has removed its old outputs
	_ = os.Chdir(r.Dir) // if the folder is gone, the cell's own calls will say so
	go c.execute(r.Plugin)
}

func (c *cell) execute(path string) {
	self, _ := goroutineIDs()
	c.goroutine.Store(self)
	failure := fail("Exit", "the cell called runtime.Goexit")
	defer func() {
		if cause := recover(); cause != nil {
			failure = panicked(cause)
		}
		if c.run.Stopped() {
			failure = wire.Interrupted("")
		}
		c.finish(failure)
	}()
	loaded, err := plugin.Open(path)
	var entry plugin.Symbol
	if err == nil {
		entry, err = loaded.Lookup("Run")
	}
	if err != nil {
		failure = fail("LoadError", "the cell could not be loaded: "+err.Error()+"; %reset starts afresh")
		return
	}
	entry.(func(*rt.Run))(&c.run)
	data, show, err := c.renderer.Results(c.run.Results)
	c.run.Results = nil
	if failure = nil; err != nil {
		failure = fail("DisplayError", err.Error())
	} else if show && !c.run.Stopped() {
		c.send(wire.Event{Kind: wire.Result, Data: data})
	}
}

func (c *cell) finish(failure *eval.Failure) {
	c.finishing.Do(func() {
		c.barMu.Lock()
		close(c.finished)
		rt.Interrupting.Store(false)
		if c.barID != "" {
			c.send(wire.Event{Kind: wire.Update, Data: wire.Notice(c.barID, "")})
		}
		c.barMu.Unlock()
		progress.SetAmbient(context.Background())
		dir, _ := os.Getwd()
		c.send(wire.Event{Kind: wire.Done, Completed: c.run.Completed(), Failure: failure, Dir: dir})
	})
}

func (c *cell) over() bool {
	select {
	case <-c.finished:
		return true
	default:
		return false
	}
}

// interrupt asks the cell to end, and gives up on it if it is blocked. A panic
// forced from outside would crash the runtime or leave its locks held.
func (c *cell) interrupt() {
	c.barMu.Lock()
	if c.over() {
		c.barMu.Unlock()
		return
	}
	c.run.Stop()
	rt.Interrupting.Store(true)
	c.barMu.Unlock()
	c.cancel()
	c.stdin.endIfWaiting()
	select {
	case <-c.finished:
	case <-time.After(patience):
		c.finish(wire.Interrupted(". It was inside a call that cannot be stopped, and will end when that returns"))
	}
}

// poll ends the calling goroutine if it is the cell's or was started by that.
// Goroutines of earlier cells go on.
func (c *cell) poll() {
	self, parent := goroutineIDs()
	if own := c.goroutine.Load(); !c.run.Stopped() || own != self && own != parent {
		return
	}
	if _, already := c.exiting.LoadOrStore(self, true); !already { // its deferred calls may poll too
		runtime.Goexit()
	}
}

// goroutineIDs reads, from a stack trace, the number of this goroutine and of the one that started it.
func goroutineIDs() (self, parent string) {
	trace := make([]byte, 64<<10)
	trace = trace[:runtime.Stack(trace, false)]
	self = string(bytes.Fields(trace[:min(len(trace), 40)])[1])
	if _, creation, ok := bytes.Cut(trace, []byte("\ncreated by ")); ok {
		line, _, _ := bytes.Cut(creation, []byte("\n"))
		parent = string(line[bytes.LastIndexByte(line, ' ')+1:])
	}
	return self, parent
}

func (c *cell) showProgress(report progress.Report) {
	c.barMu.Lock()
	defer c.barMu.Unlock()
	if c.over() {
		return
	}
	event := wire.Event{Kind: wire.Update, Data: render.Progress(report)}
	if c.barID == "" {
		c.barID, event.Kind = rand.Text(), wire.Display
	}
	event.Data.ID = c.barID
	c.send(event)
}

// warn says each thing once in a cell.
func (c *cell) warn(warning string) {
	if _, repeated := c.warned.LoadOrStore(warning, true); !repeated {
		fmt.Fprintln(c.streams[1], "warning:", wire.Clean(warning))
	}
}

func fail(name, message string) *eval.Failure {
	message = wire.Clean(message)
	return &eval.Failure{Name: name, Message: message, Trace: []string{message}}
}

// panicked describes a panic by the calls from the cell down to it.
func panicked(cause any) *eval.Failure {
	const mostFrames = 12
	failure := fail("Panic", fmt.Sprintf("panic: %v", cause))
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	var calls []string
	for more, inCells := true, 0; more && inCells < mostFrames; {
		var frame runtime.Frame
		frame, more = frames.Next()
		function := wire.Clean(frame.Function)
		switch {
		case strings.Contains(frame.File, "In["):
			call := fmt.Sprintf("  at %s:%d", wire.Clean(frame.File), frame.Line)
			if !strings.HasPrefix(function, wire.Mark) && function != "Run" && !strings.HasPrefix(function, "Run.") && !strings.HasPrefix(function, "Run-") && function != "init" {
				call += ", in " + function
			}
			failure.Trace, calls, inCells = append(append(failure.Trace, calls...), call), nil, inCells+1
		case !strings.HasPrefix(function, "runtime.") && !strings.HasPrefix(frame.Function, wire.UnitPrefix) && len(calls) < 3:
			calls = append(calls, fmt.Sprintf("  at %s:%d", frame.File, frame.Line))
		}
	}
	return failure
}
