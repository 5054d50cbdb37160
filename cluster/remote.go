package cluster

import (
	"context"
	"io"
	"iter"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/cluster/internal/flow"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// remote takes the place of the tuned solver in an ordinary solve, which so
// writes its ordinary file.
type remote struct {
	*app
	ctx            context.Context
	flags          *solveFlags
	temporal       *connection
	spec, position string

	game     *indexed.Game
	job      work.Job
	shelf    *blobstore.Shelf
	follower *flow.Follower
	outcome  flow.Outcome
}

// begin is the [indexed.Delegate].
func (r *remote) begin(task indexed.Task) (indexed.Labeller, error) {
	store, err := blobstore.Prepare(r.flags.store)
	if err != nil {
		return nil, err
	}
	if r.job, err = work.NewJob(r.spec, r.position, store, task); err != nil {
		return nil, err
	}
	client, err := r.temporal.dial(r.ctx, 0, io.Discard)
	if err != nil {
		return nil, err
	}
	r.game, r.follower = task.Game, &flow.Follower{
		Client: client, Queue: r.temporal.queue, LostAfter: time.Duration(r.flags.lostAfter),
		Show: func(report progress.Report) { r.status.Show(report.String()) }, Say: r.say,
	}
	r.shelf, err = r.job.Open(r.ctx)
	return r, err
}

func (r *remote) close() {
	if r.follower != nil {
		r.follower.Client.Close()
	}
	if r.shelf != nil {
		_ = r.shelf.Close()
	}
}

// Reach runs the whole job.
func (r *remote) Reach(iter.Seq[adapter.Position]) (slots int64, err error) {
	if err := r.job.Announce(r.ctx, r.shelf); err != nil {
		return 0, err
	}
	r.outcome, err = r.follower.Run(r.ctx, r.job)
	return r.outcome.Slots, err
}

// Solve fetches the labels. If one is damaged, running the job again mends it.
func (r *remote) Solve(archive indexed.Archive) ([]int, error) {
	for tries := 1; ; tries++ {
		tiers, err := work.Assemble(r.ctx, r.shelf, r.game, r.outcome.Step, archive)
		if !blobstore.IsDamage(err) || tries == 4 {
			return tiers, err
		}
		r.say("warning: " + err.Error() + "; it is made again")
		if _, err := r.Reach(nil); err != nil {
			return nil, err
		}
	}
}

type audit = func(context.Context, *analysis.Analysis, error) error

// mostAudited is the most islands of a user's game that the client checks alone.
const mostAudited = 20_000_000

// audit adds a check to the game's own. The file of a small game also has the
// bridges and depths, which only the compact path counts, so that has just
// solved it here. The workers must agree with it.
func (r *remote) audit(own audit) audit {
	return func(ctx context.Context, solved *analysis.Analysis, failure error) error {
		if failure != nil {
			return failure
		}
		if solved.Effort().Engine == dst.Compact.String() {
			fetched := work.Fetched{}
			if _, err := r.Solve(fetched); err != nil {
				return err
			}
			if err := fetched.Agree(r.game, solved); err != nil {
				return err
			}
		}
		if own == nil {
			return nil
		}
		if solved.Totals().Islands > mostAudited {
			r.say("warning: only a sample of this game was checked against its contract; \"crab verify\" checks every label")
			return nil
		}
		return own(ctx, solved, nil)
	}
}
