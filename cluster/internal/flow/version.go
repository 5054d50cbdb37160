package flow

import (
	"context"
	"fmt"
	"regexp"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/crab/crab/cluster/internal/work"
)

// refusalSpacing is the time that a worker leaves between the tasks that come back to it after a refusal.
const refusalSpacing = 250 * time.Millisecond

// versionGate turns away the jobs of other versions. Their workers may still finish them, so the task is tried again.
// A client of any version shows a task's last failure, so that is where the way forward is told.
type versionGate struct {
	link            *Link
	worker, version string
	tell            func(string)
	// told holds the messages that are in the log.
	told sync.Map

	mu sync.Mutex
	// booked is the last time that was given to a refused task.
	booked time.Time
}

func (g *versionGate) admit(ctx context.Context, job work.Job) error {
	if job.Version == g.version {
		return nil
	}
	info := activity.GetInfo(ctx)
	message := fmt.Sprintf("worker %s is refused: it is of version %s, and the job of %s; ",
		g.worker, g.version, job.Version)
	if info.RetryPolicy != nil && info.RetryPolicy.MaximumAttempts > 0 { // no worker has taken it, so it ends by itself
		message += fmt.Sprintf("start workers of version %s, or run solve again with crab-cluster %s",
			job.Version, g.version)
	} else {
		message += fmt.Sprintf(`finish the job with workers of version %s, or end it with "%s" `+
			"and run solve again with crab-cluster %s",
			job.Version, g.link.TerminateCommand(info.WorkflowExecution.ID), g.version)
	}
	if _, isTold := g.told.LoadOrStore(message, true); !isTold {
		g.tell(message)
	}
	options := temporal.ApplicationErrorOptions{NextRetryDelay: g.nextDelay(time.Now())}
	return temporal.NewApplicationErrorWithOptions(message, "", options)
}

// nextDelay spreads refused tasks out: hundreds that came back every few seconds would stand in the queue before
// each task of the worker's own jobs. It is 0, which leaves the delay to the workflow, while they are few.
func (g *versionGate) nextDelay(now time.Time) time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	delay := max(g.booked.Sub(now), 0) + refusalSpacing
	g.booked = now.Add(delay)
	if delay <= maxRetryInterval {
		return 0
	}
	return delay
}

// bareRefusal is that of a worker of version 0.1.0, which names only the versions.
var bareRefusal = regexp.MustCompile(`, and the job of (\S+)$`)

func withWayForward(failure string) string {
	return bareRefusal.ReplaceAllString(failure, "$0; replace that worker with one of version $1")
}
