package work

// This file has the tasks for a game with an index. The other files named tier* serve it.

import (
	"errors"
	"fmt"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/storage/compress"
)

// tierSteps implements [steps] with the indexed engine.
type tierSteps struct {
	task *indexed.Task
	// step is that of current and of solved.
	step    int
	current *plan
	solved  *solvedTiers
}

func (s *tierSteps) digest(plan []byte) ([]byte, error) { return s.task.Digest(plan) }

func (s *tierSteps) forget() { s.solved = nil }

func (s *tierSteps) plan(at site, step int) (_ engine.Outline, err error) {
	p := &planner{plan: &plan{Tiers: map[int]*tier{}}, index: s.task.Index, arrived: map[indexed.Span][]string{}}
	if step == 0 {
		err = s.markStarts(at, p)
	} else {
		err = p.goOnFrom(at.ctx, at.folder, step-1)
	}
	if err != nil {
		return engine.Outline{}, err
	}
	p.assign()
	return p.outline(), writePlan(at.ctx, at.folder, step, p.plan)
}

func (s *tierSteps) markStarts(at site, p *planner) error {
	for _, id := range s.task.Index.WholeTiers {
		if err := s.task.CheckSize(id); err != nil {
			return err
		}
	}
	marks, err := s.task.NewSolver(at.config).MarkRoots()
	if err != nil {
		return err
	}
	var runs []indexed.Run
	for run := range marks {
		runs = append(runs, run)
	}
	p.begin(runs)
	return blobstore.Write(at.ctx, at.folder, startsFile, marksNote{}, packMarks(marks))
}

func (s *tierSteps) do(at site, step, number int) (slots int64, err error) {
	if s.current == nil || s.step != step {
		s.step, s.solved = step, nil
		if s.current, err = readPlan(at.ctx, at.folder, step); err != nil {
			return 0, err
		}
	}
	t := s.current.Tasks[number]
	if s.current.Labelling {
		return t.slots(), s.label(at, t)
	}
	note, err := s.spread(at, t)
	return max(note.Slots-t.slots(), 0), err
}

func (s *tierSteps) tell(at site, doing string, span indexed.Span) {
	g := gridOf(s.task.Index, span.Tier)
	which := ""
	if span != g.whole() {
		which = fmt.Sprintf(", shard %d of %d", span.First/g.each+1, len(g.cut(g.whole())))
	}
	at.tell(fmt.Sprintf("%s tier %d%s", doing, span.Tier, which))
}

func (s *tierSteps) known(at site, t task) (indexed.Marks, error) {
	var files []string
	for _, p := range t.Known {
		files = append(files, p.File)
	}
	return readMarks(at.ctx, at.folder, files, t.Span)
}

func (s *tierSteps) spread(at site, t task) (note marksNote, err error) {
	name := marksFile(s.step, t.Span)
	if note, _, err = blobstore.ReadAll[marksNote](at.ctx, at.folder, name); !blobstore.IsDamage(err) {
		return note, err
	}
	s.tell(at, "finding the islands of", t.Span)
	known, err := s.known(at, t)
	if err != nil {
		return note, err
	}
	arrived, err := readMarks(at.ctx, at.folder, t.Arrived, t.Span)
	if err != nil {
		return note, err
	}
	var blocks []blobstore.Block
	found, err := s.task.NewSolver(at.config).Spread(t.Span, known, arrived)
	switch {
	case errors.Is(err, indexed.ErrLoopy):
		note = marksNote{Next: []int{t.Span.Tier}, Loopy: true}
	case err != nil:
		return note, err
	default:
		note = marksNote{Next: found.Tiers, Slots: found.Slots}
		blocks = packMarks(found.Marks)
	}
	return note, blobstore.Write(at.ctx, at.folder, name, note, blocks)
}

func (s *tierSteps) label(at site, t task) (err error) {
	shards := gridOf(s.task.Index, t.Span.Tier).cut(t.Span)
	for i := 0; i < len(shards) && err == nil; i++ {
		_, err = readLabels(at.ctx, at.folder, shards[i])
	}
	if !blobstore.IsDamage(err) {
		return err
	}
	s.tell(at, "labelling", t.Span)
	islands, err := s.known(at, t)
	if err != nil {
		return err
	}
	if s.solved == nil {
		s.solved = newSolvedTiers(s.task.Index, at.folder, at.config.Memory.Limit())
	}
	solver := s.task.NewSolver(at.config)
	packed, counts, err := solver.Label(t.Span, islands, s.solved.under(at.ctx), compress.Pack)
	for i := 0; i < len(shards) && err == nil; i++ {
		from, to := shards[i].First-t.Span.First, shards[i].End-t.Span.First
		err = writeLabels(at.ctx, at.folder, shards[i], labels{counts, packed[2*from : 2*to]})
		counts = indexed.Counts{} // the first has them all
	}
	return err
}
