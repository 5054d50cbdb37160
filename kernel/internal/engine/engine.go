// Package engine runs a notebook's cells. Package cells turns each into a Go
// package; the engine compiles that as a plugin, and has a worker process load it.
package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/kernel/internal/cells"
	"github.com/crab/crab/kernel/internal/eval"
	"github.com/crab/crab/kernel/internal/wire"
)

type engine struct {
	life context.Context
	end  context.CancelFunc
	// running is held by Execute, and by Close once it has ended that.
	running sync.Mutex
	output  *output
	worker  *worker // nil until needed
	shell   shell
	// timing is when %time began, if it is in force.
	timing        time.Time
	packDocuments bool

	mu    sync.Mutex
	dir   string
	state *state
}

// state is what %reset throws away.
type state struct {
	*builder
	session *cells.Session
}

// Options shapes an engine.
type Options struct {
	// Dir is the folder that cells work in. Empty is the current one.
	Dir string
	// PackDocuments adds the model of each document to its output, for a PDF.
	PackDocuments bool
}

// New makes an engine, which prepares itself in the background.
func New(o Options) eval.Engine {
	if o.Dir == "" {
		o.Dir, _ = os.Getwd()
	}
	e := &engine{dir: o.Dir, packDocuments: o.PackDocuments, output: newOutput()}
	e.life, e.end = context.WithCancel(context.Background())
	e.begin()
	return e
}

func (e *engine) begin() {
	b := newBuilder(e.life, e.folder)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.state = &state{b, cells.NewSession(b)}
}

func (e *engine) current() *state {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.state
}

func (e *engine) folder() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.dir
}

func (e *engine) moveTo(dir string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if dir != "" {
		e.dir = dir
	}
}

// discard ends the worker and removes what was compiled.
func (e *engine) discard() error {
	if e.worker != nil {
		e.worker.kill()
		e.worker = nil
	}
	return e.current().close()
}

func (e *engine) Close() error {
	e.end()
	e.running.Lock()
	defer e.running.Unlock()
	e.shell.killAll()
	defer e.output.close()
	return e.discard()
}

func (e *engine) Execute(ctx context.Context, cell eval.Cell, out eval.Output) *eval.Failure {
	e.running.Lock()
	defer e.running.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(e.life, cancel)()
	e.output.begin(out)
	defer e.output.finish()
	failure := e.runPieces(ctx, e.current().session.Pieces(cell))
	if failure != nil && failure.Name == compileError {
		failure.Trace = quoteLines(failure.Trace, cell)
	}
	e.timing = time.Time{}
	return failure
}

func (e *engine) runPieces(ctx context.Context, pieces []cells.Piece) *eval.Failure {
	for _, piece := range pieces {
		if ctx.Err() != nil || e.life.Err() != nil {
			return wire.Interrupted("")
		}
		run := e.runCode
		if piece.Command != "" {
			run = e.runCommand
		}
		if failure := run(ctx, piece); failure != nil {
			return failure
		}
	}
	return nil
}

const compileError = "CompileError"

func failed(ctx context.Context, name string, err error) *eval.Failure {
	if ctx.Err() != nil {
		return wire.Interrupted("")
	}
	lines := strings.Split(wire.Clean(err.Error()), "\n")
	return &eval.Failure{Name: name, Message: lines[0], Trace: lines}
}

// ready waits for the builder, and starts a failed one anew for the next try.
func (e *engine) ready(ctx context.Context) (*state, *eval.Failure) {
	s := e.current()
	err := s.waitVisibly(ctx, e.output)
	if err == nil {
		return s, nil
	}
	if ctx.Err() == nil {
		err = errors.Join(err, e.discard())
		e.begin()
	}
	return nil, failed(ctx, "SetupError", err)
}

// waitVisibly shows, for as long as it lasts, why a first cell is slow.
func (s *state) waitVisibly(ctx context.Context, out *output) error {
	quick, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if err := s.wait(quick); quick.Err() == nil || ctx.Err() != nil {
		return err
	}
	id := rand.Text()
	out.show(wire.Event{Kind: wire.Display, Data: wire.Notice(id, `Compiling crab's library. This happens once; "crab kernel install" does it beforehand.`)})
	defer out.show(wire.Event{Kind: wire.Update, Data: wire.Notice(id, "")})
	return s.wait(ctx)
}

func (e *engine) runCode(ctx context.Context, piece cells.Piece) *eval.Failure {
	s, failure := e.ready(ctx)
	if failure != nil {
		return failure
	}
	for _, path := range s.edited() {
		e.output.stream("stderr", path+" has changed on disk. Go cannot load a package twice: run %reset, or restart, to use the change.\n")
	}
	unit, err := s.session.Translate(ctx, piece)
	if err != nil {
		return failed(ctx, compileError, err)
	}
	if unit.Parts != nil {
		return e.runPieces(ctx, unit.Parts)
	}
	if unit.Source == "" {
		s.session.Commit(unit, 0)
		return nil
	}
	plugin, err := s.compile(ctx, unit)
	if err != nil {
		return failed(ctx, compileError, err)
	}
	defer os.Remove(plugin) // it stays mapped
	for _, note := range unit.Notes {
		e.output.stream("stderr", "note: "+note+"\n")
	}
	return e.load(ctx, s, unit, plugin)
}

func (e *engine) load(ctx context.Context, s *state, unit *cells.Unit, plugin string) *eval.Failure {
	if e.worker != nil && e.worker.isDead() { // a goroutine brought it down between cells
		return e.mourn(s, " before this cell ran")
	}
	if e.worker == nil {
		var err error
		if e.worker, err = startWorker(s.builder, e.packDocuments, e.output); err != nil {
			return failed(ctx, "SetupError", err)
		}
	}
	began := time.Now()
	done, alive := e.worker.run(ctx, wire.Request{Plugin: plugin, Dir: e.folder()})
	if !alive {
		s.session.Commit(unit, 0)
		return e.mourn(s, "")
	}
	if !e.timing.IsZero() {
		e.output.stream("stdout", fmt.Sprintf("Ran in %s, after %s of compiling.\n", words.Duration(time.Since(began)), words.Duration(began.Sub(e.timing))))
		e.timing = time.Now()
	}
	if e.moveTo(done.Dir); done.Failure == nil || done.Failure.Name != "LoadError" {
		e.worker.send(wire.Request{Release: s.session.Commit(unit, done.Completed)})
	}
	return done.Failure
}

// mourn says why the worker died, and what was lost with it.
func (e *engine) mourn(s *state, when string) *eval.Failure {
	cause, trace := e.worker.epitaph()
	e.worker = nil
	loss := "No variable was lost."
	if lost := s.session.LoseVariables(); len(lost) > 0 {
		loss = "These variables were lost: " + words.List(lost, 30) + ". Run their cells again."
	}
	message := fmt.Sprintf("the notebook's process ended%s: %s. %s Types, functions and imports are kept.", when, cause, loss)
	return &eval.Failure{Name: "ProcessEnded", Message: message, Trace: append([]string{message}, trace...)}
}

var place = regexp.MustCompile(`^In\[(\d+)\]:(\d+):(\d+): `)

// quoteLines shows, under each error in this cell, its line and column.
func quoteLines(trace []string, cell eval.Cell) (quoted []string) {
	lines := strings.Split(cell.Code, "\n")
	for _, message := range trace {
		quoted = append(quoted, message)
		at := place.FindStringSubmatch(message)
		if at == nil || at[1] != strconv.Itoa(cell.Count) {
			continue
		}
		n, _ := strconv.Atoi(at[2])
		column, _ := strconv.Atoi(at[3])
		if n <= len(lines) && column <= len(lines[n-1])+1 && len(lines[n-1]) < 200 {
			line := strings.TrimRight(lines[n-1], "\r")
			indent := regexp.MustCompile(`[^\t]`).ReplaceAllString(lines[n-1][:column-1], " ")
			quoted = append(quoted, "    "+line, "    "+indent+"^")
		}
	}
	return quoted
}
