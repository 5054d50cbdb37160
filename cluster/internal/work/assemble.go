package work

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/compress"
)

// Assemble puts the tiers of a job that ended at this step into an archive, as
// a local solve would, and lists them.
func Assemble(ctx context.Context, s *blobstore.Shelf, game *indexed.Game, step int, archive indexed.Archive) ([]int, error) {
	p, err := readPlan(ctx, s, step)
	if err != nil {
		return nil, err
	}
	tiers := slices.Sorted(maps.Keys(p.Tiers))
	meter, done := progress.Start(ctx, "fetching", p.outline().Found), int64(0)
	for _, id := range slices.Backward(tiers) {
		if _, _, has := archive.Section(id); !has {
			if err := p.fetchTier(ctx, s, game, id, archive); err != nil {
				return nil, err
			}
		}
		done += slotsOf(p.Tiers[id].Parts)
		if err := meter.Update(done); err != nil {
			return nil, err
		}
	}
	return tiers, nil
}

func (p *plan) fetchTier(ctx context.Context, s *blobstore.Shelf, game *indexed.Game, id int, archive indexed.Archive) error {
	g := gridOf(game, id)
	var shards []indexed.Span
	for _, span := range p.spans(game, id) {
		shards = append(shards, g.cut(span)...)
	}
	all, err := inParallel(ctx, shards, func(ctx context.Context, shard indexed.Span) (labels, error) { return readLabels(ctx, s, shard) })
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

// Fetched holds the tiers of a small game in memory. It is a [indexed.Archive].
type Fetched map[int]section

type section struct {
	note   []byte
	packed [][]byte
}

func (f Fetched) Section(id int) (note []byte, blocks int, ok bool) {
	s, ok := f[id]
	return s.note, len(s.packed), ok
}

func (f Fetched) Block(id, n int) ([]byte, error) { return compress.Unpack(f[id].packed[n]) }
func (Fetched) Pack(block []byte) []byte          { return compress.Pack(block) }

func (f Fetched) Put(id int, note []byte, packed [][]byte) error {
	f[id] = section{note, packed}
	return nil
}

// Agree checks that the workers gave every island of a solution the same label.
func (f Fetched) Agree(game *indexed.Game, solved *analysis.Analysis) (err error) {
	defer adapter.Catch(&err)
	table, err := indexed.Open(game, f, slices.Sorted(maps.Keys(f)), limit.DefaultMemory())
	if err != nil {
		return err
	}
	for island, err := range solved.Islands() {
		if err != nil {
			return err
		}
		code, _, err := table.Find(adapter.Position{Board: island.Board, Mover: island.Mover})
		if err != nil {
			return err
		}
		if code == 0 || code.Result(island.Mover) != island.Verdict.Result || code.Index() != island.Label.Index {
			return fmt.Errorf("the workers' label of %q is not %v; gametest.Check finds a fault in a game's index", island.Name(), island.Label)
		}
	}
	return nil
}
