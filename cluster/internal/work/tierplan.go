package work

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// grid cuts a tier into shards. It has about as many of them as each has runs,
// so that neither the number of tasks nor the size of one grows fast.
type grid struct{ tier, runs, each int }

func gridOf(index *adapter.Index, tier int) grid {
	runs := indexed.RunsOf(index.Slots(tier))
	return grid{tier, runs, max(int(math.Ceil(math.Sqrt(float64(runs)))), 1)}
}

func (g grid) whole() indexed.Span { return indexed.Span{Tier: g.tier, End: g.runs} }

// holding is the shard of a run.
func (g grid) holding(run int) indexed.Span {
	first := run - run%g.each
	return indexed.Span{Tier: g.tier, First: first, End: min(first+g.each, g.runs)}
}

// cut lists the shards of a span.
func (g grid) cut(span indexed.Span) (shards []indexed.Span) {
	for run := span.First; run < span.End; run += g.each {
		shards = append(shards, g.holding(run))
	}
	return shards
}

// plan is the tasks of a step, and all that the steps before it have learnt. It
// stays in the store, being too large for Temporal.
//
// The first steps find the islands: each takes every shard at which marks have
// arrived. The rest label them: each takes every tier whose later ones are done.
type plan struct {
	Labelling bool
	Tasks     []task
	Tiers     map[int]*tier
}

type tier struct {
	// Next lists the tiers that its moves lead to.
	Next []int
	// Parts hold its islands.
	Parts    []part
	Labelled bool
}

// part is the result of a task of the forward pass.
type part struct {
	File  string
	Span  indexed.Span
	Slots int64
}

type task struct {
	Span indexed.Span
	// Known is the parts within the span, and Arrived the files with further marks for it.
	Known   []part
	Arrived []string
}

func (t task) slots() int64 { return slotsOf(t.Known) }

func slotsOf(parts []part) (slots int64) {
	for _, p := range parts {
		slots += p.Slots
	}
	return slots
}

func planFile(step int) string { return fmt.Sprintf("plans/%d", step) }

func marksFile(step int, span indexed.Span) string {
	return fmt.Sprintf("marks/%d/%d-%d", step, span.Tier, span.First)
}

func labelsFile(shard indexed.Span) string {
	return fmt.Sprintf("labels/%d/%d", shard.Tier, shard.First)
}

const startsFile = "marks/starts"

// marksNote is the note of a file of marks.
type marksNote struct {
	Next  []int
	Slots int64
	// Loopy reports a shard that gave up, since its tier cannot be split.
	Loopy bool
}

func (p *plan) loopy(id int) bool { return slices.Contains(p.Tiers[id].Next, id) }

func within(p part, span indexed.Span) bool {
	return p.Span.First >= span.First && p.Span.End <= span.End
}

func (p *plan) taskFor(span indexed.Span) task {
	isOutside := func(p part) bool { return !within(p, span) }
	return task{Span: span, Known: slices.DeleteFunc(slices.Clone(p.Tiers[span.Tier].Parts), isOutside)}
}

// spans lists the pieces in which a tier is labelled.
func (p *plan) spans(index *adapter.Index, id int) (spans []indexed.Span) {
	if p.loopy(id) {
		return []indexed.Span{gridOf(index, id).whole()}
	}
	for _, part := range p.Tiers[id].Parts {
		spans = append(spans, part.Span)
	}
	return spans
}

func (p *plan) outline() engine.Outline {
	o := engine.Outline{Tasks: len(p.Tasks), Labelling: p.Labelling}
	for _, t := range p.Tiers {
		o.Found += slotsOf(t.Parts)
		if t.Labelled {
			o.Labelled += slotsOf(t.Parts)
		}
	}
	return o
}

// planner makes the plan of a step from that of the one before.
type planner struct {
	*plan
	index *adapter.Index
	// arrived holds the files with marks for each shard, or for each loopy tier.
	arrived map[indexed.Span][]string
}

func (p *planner) tier(id int) *tier {
	if p.Tiers[id] == nil {
		p.Tiers[id] = &tier{}
	}
	return p.Tiers[id]
}

// deliver notes where the marks of a file go, but for those of its own tier.
func (p *planner) deliver(file string, runs []indexed.Run, own int) {
	var last indexed.Span
	for _, run := range runs {
		if run.Tier == own || run.Tier == last.Tier && run.Number < last.End {
			continue
		}
		p.tier(run.Tier)
		g := gridOf(p.index, run.Tier)
		last = g.holding(run.Number)
		if p.loopy(run.Tier) {
			last = g.whole()
		}
		p.arrived[last] = append(p.arrived[last], file)
	}
}

func (p *planner) begin(starts []indexed.Run) {
	for _, id := range p.index.WholeTiers {
		p.tier(id)
		g := gridOf(p.index, id)
		for _, shard := range g.cut(g.whole()) {
			p.arrived[shard] = nil
		}
	}
	p.deliver(startsFile, starts, -1)
}

// goOnFrom reads the plan of a step and, in the forward pass, takes in the results of its tasks.
func (p *planner) goOnFrom(ctx context.Context, s *blobstore.Folder, step int) (err error) {
	p.plan, err = readPlan(ctx, s, step)
	if err != nil || p.Labelling {
		return err
	}
	files, err := inParallel(ctx, p.Tasks, func(ctx context.Context, t task) (*blobstore.File[marksNote], error) {
		return blobstore.Read[marksNote](ctx, s, marksFile(step, t.Span))
	})
	if err != nil {
		return err
	}
	again := map[int]bool{} // the tiers that must be done again, in one piece
	for i, t := range p.Tasks {
		own := p.tier(t.Span.Tier)
		own.Next = sortedSet(append(own.Next, files[i].Note.Next...))
		if files[i].Note.Loopy {
			again[t.Span.Tier] = true
		}
	}
	for i, t := range p.Tasks {
		if again[t.Span.Tier] {
			whole := gridOf(p.index, t.Span.Tier).whole()
			p.arrived[whole] = append(p.arrived[whole], t.Arrived...)
			continue
		}
		name := marksFile(step, t.Span)
		own := p.tier(t.Span.Tier)
		own.Parts = slices.DeleteFunc(own.Parts, func(p part) bool { return within(p, t.Span) })
		own.Parts = append(own.Parts, part{File: name, Span: t.Span, Slots: files[i].Note.Slots})
		p.deliver(name, files[i].Runs, t.Span.Tier)
	}
	return nil
}

func sortedSet[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}

// assign sets the tasks of the next step.
func (p *planner) assign() {
	if p.Labelling {
		for _, t := range p.Tasks {
			p.Tiers[t.Span.Tier].Labelled = true
		}
	}
	p.Tasks = nil
	p.Labelling = len(p.arrived) == 0
	for span, files := range p.arrived {
		t := p.taskFor(span)
		t.Arrived = sortedSet(files)
		p.Tasks = append(p.Tasks, t)
	}
	for id, t := range p.Tiers {
		waits := func(next int) bool { return next != id && !p.Tiers[next].Labelled }
		if p.Labelling && !t.Labelled && !slices.ContainsFunc(t.Next, waits) {
			for _, span := range p.spans(p.index, id) {
				p.Tasks = append(p.Tasks, p.taskFor(span))
			}
		}
	}
	// The longest go first, so that the step does not end with a wait for one of them.
	slices.SortFunc(p.Tasks, func(a, b task) int {
		longer := (b.Span.End - b.Span.First) - (a.Span.End - a.Span.First)
		return cmp.Or(longer, a.Span.Tier-b.Span.Tier, a.Span.First-b.Span.First)
	})
}
