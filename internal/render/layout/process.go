package layout

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
)

// Graphviz cannot be interrupted, and while it runs, a garbage collection stops
// every other goroutine. So a layout that may take long is made in a second
// process, which can be killed. That is this same program: it gets as far as
// this package's init, reads the graph, writes the layout and exits.

// memoryVariable marks the second process, and holds the bytes that it may take.
const memoryVariable = "CRAB_LAYOUT_MEMORY"

const (
	// resultMark sets the layout off from whatever an earlier init has printed.
	resultMark  = "\x00layout\x00"
	outOfMemory = 3 // the exit status
	pollEvery   = 10 * time.Millisecond
)

// startArgs are needed where this package is in a plugin that they name, as in a notebook.
var startArgs = slices.Clone(os.Args)

// serveIfAsked returns only in an ordinary process.
func serveIfAsked() {
	allowed, err := strconv.ParseInt(os.Getenv(memoryVariable), 10, 64)
	if err != nil {
		return
	}
	ceiling := limit.ProcessBytes() + allowed
	debug.SetMemoryLimit(ceiling - allowed/4)
	go func() {
		for limit.ProcessBytes() <= ceiling {
			time.Sleep(pollEvery)
		}
		os.Exit(outOfMemory)
	}()
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve() error {
	dot, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	placed, err := run(dot)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(append([]byte(resultMark), placed...))
	return err
}

// ownProgram is "" if this code is a library of a program in another language, which cannot be started for it.
func ownProgram() string {
	isLibrary := func(s debug.BuildSetting) bool { return s.Key == "-buildmode" && strings.HasPrefix(s.Value, "c-") }
	if info, ok := debug.ReadBuildInfo(); ok && slices.ContainsFunc(info.Settings, isLibrary) {
		return ""
	}
	path, _ := os.Executable()
	return path
}

// runApart is run in a second process, within the limits of ctx.
func runApart(ctx context.Context, dot []byte) ([]byte, error) {
	memory := limit.Budget(limit.WithBudget(ctx, 0))
	var out, stderr bytes.Buffer
	child := exec.Command(ownProgram())
	child.Args = startArgs
	child.Env = append(os.Environ(), fmt.Sprint(memoryVariable, "=", memory.Left()))
	child.Stdin = bytes.NewReader(dot)
	child.Stdout, child.Stderr = &out, &stderr
	if child.Start() != nil { // the program's file may be gone
		return run(dot)
	}
	meter := progress.Start(ctx, "laying out the diagram", 0)
	wait := sync.OnceFunc(func() { _ = child.Wait() }) // ProcessState tells how it ended
	// Ctrl-C reaches both processes, so the child may end before Await has noticed it.
	if err := cmp.Or(meter.Await(wait), meter.Err()); err != nil {
		_ = child.Process.Kill() // it may just have ended
		wait()
		return nil, err
	}
	_, placed, marked := bytes.Cut(out.Bytes(), []byte(resultMark))
	switch {
	case child.ProcessState.ExitCode() == outOfMemory:
		return nil, memory.Exceeded()
	case child.ProcessState.ExitCode() != 0 || !marked:
		return nil, fmt.Errorf("its process ended with %v: %.300s", child.ProcessState, &stderr)
	}
	return placed, nil
}
