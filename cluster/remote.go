package cluster

import (
	"context"
	"io"
	"time"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/cluster/internal/flow"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// remote is the [engine.Backend] whose work the workers do. It is that of an
// ordinary solve, which so writes its ordinary file.
type remote struct {
	*app
	ctx            context.Context
	flags          *solveFlags
	temporal       *connection
	spec, position string

	task     *indexed.Task
	job      work.Job
	folder   *blobstore.Folder
	follower *flow.Follower
	outcome  flow.Outcome
}

// Estimate refuses a game that the indexed engine cannot take. Only the workers can tell its size.
func (r *remote) Estimate(job *engine.Job) (_ engine.Size, err error) {
	r.task, err = indexed.NewTask(job)
	return engine.Size{}, err
}

// Label runs the job, and fetches its labels.
func (r *remote) Label(job *engine.Job) (engine.Table, error) {
	if err := r.connect(); err != nil {
		return nil, err
	}
	if err := r.run(); err != nil {
		return nil, err
	}
	if !job.IsSmall(r.task.Size(r.outcome.Slots)) {
		return r.fetch(job.Archive)
	}
	// The file of a small game also has the bridges and depths, which only the compact engine counts.
	theirs, err := r.fetch(work.Fetched{MemoryArchive: engine.MemoryArchive{}})
	if err != nil {
		return nil, err
	}
	ours, err := engine.Solve(job, compact.Backend[adapter.Board]{Game: job.Game.Untyped()})
	if err != nil {
		return nil, err
	}
	return ours, work.CheckAgreement(job.Game, ours, theirs)
}

func (r *remote) connect() error {
	store, err := blobstore.Prepare(r.flags.store)
	if err != nil {
		return err
	}
	r.job, err = work.NewJob(r.spec, r.position, store, r.task)
	if err != nil {
		return err
	}
	client, err := r.temporal.dial(r.ctx, 0, io.Discard)
	if err != nil {
		return err
	}
	r.follower = &flow.Follower{
		Client: client, Queue: r.temporal.queue, LostAfter: time.Duration(r.flags.lostAfter),
		Show: func(report progress.Report) { r.status.Show(report.String()) }, Say: r.say,
	}
	r.folder, err = r.job.Open(r.ctx)
	return err
}

func (r *remote) close() {
	if r.follower != nil {
		r.follower.Client.Close()
	}
	if r.folder != nil {
		_ = r.folder.Close()
	}
}

// run waits until the workers have done the whole job.
func (r *remote) run() (err error) {
	if err := r.job.Announce(r.ctx, r.folder); err != nil {
		return err
	}
	r.outcome, err = r.follower.Run(r.ctx, r.job)
	return err
}

// fetch puts the labels into an archive. If some are damaged, running the job again mends them.
func (r *remote) fetch(archive engine.Archive) (engine.Table, error) {
	const maxTries = 4
	for tries := 1; ; tries++ {
		table, err := work.Assemble(r.ctx, r.folder, r.task, r.outcome.Step, archive)
		if !blobstore.IsDamage(err) || tries == maxTries {
			return table, err
		}
		r.say("warning: " + err.Error() + "; it is made again")
		if err := r.run(); err != nil {
			return nil, err
		}
	}
}
