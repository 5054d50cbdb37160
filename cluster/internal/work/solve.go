package work

import (
	"context"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
)

// Solve is an engine's job, cut into steps. The client and each worker make their own.
type Solve struct {
	Method Method
	job    *engine.Job
	steps
}

// Method is how a game is solved. The client leaves it in the store.
type Method struct {
	// Engine is [engine.Tuned] or [engine.Layered].
	Engine string
	// These are false for an index, whose shards do not depend on them.
	Symmetry, FoldColours bool
	// Start is the board to solve from, and Mover its player. It is nil if there are only many starts.
	Start []byte
	Mover games.Player
}

// steps is one engine's way to cut a solve.
type steps interface {
	// digest sums up a plan and the game, as far as the files depend on them.
	digest(plan []byte) ([]byte, error)
	plan(at site, step int) (engine.Outline, error)
	do(at site, step, task int) (done int64, err error)
	// forget gives back the memory that one task has kept for the next.
	forget()
	assemble(at site, job *engine.Job, step int) (engine.Table, error)
}

// site is what a task runs with.
type site struct {
	ctx    context.Context
	folder *blobstore.Folder
	config engine.Config
	tell   func(doing string)
}

// NewSolve fails with [engine.Unsuited] if the engine cannot take the job.
func NewSolve(job *engine.Job, engineName string) (_ *Solve, err error) {
	s := &Solve{Method: Method{Engine: engineName}, job: job}
	if job.Start != nil {
		s.Method.Start, s.Method.Mover = job.Game.AppendBoard([]byte{}, job.Start.Board), job.Start.Mover
	}
	if engineName == engine.Tuned {
		task, err := indexed.NewTask(job)
		s.steps = &tierSteps{task: task}
		return s, err
	}
	s.Method.Symmetry, s.Method.FoldColours = job.Symmetry, job.FoldColours
	s.steps, err = newLayerSteps(job)
	return s, err
}

// IsSmall reports whether a local solve would leave the indexed engine aside, for a game of so many slots.
func (s *Solve) IsSmall(slots int64) bool {
	tiers, isIndexed := s.steps.(*tierSteps)
	return isIndexed && s.job.IsSmall(tiers.task.Size(slots))
}

// Assemble puts the shards of a job that ended at this step into an archive, as a local solve would,
// and opens their table.
func (s *Solve) Assemble(ctx context.Context, folder *blobstore.Folder, step int, archive engine.Archive,
) (engine.Table, error) {
	job := *s.job
	job.Archive = archive
	return s.assemble(site{ctx: ctx, folder: folder}, &job, step)
}
