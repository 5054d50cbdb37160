package flow

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
)

// Patience is how long a client waits for Temporal to come back. Tests shorten it.
var Patience = 30 * time.Second

// Follower starts jobs and waits for them.
type Follower struct {
	Client *Link
	Queue  string
	// LostAfter is how long a worker may be silent before its task goes to another.
	LostAfter time.Duration
	// Show gets the progress, and Say each notice once.
	Show func(progress.Report)
	Say  func(string)

	said   sync.Map
	hasRun bool
	// lone is the progress of a task that is the whole step, if it has stages of its own.
	lone atomic.Pointer[progress.Report]
	// returned is when Temporal last came back.
	returned time.Time
}

// Run starts a job unless it is running, and waits for its end. The job outlives ctx.
// The first call takes the outcome of an earlier run, if its files are there; a later call is to mend those.
func (f *Follower) Run(ctx context.Context, job work.Job) (Outcome, error) {
	if !f.hasRun {
		f.hasRun = true
		if outcome, ok := f.earlierOutcome(ctx, job); ok {
			f.Say("the job " + job.ID() + " has ended; its shards are used")
			return outcome, nil
		}
	}
	for {
		if err := f.start(ctx, job); err != nil {
			return Outcome{}, err
		}
		outcome, err := f.outlastOutages(ctx, job.ID())
		if !IsUnreachable(err) {
			f.reportLastWarning(ctx, job.ID())
		}
		if _, isForgotten := errors.AsType[*serviceerror.NotFound](err); !isForgotten {
			return outcome, explain(err)
		}
		f.Say("warning: Temporal no longer has the job; it is started again, and goes on from its shards")
	}
}

// earlierOutcome needs no worker. Whatever goes wrong, running the job gives the outcome too.
func (f *Follower) earlierOutcome(ctx context.Context, job work.Job) (outcome Outcome, ok bool) {
	asking, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	description, err := f.Client.describe(asking, job.ID())
	last := description.GetWorkflowExecutionInfo()
	if err != nil || last.GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_COMPLETED {
		return outcome, false
	}
	err = f.Client.GetWorkflow(asking, job.ID(), last.GetExecution().GetRunId()).Get(asking, &outcome)
	return outcome, err == nil && job.IsBegun(ctx)
}

func (f *Follower) start(ctx context.Context, job work.Job) error {
	options := client.StartWorkflowOptions{
		ID: job.ID(), TaskQueue: f.Queue, WorkflowExecutionErrorWhenAlreadyStarted: true,
	}
	_, err := f.Client.ExecuteWorkflow(ctx, options, workflowName, cursor{Job: job, LostAfter: f.LostAfter})
	_, isRunning := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err)
	switch {
	case isRunning:
		f.notice("attached to the running job " + job.ID())
	case err != nil:
		return fmt.Errorf("cannot start the job: %w", f.Client.explain(err))
	default:
		f.notice("started the job " + job.ID())
	}
	return nil
}

// outlastOutages waits for the end of a job, and gives up only if Temporal stays away.
func (f *Follower) outlastOutages(ctx context.Context, id string) (Outcome, error) {
	for {
		outcome, err := f.await(ctx, id)
		switch {
		case err == nil:
			return outcome, nil
		case ctx.Err() != nil:
			return outcome, context.Cause(ctx)
		case !IsUnreachable(err):
			return outcome, f.Client.explain(err)
		}
		if err := f.awaitReturn(ctx, id, err); err != nil {
			return outcome, err
		}
	}
}

// await reports on a job until that ends or Temporal is gone.
func (f *Follower) await(ctx context.Context, id string) (outcome Outcome, _ error) {
	ctx, stop := context.WithCancelCause(ctx)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer stop(nil)
	watchers.Go(func() { f.watchProgress(ctx, id) })
	watchers.Go(func() {
		stop(f.Client.awaitOutage(ctx, func(ctx context.Context) error { return f.reportTrouble(ctx, id) }))
	})
	for {
		// A long poll can fail though the server is there, as when a proxy cuts it short.
		if err := f.Client.GetWorkflow(ctx, id, "").Get(ctx, &outcome); !isOutage(err) {
			return outcome, err
		}
		if !pause(ctx, retryInterval) {
			return outcome, context.Cause(ctx)
		}
	}
}

func (f *Follower) awaitReturn(ctx context.Context, id string, outage error) error {
	f.Say(fmt.Sprintf("warning: %v; waiting up to %v for it", outage, Patience))
	waiting, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	isBack := f.Client.awaitReturn(waiting, func(ctx context.Context) error {
		_, err := f.Client.describe(ctx, id)
		return err
	})
	switch {
	case isBack:
		f.returned = time.Now()
		f.Say(f.Client.backMessage())
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return fmt.Errorf("%w; the job's shards are kept, and once it is back the same command attaches again", outage)
}

func explain(err error) error {
	_, terminated := errors.AsType[*temporal.TerminatedError](err)
	failure := failureOf(err)
	switch {
	case terminated || temporal.IsCanceledError(err):
		return errors.New("the job was ended in Temporal; the same command goes on from its shards")
	case failure == nil:
		return err
	case failure.Type() == limitType:
		return limit.Errorf("%s", failure.Message())
	case failure.Type() == unsuitedType:
		return engine.Unsuited{Reason: errors.New(failure.Message())}
	default:
		return errors.New(withWayForward(failure.Message()))
	}
}

func (f *Follower) notice(message string) {
	if _, isSaid := f.said.LoadOrStore(message, true); !isSaid {
		f.Say(message)
	}
}
