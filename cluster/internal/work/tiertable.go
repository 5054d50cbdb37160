package work

import (
	"context"
	"maps"
	"slices"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

func (s *tierSteps) assemble(at site, job *engine.Job, step int) (engine.Table, error) {
	p, err := readPlan(at.ctx, at.folder, step)
	if err != nil {
		return nil, err
	}
	tiers := slices.Sorted(maps.Keys(p.Tiers))
	meter := progress.Start(at.ctx, "fetching", p.outline().Found)
	var done int64
	for _, id := range slices.Backward(tiers) {
		if _, _, has := job.Archive.Section(id); !has {
			if err := p.fetchTier(at.ctx, at.folder, s.task.Index, id, job.Archive); err != nil {
				return nil, err
			}
		}
		done += slotsOf(p.Tiers[id].Parts)
		if err := meter.Update(done); err != nil {
			return nil, err
		}
	}
	return s.task.Table(job.Archive, tiers)
}

func (p *plan) fetchTier(ctx context.Context, s *blobstore.Folder, index *adapter.Index, id int,
	archive engine.Archive,
) error {
	g := gridOf(index, id)
	var shards []indexed.Span
	for _, span := range p.spans(index, id) {
		shards = append(shards, g.cut(span)...)
	}
	all, err := inParallel(ctx, shards, func(ctx context.Context, shard indexed.Span) (labels, error) {
		return readLabels(ctx, s, shard)
	})
	if err != nil {
		return err
	}
	var counts indexed.Counts
	packed := make([][]byte, 2*g.runs)
	for i, l := range all {
		counts.Add(&l.counts)
		copy(packed[2*shards[i].First:], l.packed)
	}
	return archive.Put(id, counts.Note(), packed)
}
