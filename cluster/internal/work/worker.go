package work

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/compress"
)

// Worker does one thing at a time, with all its cores.
type Worker struct {
	Games catalog.Catalog
	Cores int
	// Memory is for all that it does.
	Memory *limit.Memory
	// Tell hears of each task as it begins.
	Tell func(string)

	mu sync.Mutex
	// accepted holds the last few jobs.
	accepted []*session
}

const maxSessions = 4

// session is what a worker keeps of a job between tasks.
type session struct {
	*Worker
	job    Job
	task   *indexed.Task
	folder *blobstore.Folder
	// step is that of plan and of solved.
	step   int
	plan   *plan
	solved *solvedTiers
}

func (w *Worker) accept(ctx context.Context, job Job) (*session, error) {
	for _, s := range w.accepted {
		if s.job != job {
			s.solved = nil // its memory is for the job at hand
		}
	}
	if i := slices.IndexFunc(w.accepted, func(s *session) bool { return s.job == job }); i >= 0 {
		return w.accepted[i], nil
	}
	task, err := job.task(ctx, w.Games)
	if err != nil {
		return nil, err
	}
	store, err := job.openAnnounced(ctx)
	if err != nil {
		return nil, Refusal(fmt.Sprintf("does not share the client's store: %v", err))
	}
	if len(w.accepted) == maxSessions {
		_ = w.accepted[0].folder.Close()
		w.accepted = w.accepted[1:]
	}
	s := &session{Worker: w, job: job, task: task, folder: store}
	w.accepted = append(w.accepted, s)
	return s, nil
}

func (s *session) solver(ctx context.Context) *indexed.Solver {
	config := engine.Config{LowestTrap: s.task.LowestTrap, Workers: 1, Memory: s.Memory,
		Meter: progress.Start(ctx, "", 0)}
	if s.task.Game.Concurrent {
		config.Workers = s.Cores
	}
	return s.task.NewSolver(config)
}

// Plan plans a step, once all the tasks of the one before are done.
func (w *Worker) Plan(ctx context.Context, job Job, step int) (_ Outline, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer adapter.Catch(&err)
	s, err := w.accept(ctx, job)
	if err != nil {
		return Outline{}, err
	}
	p := &planner{plan: &plan{Tiers: map[int]*tier{}}, index: s.task.Index, arrived: map[indexed.Span][]string{}}
	if step == 0 {
		err = s.markStarts(ctx, p)
	} else {
		err = p.goOnFrom(ctx, s.folder, step-1)
	}
	if err != nil {
		return Outline{}, err
	}
	p.assign()
	return p.outline(), writePlan(ctx, s.folder, step, p.plan)
}

func (s *session) markStarts(ctx context.Context, p *planner) error {
	for _, id := range s.task.Index.WholeTiers {
		if err := s.task.CheckSize(id); err != nil {
			return err
		}
	}
	marks, err := s.solver(ctx).MarkRoots()
	if err != nil {
		return err
	}
	var runs []indexed.Run
	for run := range marks {
		runs = append(runs, run)
	}
	p.begin(runs)
	return blobstore.Write(ctx, s.folder, startsFile, marksNote{}, packMarks(marks))
}

// Do does a task of a step, and returns how many slots that found or labelled.
func (w *Worker) Do(ctx context.Context, job Job, step, number int) (slots int64, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer adapter.Catch(&err)
	s, err := w.accept(ctx, job)
	if err != nil {
		return 0, err
	}
	if s.plan == nil || s.step != step {
		s.step, s.solved = step, nil
		if s.plan, err = readPlan(ctx, s.folder, step); err != nil {
			return 0, err
		}
	}
	t := s.plan.Tasks[number]
	if s.plan.Labelling {
		return t.slots(), s.label(ctx, t)
	}
	note, err := s.spread(ctx, t)
	return max(note.Slots-t.slots(), 0), err
}

func (s *session) tell(doing string, span indexed.Span) {
	g := gridOf(s.task.Index, span.Tier)
	which := ""
	if span != g.whole() {
		which = fmt.Sprintf(", shard %d of %d", span.First/g.each+1, len(g.cut(g.whole())))
	}
	s.Tell(fmt.Sprintf("%s: %s tier %d%s", s.job.Game, doing, span.Tier, which))
}

func (s *session) known(ctx context.Context, t task) (indexed.Marks, error) {
	var files []string
	for _, p := range t.Known {
		files = append(files, p.File)
	}
	return readMarks(ctx, s.folder, files, t.Span)
}

func (s *session) spread(ctx context.Context, t task) (note marksNote, err error) {
	name := marksFile(s.step, t.Span)
	if note, _, err = blobstore.ReadAll[marksNote](ctx, s.folder, name); !blobstore.IsDamage(err) {
		return note, err
	}
	s.tell("finding the islands of", t.Span)
	known, err := s.known(ctx, t)
	if err != nil {
		return note, err
	}
	arrived, err := readMarks(ctx, s.folder, t.Arrived, t.Span)
	if err != nil {
		return note, err
	}
	var blocks []blobstore.Block
	found, err := s.solver(ctx).Spread(t.Span, known, arrived)
	switch {
	case errors.Is(err, indexed.ErrLoopy):
		note = marksNote{Next: []int{t.Span.Tier}, Loopy: true}
	case err != nil:
		return note, err
	default:
		note = marksNote{Next: found.Tiers, Slots: found.Slots}
		blocks = packMarks(found.Marks)
	}
	return note, blobstore.Write(ctx, s.folder, name, note, blocks)
}

func (s *session) label(ctx context.Context, t task) (err error) {
	shards := gridOf(s.task.Index, t.Span.Tier).cut(t.Span)
	for i := 0; i < len(shards) && err == nil; i++ {
		_, err = readLabels(ctx, s.folder, shards[i])
	}
	if !blobstore.IsDamage(err) {
		return err
	}
	s.tell("labelling", t.Span)
	islands, err := s.known(ctx, t)
	if err != nil {
		return err
	}
	if s.solved == nil {
		s.solved = newSolvedTiers(s.task.Index, s.folder, s.Memory.Limit())
	}
	packed, counts, err := s.solver(ctx).Label(t.Span, islands, s.solved.under(ctx), compress.Pack)
	for i := 0; i < len(shards) && err == nil; i++ {
		from, to := shards[i].First-t.Span.First, shards[i].End-t.Span.First
		err = writeLabels(ctx, s.folder, shards[i], labels{counts, packed[2*from : 2*to]})
		counts = indexed.Counts{} // the first has them all
	}
	return err
}
