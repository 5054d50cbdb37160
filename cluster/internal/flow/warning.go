package flow

// This file carries a worker's warning to the client, by way of the workflow. What Temporal tells of a pending
// task is not enough, since the next try may be over before the client asks. It adds no command to the workflow.

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/workflow"
)

const (
	warningSignal = "warning"
	// Only the first tries of a task warn, or a long outage would fill the history.
	// By then the task has been pending for long enough for the client to see its last failure.
	warningTries = 3
)

func (t *watchedTask) warnClient(message string) {
	if t.info.Attempt > warningTries {
		return
	}
	ctx, cancel := context.WithTimeout(t.serving, reportTimeout)
	defer cancel()
	// The worker's log has the warning in any case.
	_ = activity.GetClient(t.ctx).SignalWorkflow(ctx, t.info.WorkflowExecution.ID, "", warningSignal, message)
}

// keepWarnings puts each warning that the workflow is sent into its status.
func (s *status) keepWarnings(ctx workflow.Context) {
	workflow.Go(ctx, func(ctx workflow.Context) {
		warnings := workflow.GetSignalChannel(ctx, warningSignal)
		for {
			warnings.Receive(ctx, &s.Warning)
		}
	})
}

// reportLastWarning is for a job that has ended, perhaps too soon after a warning for the client to have asked.
func (f *Follower) reportLastWarning(ctx context.Context, id string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	f.reportProgress(ctx, id)
}
