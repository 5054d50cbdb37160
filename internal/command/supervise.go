package command

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/procgroup"
	"github.com/crab/crab/internal/storage/atomicfile"
)

const (
	// grace is how long work has to end by itself, and to say how far it came.
	grace = 800 * time.Millisecond
	// watchInterval is short, since a program can fill several MiB in a millisecond.
	watchInterval = 5 * time.Millisecond
	// baseMemory is about what the process takes beside its work.
	baseMemory = 64 << 20
)

// Supervise runs all the phases of a command under one budget of memory, or the
// default for 0, and until ctx ends.
//
// crab's own code watches both. A game's method or a library may not, so work
// that overruns is given up: its unfinished files are removed, its programs are
// ended, and it is left running for the process's exit to end.
func Supervise(ctx context.Context, maxMemory int64, work func(context.Context) error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	ctx, cancel := context.WithCancel(limit.WithBudget(ctx, maxMemory))
	defer cancel()
	budget := limit.Budget(ctx)
	// Near the limit, collect garbage rather than ask the system for more.
	collectFrom := min(budget.Limit()+baseMemory, budget.Ceiling())
	previous := debug.SetMemoryLimit(collectFrom)
	defer debug.SetMemoryLimit(previous)
	ceiling := limit.ProcessBytes() + budget.Ceiling()

	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	watch := time.NewTicker(watchInterval)
	defer watch.Stop()
	ended := ctx.Done()
	var overdue <-chan time.Time
	for {
		select {
		case err := <-done:
			return err
		case <-ended:
			ended = nil
			overdue = time.After(grace)
		case <-overdue:
			abandon()
			return context.Cause(ctx)
		case <-watch.C:
			if limit.ProcessBytes() > ceiling {
				abandon()
				return budget.Exceeded()
			}
		}
	}
}

func abandon() {
	atomicfile.Abandon()
	procgroup.Abandon()
}
