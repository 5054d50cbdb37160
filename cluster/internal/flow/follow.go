package flow

import (
	"context"
	"errors"
	"fmt"
	"sync"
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

// Follower starts jobs and waits for them.
type Follower struct {
	Client client.Client
	Queue  string
	// LostAfter is how long a worker may be silent before its task goes to another.
	LostAfter time.Duration
	// Show gets the progress, and Say each notice once.
	Show func(progress.Report)
	Say  func(string)

	said map[string]bool
}

// Run starts a job unless it is running, and waits for its end. The job outlives ctx.
func (f *Follower) Run(ctx context.Context, job work.Job) (outcome Outcome, err error) {
	options := client.StartWorkflowOptions{
		ID: job.ID(), TaskQueue: f.Queue, WorkflowExecutionErrorWhenAlreadyStarted: true,
	}
	run, err := f.Client.ExecuteWorkflow(ctx, options, workflowName, cursor{Job: job, LostAfter: f.LostAfter})
	if _, running := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); running {
		run = f.Client.GetWorkflow(ctx, job.ID(), "")
		f.notice("attached to the running job " + job.ID())
	} else if err != nil {
		return outcome, fmt.Errorf("cannot start the job: %w", err)
	} else {
		f.notice("started the job " + job.ID())
	}
	defer f.reportLastWarning(ctx, job.ID())
	watching, stop := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() { f.watch(watching, job.ID()) })
	defer watcher.Wait()
	defer stop()
	return outcome, explain(run.Get(ctx, &outcome))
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
		return errors.New(failure.Message())
	}
}

func (f *Follower) notice(message string) {
	if f.said == nil {
		f.said = map[string]bool{}
	}
	if !f.said[message] {
		f.said[message] = true
		f.Say(message)
	}
}

// watch reports what it can learn. Its own failures are no reason to stop waiting.
func (f *Follower) watch(ctx context.Context, id string) {
	for round := 0; ; round++ {
		select {
		case <-ctx.Done():
			return
		case <-time.After(400 * time.Millisecond):
		}
		asking, cancel := context.WithTimeout(ctx, 3*time.Second)
		if round%5 == 4 {
			f.reportTrouble(asking, id)
		}
		f.reportProgress(asking, id)
		cancel()
	}
}

func (f *Follower) reportProgress(ctx context.Context, id string) {
	var s status
	answer, err := f.Client.QueryWorkflow(ctx, id, "", statusQuery)
	if err != nil || answer.Get(&s) != nil {
		return
	}
	if s.Warning != "" {
		f.notice("warning: " + s.Warning)
	}
	if s.Began.IsZero() {
		return
	}
	if s.Damage != "" {
		f.notice("warning: " + s.Damage + "; it is made again")
	}
	stage := "finding islands"
	if s.Labelling {
		stage = "labelling"
	}
	elapsed := max(time.Since(s.Began), time.Second)
	f.Show(progress.Report{Stage: stage, Done: s.Done, Total: s.Total, Elapsed: elapsed})
}

func (f *Follower) reportTrouble(ctx context.Context, id string) {
	description, err := f.Client.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return
	}
	job := description.RawResponse
	queue := job.GetExecutionConfig().GetTaskQueue().GetName()
	served, err := f.Client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	if err == nil && len(served.GetPollers()) == 0 {
		f.notice(fmt.Sprintf("waiting for a worker on the task queue %q; start one with: crab-cluster worker", queue))
	}
	for _, task := range job.GetPendingActivities() {
		if failure := task.GetLastFailure(); failure.GetTimeoutFailureInfo() != nil {
			f.notice("warning: a worker fell silent; its task is tried again")
		} else if failure != nil {
			f.notice("warning: " + failure.GetMessage() + "; its task is tried again")
		}
	}
}
