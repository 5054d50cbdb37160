package work

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/compress"
)

// Assemble puts the tiers of a job that ended at this step into an archive, as
// a local solve would, and opens their table.
func Assemble(ctx context.Context, s *blobstore.Folder, task *indexed.Task, step int,
	archive engine.Archive,
) (engine.Table, error) {
	p, err := readPlan(ctx, s, step)
	if err != nil {
		return nil, err
	}
	tiers := slices.Sorted(maps.Keys(p.Tiers))
	meter := progress.Start(ctx, "fetching", p.outline().Found)
	var done int64
	for _, id := range slices.Backward(tiers) {
		if _, _, has := archive.Section(id); !has {
			if err := p.fetchTier(ctx, s, task.Index, id, archive); err != nil {
				return nil, err
			}
		}
		done += slotsOf(p.Tiers[id].Parts)
		if err := meter.Update(done); err != nil {
			return nil, err
		}
	}
	return task.Table(archive, tiers)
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

// Fetched is an archive for [Assemble] that holds the tiers of a small game in memory, packed as they came.
type Fetched struct{ engine.MemoryArchive }

// Block implements [engine.Archive].
func (f Fetched) Block(id, n int) ([]byte, error) {
	packed, _ := f.MemoryArchive.Block(id, n)
	return compress.Unpack(packed)
}

// CheckAgreement fails unless the workers' table has the same label for every island of ours.
func CheckAgreement(game *adapter.Game, ours, theirs engine.Table) (err error) {
	failure := ours.Each(func(e engine.Entry) bool {
		var their engine.Entry
		their, err = theirs.Find(e.Position)
		if errors.Is(err, adapter.ErrNotReached) || err == nil && (their.Result != e.Result || their.Index != e.Index) {
			err = fmt.Errorf("the workers' label of %q is not the one found here; "+
				"gametest.Check finds a fault in a game's index", game.Name(e.Position))
		}
		return err == nil
	})
	return cmp.Or(failure, err)
}
