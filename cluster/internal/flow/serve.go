package flow

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Serve takes work from a task queue until ctx ends. Messages call the worker by its name.
func Serve(ctx context.Context, c client.Client, queue, name string, w *work.Worker) error {
	fatal := make(chan error, 1)
	server := worker.New(c, queue, worker.Options{
		MaxConcurrentActivityExecutionSize: 1,
		MaxConcurrentActivityTaskPollers:   1,
		// Or the worker that runs the workflow would be favoured over idle ones.
		DisableEagerActivities: true,
		// A stop cancels the task at hand, and waits this long to say so.
		WorkerStopTimeout:         2 * time.Second,
		BackgroundActivityContext: ctx,
		// The workflow does little, but shares its cores with a task.
		DeadlockDetectionTimeout:     time.Minute,
		MaxHeartbeatThrottleInterval: 2 * time.Second,
		OnFatalError:                 func(err error) { fatal <- err },
	})
	server.RegisterWorkflowWithOptions(solve, workflow.RegisterOptions{Name: workflowName})
	server.RegisterActivityWithOptions(func(ctx context.Context, r request) (work.Outline, error) {
		defer beat(ctx)()
		outline, err := w.Plan(ctx, r.Job, r.Step)
		return outline, classify(ctx, err, name, w.Tell)
	}, activity.RegisterOptions{Name: planName})
	server.RegisterActivityWithOptions(func(ctx context.Context, r request) (int64, error) {
		defer beat(ctx)()
		slots, err := w.Do(ctx, r.Job, r.Step, r.Task)
		return slots, classify(ctx, err, name, w.Tell)
	}, activity.RegisterOptions{Name: taskName})
	if err := server.Start(); err != nil {
		return err
	}
	defer server.Stop()
	w.Tell(fmt.Sprintf("worker %s, of version %s, serves the task queue %q", name, work.Version(), queue))
	select {
	case <-ctx.Done():
		return nil
	case err := <-fatal:
		return err
	}
}

// beat sends heartbeats until it is stopped. Their answers cancel a task that is no longer wanted.
func beat(ctx context.Context) (stop func()) {
	ticker, done := time.NewTicker(activity.GetInfo(ctx).HeartbeatTimeout/5), make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(func() {
		for {
			select {
			case <-ticker.C:
				activity.RecordHeartbeat(ctx)
			case <-done:
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(done)
		beating.Wait()
	}
}

// classify tells Temporal whether to try again.
func classify(ctx context.Context, err error, worker string, tell func(string)) error {
	if err == nil {
		return nil
	} else if ctx.Err() != nil {
		return temporal.NewApplicationError(fmt.Sprintf("worker %s was stopped", worker), "stopped")
	}
	_, isFault := errors.AsType[*adapter.Fault](err)
	_, isRefusal := errors.AsType[work.Refusal](err)
	message, kind := fmt.Sprintf("%.4000v", err), ""
	switch {
	case isRefusal:
		message = fmt.Sprintf("worker %s is refused: it %s", worker, message)
	case blobstore.IsDamage(err):
		kind = damageType
	case errors.Is(err, limit.ErrReached):
		message, kind = fmt.Sprintf("worker %s: %s; start the workers with a higher --max-memory", worker, message), limitType
	case errors.Is(err, syscall.ENOSPC):
		kind = limitType
	case isFault || errors.Is(err, indexed.ErrUnsuited) || errors.Is(err, indexed.ErrMismatch):
		kind = gameType
	default:
		message = fmt.Sprintf("worker %s: %s", worker, message)
	}
	tell(message)
	return temporal.NewApplicationErrorWithOptions(message, kind, temporal.ApplicationErrorOptions{NonRetryable: kind != ""})
}
