package work

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Worker does one thing at a time, with all its cores.
type Worker struct {
	// Version is that of the jobs that it may be given.
	Version string
	Games   catalog.Catalog
	Cores   int
	// Memory is for all that it does.
	Memory *limit.Memory
	// WorkDir is the folder that the user chose for what does not fit, if any.
	WorkDir string
	// Tell hears of each task as it begins.
	Tell func(string)

	mu sync.Mutex
	// accepted holds the last few jobs.
	accepted []*session
}

const maxSessions = 4

// session is what a worker keeps of a job between tasks.
type session struct {
	job    Job
	solve  *Solve
	folder *blobstore.Folder
}

func (w *Worker) accept(ctx context.Context, job Job) (*session, error) {
	w.accepted = slices.DeleteFunc(w.accepted, func(s *session) bool { return s.folder.WasDenied() })
	for _, s := range w.accepted {
		if s.job != job {
			s.solve.forget() // its memory is for the job at hand
		}
	}
	if i := slices.IndexFunc(w.accepted, func(s *session) bool { return s.job == job }); i >= 0 {
		return w.accepted[i], nil
	}
	game, err := OpenNamed(ctx, w.Games, job.Game)
	if err != nil {
		return nil, Refusal(fmt.Sprintf("does not have the game: %v", err))
	}
	store, err := job.openAnnounced(ctx)
	if err != nil {
		return nil, err
	}
	solve, err := job.solveOf(ctx, game, store, w.Memory)
	if err != nil {
		_ = store.Close()
		return nil, err
	}
	if len(w.accepted) == maxSessions {
		_ = w.accepted[0].folder.Close()
		w.accepted = w.accepted[1:]
	}
	s := &session{job: job, solve: solve, folder: store}
	w.accepted = append(w.accepted, s)
	return s, nil
}

func (w *Worker) siteOf(ctx context.Context, s *session) site {
	config := s.solve.job.Config
	config.Workers, config.Cores, config.WorkDir = 1, w.Cores, w.WorkDir
	config.Memory, config.Meter = w.Memory, progress.Start(ctx, "", 0)
	if s.solve.job.Game.Concurrent {
		config.Workers = w.Cores
	}
	return site{ctx, s.folder, config, func(doing string) { w.Tell(s.job.Game + ": " + doing) }}
}

// Plan plans a step, once all the tasks of the one before are done.
func (w *Worker) Plan(ctx context.Context, job Job, step int) (_ engine.Outline, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer adapter.Catch(&err)
	s, err := w.accept(ctx, job)
	if err != nil {
		return engine.Outline{}, err
	}
	return s.solve.plan(w.siteOf(ctx, s), step)
}

// Do does a task of a step, and returns how many islands or slots that found or labelled.
func (w *Worker) Do(ctx context.Context, job Job, step, number int) (done int64, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer adapter.Catch(&err)
	s, err := w.accept(ctx, job)
	if err != nil {
		return 0, err
	}
	return s.solve.do(w.siteOf(ctx, s), step, number)
}
