package cluster

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/cluster/internal/flow"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
)

// remote is the [engine.Backend] whose work the workers do. It is that of an
// ordinary solve, which so writes its ordinary file.
type remote struct {
	*app
	ctx            context.Context
	flags          *solveFlags
	temporal       *connection
	spec, position string

	work     *work.Solve
	job      work.Job
	folder   *blobstore.Folder
	follower *flow.Follower
	// hasRun is set once the job has been announced.
	hasRun  bool
	outcome flow.Outcome
}

// Estimate leaves that to the backends that Label chooses among.
func (*remote) Estimate(*engine.Job) (engine.Size, error) { return engine.Size{}, nil }

// Label chooses the engine as a local solve would.
func (r *remote) Label(job *engine.Job) (engine.Table, error) {
	switch strings.ToLower(r.flags.engine) {
	case engine.Tuned:
		return engine.Solve(job, byTiers{r})
	case engine.Layered:
		return engine.Solve(job, byLayers{r})
	}
	return engine.Solve(job, byTiers{r}, byLayers{r})
}

// connect makes ready for a job of one engine, in the place of any other.
func (r *remote) connect(job *engine.Job, engineName string) (err error) {
	if r.work, err = work.NewSolve(job, engineName); err != nil {
		return err
	}
	r.close()
	store, err := blobstore.Prepare(r.flags.store)
	if err != nil {
		return err
	}
	r.job, err = work.Job{Version: version(), Game: r.spec, Position: r.position, Store: store}.For(r.work)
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
	r.follower, r.folder, r.hasRun = nil, nil, false
}

// run waits until the workers have done the whole job.
func (r *remote) run() (err error) {
	if err := r.job.Announce(r.ctx, r.folder, r.work.Method); err != nil {
		return err
	}
	r.hasRun = true
	r.outcome, err = r.follower.Run(r.ctx, r.job)
	return err
}

// fetch puts the labels into an archive. If some are damaged, running the job again mends them.
func (r *remote) fetch(archive engine.Archive) (engine.Table, error) {
	const maxTries = 4
	for tries := 1; ; tries++ {
		table, err := r.work.Assemble(r.ctx, r.folder, r.outcome.Step, archive)
		if !blobstore.IsDamage(err) || tries == maxTries {
			return table, err
		}
		r.say("warning: " + err.Error() + "; it is made again")
		if err := r.run(); err != nil {
			return nil, err
		}
	}
}
