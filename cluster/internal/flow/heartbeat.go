package flow

// This file sends heartbeats for as long as a task's work has a pulse.
//
// A task with none for the heartbeat timeout is failed, so that another worker takes it. Go cannot end the
// goroutine, and the work may only be slow, so it is left to run. It keeps the worker's one slot, so the worker
// takes nothing else. If it does end, its file is there for the next try to find.

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/base/progress"
)

const (
	// looksInTimeout is how often the pulse is taken within a heartbeat timeout.
	looksInTimeout = 5
	// openingSilence is allowed before a task's first beat, since opening and checking a game has none.
	openingSilence = 20 * time.Second
	// workerTries is for a request to the store. After that, another worker may have more luck.
	workerTries = 2
	// reportTimeout bounds a message to Temporal about a task.
	reportTimeout = 10 * time.Second
)

// monitor watches a worker's tasks, which come one at a time.
type monitor struct {
	// serving ends when the worker is stopped.
	serving context.Context
	worker  string
	tell    func(string)

	// A task of slowJob has come back from a silence, and the later ones are allowed slowSilence.
	slowJob     string
	slowSilence time.Duration
}

// monitored does the work of the activity at hand.
func monitored[T any](ctx context.Context, m *monitor, do func(context.Context) (T, error)) (T, error) {
	working, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(m.serving, cancel)()
	task := &watchedTask{monitor: m, ctx: ctx, info: activity.GetInfo(ctx), detach: context.AfterFunc(ctx, cancel)}
	defer task.detach()
	working = progress.WithPulse(working, &task.pulse)
	working = progress.With(working, func(report progress.Report) { task.report.Store(&report) })
	working = blobstore.WithPatience(working, &blobstore.Patience{
		Wait: task.info.HeartbeatTimeout, Tries: workerTries, Warn: task.warnOfStore,
	})

	stop := task.watch()
	defer stop() // also after a panic
	result, err := do(working)
	stop()
	err = classify(working, err, m.worker, m.tell)
	if task.wasStuck {
		m.tell(fmt.Sprintf("worker %s is no longer stuck", m.worker))
		m.slowJob, m.slowSilence = task.info.WorkflowExecution.ID, 2*task.longestSilence
		return result, activity.ErrResultPending // Temporal has had its answer
	}
	if failure := failureOf(err); failure != nil && !failure.NonRetryable() && working.Err() == nil {
		return result, task.standAside(err)
	}
	return result, err
}

// watchedTask is one try of a task.
type watchedTask struct {
	*monitor
	// ctx is the activity's, and detach keeps its end from ending the work.
	ctx    context.Context
	detach func() bool
	info   activity.Info
	pulse  progress.Pulse
	warned sync.Once
	// report is the work's last, which goes with each heartbeat.
	report atomic.Pointer[progress.Report]

	// hasBegun is set by the first beat.
	hasBegun, wasStuck      bool
	silence, longestSilence time.Duration
}

// watch takes the pulse until it is stopped.
// It counts its looks in place of time, which also passes while this process is suspended.
func (t *watchedTask) watch() (stop func()) {
	interval := t.info.HeartbeatTimeout / looksInTimeout
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				t.look(interval)
			}
		}
	})
	return sync.OnceFunc(func() {
		close(done)
		watcher.Wait()
	})
}

func (t *watchedTask) look(interval time.Duration) {
	t.silence += interval
	if t.pulse.Take() {
		t.silence, t.hasBegun = 0, true
	}
	t.longestSilence = max(t.longestSilence, t.silence)
	if t.wasStuck {
		return
	}
	left := t.allowedSilence() - t.silence
	// The last looks send nothing, since the SDK delays heartbeats, and one that came after giving up would fail.
	if left < interval/2 {
		t.giveUp()
	} else if left > 2*interval+interval/2 && t.ctx.Err() == nil {
		activity.RecordHeartbeat(t.ctx, t.report.Load()) // the answer cancels a task that is no longer wanted
	}
}

func (t *watchedTask) allowedSilence() time.Duration {
	allowed := t.info.HeartbeatTimeout
	if !t.hasBegun {
		allowed = max(allowed, openingSilence)
	}
	if t.slowJob == t.info.WorkflowExecution.ID {
		allowed = max(allowed, t.slowSilence)
	}
	return allowed
}

func (t *watchedTask) giveUp() {
	t.wasStuck = true
	t.detach()
	message := fmt.Sprintf("worker %s is stuck: its task has made no progress for %v, "+
		"as when a method of the game does not return", t.worker, t.silence.Round(time.Second))
	t.tell(message + "; it takes no other task until that one ends, or it is restarted")
	t.warnClient(message + "; its task is tried again")
	_ = t.fail(temporal.NewApplicationError(message, "")) // or else the lack of heartbeats does it
}

// standAside fails the activity and keeps the slot for a moment, so that the next try goes to another worker if
// one is free. A worker that fails at once would otherwise take more tasks than any that works.
func (t *watchedTask) standAside(failure error) error {
	if t.fail(failure) != nil {
		return failure
	}
	select {
	case <-t.serving.Done():
	case <-time.After(time.Second):
	}
	return activity.ErrResultPending
}

// fail tells Temporal of a failure without returning from the activity.
func (t *watchedTask) fail(failure error) error {
	ctx, cancel := context.WithTimeout(t.serving, reportTimeout)
	defer cancel()
	return activity.GetClient(t.ctx).CompleteActivity(ctx, t.info.TaskToken, nil, failure)
}

func (t *watchedTask) warnOfStore(message string) {
	message = fmt.Sprintf("worker %s: %s", t.worker, message)
	t.tell(message)
	t.warned.Do(func() { go t.warnClient(message) })
}
