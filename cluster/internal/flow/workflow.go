// Package flow runs the steps of package work under Temporal, which schedules
// the tasks, notices lost workers and tries again.
package flow

import (
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/engine"
)

// The workflow's name changes whenever its commands do, since Temporal replays them.
const (
	workflowName = "crab.solve.v1"
	planName     = "crab.plan"
	taskName     = "crab.task"
	statusQuery  = "status"
)

// The types of failure that more tries cannot mend.
const (
	damageType = "damage"
	limitType  = "limit"
	gameType   = "game"
	storeType  = "store"
	// unsuitedType is for a game that the other engine might take.
	unsuitedType = "unsuited"
)

const (
	// Temporal allows 2,000 pending activities, and warns at 10,240 events in a
	// history. A task adds up to six.
	maxPending = 500
	// longHistory is for a server that suggests continuing as new later than its default of 4,096 events, or never.
	// Histories are replayed against it, so it changes only with the workflow's name.
	longHistory = 6000
	// maxRepairs is how often the steps are gone through again without getting further.
	maxRepairs = 5
	// firstTries ends a job that no worker takes. Once one has, the others' refusals only delay it.
	firstTries = 8
	// maxRetryInterval is the longest pause before a failed task is tried again.
	maxRetryInterval = 5 * time.Second
)

// cursor is all that the workflow knows. It is of a fixed size, whatever the game's.
type cursor struct {
	Job       work.Job
	LostAfter time.Duration
	// Task is the next to hand out.
	Step, Task int
	Status     status
	Accepted   bool
	// Furthest is the last step at which damage was found, Repairs times over.
	Furthest, Repairs int
}

// status is the answer to the query.
type status struct {
	Labelling   bool
	Done, Total int64
	Began       time.Time
	// Damage is the last that was found.
	Damage string
	// Warning is the last that a worker has sent.
	Warning string
}

// Outcome is the end of a job.
type Outcome struct {
	Step  int
	Slots int64
}

// request names a plan or a task.
type request struct {
	Job        work.Job
	Step, Task int
}

func solve(ctx workflow.Context, c cursor) (Outcome, error) {
	if err := workflow.SetQueryHandler(ctx, statusQuery, func() (status, error) { return c.Status, nil }); err != nil {
		return Outcome{}, err
	}
	c.Status.keepWarnings(ctx)
	for !historyIsLong(ctx) {
		outline, err := c.plan(ctx)
		if err == nil && outline.Tasks == 0 {
			return Outcome{c.Step, outline.Found}, nil
		}
		if err == nil {
			err = c.runTasks(ctx, outline.Tasks)
		}
		if isDamage(err) {
			err = c.repair(failureOf(err).Message())
		}
		if err != nil {
			return Outcome{}, err
		}
	}
	return Outcome{}, workflow.NewContinueAsNewError(ctx, workflowName, c)
}

func historyIsLong(ctx workflow.Context) bool {
	info := workflow.GetInfo(ctx)
	return info.GetCurrentHistoryLength() > longHistory || info.GetContinueAsNewSuggested()
}

func failureOf(err error) *temporal.ApplicationError {
	failure, _ := errors.AsType[*temporal.ApplicationError](err)
	return failure
}

func isDamage(err error) bool {
	failure := failureOf(err)
	return failure != nil && failure.Type() == damageType
}

func (c *cursor) start(ctx workflow.Context, name string, task int) workflow.Future {
	retry := &temporal.RetryPolicy{InitialInterval: 100 * time.Millisecond, MaximumInterval: maxRetryInterval}
	if !c.Accepted {
		retry.MaximumAttempts, retry.MaximumInterval = firstTries, time.Second
	}
	// Heartbeats tell a lost task, however long a loopy tier may take.
	options := workflow.ActivityOptions{
		StartToCloseTimeout: 30 * 24 * time.Hour, HeartbeatTimeout: c.LostAfter, RetryPolicy: retry,
	}
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), name, request{c.Job, c.Step, task})
}

func (c *cursor) plan(ctx workflow.Context) (outline engine.Outline, err error) {
	if err := c.start(ctx, planName, 0).Get(ctx, &outline); err != nil || c.Task > 0 {
		return outline, err
	}
	if c.Step == 0 || outline.Labelling != c.Status.Labelling {
		c.Status.Began = workflow.Now(ctx)
	}
	c.Accepted = true
	c.Status.Labelling = outline.Labelling
	c.Status.Done, c.Status.Total = outline.Found, 0
	if outline.Labelling {
		c.Status.Done, c.Status.Total = outline.Labelled, outline.Found
	}
	return outline, nil
}

// runTasks hands out the tasks of a step until they are all done or the history is long.
func (c *cursor) runTasks(ctx workflow.Context, tasks int) (failure error) {
	results := workflow.NewSelector(ctx)
	pending := 0
	for {
		for ; failure == nil && c.Task < tasks && pending < maxPending && !historyIsLong(ctx); c.Task++ {
			pending++
			results.AddFuture(c.start(ctx, taskName, c.Task), func(result workflow.Future) {
				var slots int64
				if err := result.Get(ctx, &slots); err != nil {
					failure = err
				}
				c.Status.Done += slots
				pending--
			})
		}
		// After damage the pending tasks are waited for, since their work is kept.
		if pending == 0 || failure != nil && !isDamage(failure) {
			break
		}
		results.Select(ctx)
	}
	if failure == nil && c.Task == tasks {
		c.Step, c.Task = c.Step+1, 0
	}
	return failure
}

// repair goes back to the first step. Every task then checks its files, and
// makes again only those that are not whole.
func (c *cursor) repair(damage string) error {
	if c.Step > c.Furthest {
		c.Furthest, c.Repairs = c.Step, 0
	}
	c.Repairs++
	if c.Repairs > maxRepairs {
		message := damage + ", and making it again does not help; check the store, and that all workers share it"
		return temporal.NewNonRetryableApplicationError(message, gameType, nil)
	}
	c.Step, c.Task = 0, 0
	c.Status.Damage = damage
	return nil
}
