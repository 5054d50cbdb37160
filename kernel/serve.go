package kernel

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/crab/crab/kernel/internal/evaluator"
	"github.com/crab/crab/kernel/internal/jupyter"
)

// Serve runs the kernel for the connection file that Jupyter wrote. It returns,
// leaving no process or file behind, when a client asks for a shutdown, ctx
// ends, the process gets SIGTERM or SIGHUP, or the Jupyter that started it dies.
// SIGINT interrupts the running cell.
func Serve(ctx context.Context, connectionFile string) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	interrupts, brokenPipes := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	signal.Notify(brokenPipes, syscall.SIGPIPE) // or logging to a dead Jupyter would be fatal
	defer signal.Stop(brokenPipes)
	orphaned := watchParent()

	connection, err := jupyter.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	cells := evaluator.New(evaluator.Options{})
	server, err := jupyter.Listen(connection, cells, log.New(os.Stderr, "crab kernel: ", 0))
	if err != nil {
		return errors.Join(err, cells.Close())
	}
	ctx, end := context.WithCancel(ctx)
	defer end()
	go func() {
		tick := time.Tick(parentInterval)
		for ctx.Err() == nil {
			select {
			case <-interrupts:
				server.Interrupt()
			case <-tick:
				if orphaned() {
					end()
				}
			case <-ctx.Done():
			}
		}
	}()
	return server.Serve(ctx)
}

const parentInterval = 250 * time.Millisecond

// watchParent returns a test of whether the Jupyter that started this process
// has died. A kernel that is meant to outlive it is not given JPY_PARENT_PID.
func watchParent() (orphaned func() bool) {
	pid, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	if err != nil || pid <= 0 || runtime.GOOS == "windows" { // there it is a handle
		return func() bool { return false }
	}
	parent := os.Getppid()
	// A script may stand between the two, or a container may hide Jupyter.
	visible := alive(pid)
	return func() bool { return parent == pid && os.Getppid() != pid || visible && !alive(pid) }
}

func alive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
