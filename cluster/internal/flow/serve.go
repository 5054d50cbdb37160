package flow

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/command"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Serve takes work from a task queue until ctx ends. Messages call the worker by its name.
func Serve(ctx context.Context, link *Link, queue, name string, w *work.Worker) error {
	fatal := make(chan error, 1)
	tasks := &monitor{serving: ctx, worker: name, tell: w.Tell}
	server := worker.New(link.Client, queue, worker.Options{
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
	versions := &versionGate{link: link, worker: name, version: w.Version, tell: w.Tell}
	server.RegisterWorkflowWithOptions(solve, workflow.RegisterOptions{Name: workflowName})
	plan := func(ctx context.Context, r request) (engine.Outline, error) { return w.Plan(ctx, r.Job, r.Step) }
	do := func(ctx context.Context, r request) (int64, error) { return w.Do(ctx, r.Job, r.Step, r.Task) }
	server.RegisterActivityWithOptions(activityOf(plan, versions, tasks), activity.RegisterOptions{Name: planName})
	server.RegisterActivityWithOptions(activityOf(do, versions, tasks), activity.RegisterOptions{Name: taskName})
	if err := server.Start(); err != nil {
		return link.explain(err)
	}
	defer func() {
		if !link.isDown.Load() { // or its leave-taking would be tried again and again
			server.Stop()
		}
	}()
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	go link.reportOutages(watching, w.Tell)
	w.Tell(fmt.Sprintf("worker %s, of version %s, serves the task queue %q", name, w.Version, queue))
	select {
	case <-ctx.Done():
		return nil
	case err := <-fatal:
		return link.explain(err)
	}
}

// handler answers a request of the workflow.
type handler[T any] func(context.Context, request) (T, error)

// activityOf turns away the jobs of other versions, and watches the work on the rest.
func activityOf[T any](handle handler[T], versions *versionGate, tasks *monitor) handler[T] {
	return func(ctx context.Context, r request) (none T, _ error) {
		if err := versions.admit(ctx, r.Job); err != nil {
			return none, err
		}
		return monitored(ctx, tasks, func(ctx context.Context) (T, error) { return handle(ctx, r) })
	}
}

// classify tells Temporal whether to try again.
func classify(ctx context.Context, err error, worker string, tell func(string)) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return temporal.NewApplicationError(fmt.Sprintf("worker %s was stopped", worker), "stopped")
	}
	_, isFault := errors.AsType[*adapter.Fault](err)
	_, isRefusal := errors.AsType[work.Refusal](err)
	_, isUnsuited := errors.AsType[engine.Unsuited](err)
	message := fmt.Sprintf("%.4000v", err)
	kind := ""
	switch {
	case isRefusal:
		message = fmt.Sprintf("worker %s is refused: it %s", worker, message)
	case blobstore.IsDamage(err):
		kind = damageType
	case errors.Is(err, limit.ErrReached):
		message = fmt.Sprintf("worker %s: %s; start the workers with a higher --max-memory", worker, message)
		kind = limitType
	case blobstore.IsDenied(err):
		// This worker's probe had passed, so something has changed under the job.
		message = fmt.Sprintf("worker %s: %s; once that is mended, the same command goes on", worker, message)
		kind = storeType
	case command.StatusOf(err) == command.Limit: // the disk is full
		kind = limitType
	case isUnsuited:
		kind = unsuitedType
	case isFault || errors.Is(err, engine.ErrMismatch):
		kind = gameType
	default:
		message = fmt.Sprintf("worker %s: %s", worker, message)
	}
	tell(message)
	options := temporal.ApplicationErrorOptions{NonRetryable: kind != ""}
	return temporal.NewApplicationErrorWithOptions(message, kind, options)
}
