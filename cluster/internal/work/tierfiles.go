package work

import (
	"context"
	"encoding/json"

	"golang.org/x/sync/errgroup"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/storage/compress"
)

// maxRequests is how many are sent to the store at once.
const maxRequests = 16

func inParallel[In, Out any](ctx context.Context, all []In, do func(context.Context, In) (Out, error)) ([]Out, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxRequests)
	results := make([]Out, len(all))
	for i, in := range all {
		group.Go(func() (err error) {
			results[i], err = do(ctx, in)
			return err
		})
	}
	return results, group.Wait()
}

func writePlan(ctx context.Context, s *blobstore.Folder, step int, p *plan) error {
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return blobstore.Write(ctx, s, planFile(step), step, []blobstore.Block{{Data: compress.Pack(text)}})
}

func readPlan(ctx context.Context, s *blobstore.Folder, step int) (p *plan, err error) {
	_, blocks, err := blobstore.ReadAll[int](ctx, s, planFile(step))
	if err != nil {
		return nil, err
	}
	text, err := compress.Unpack(blocks[0].Data)
	if err != nil {
		return nil, err
	}
	return p, json.Unmarshal(text, &p)
}

func packMarks(marks indexed.Marks) (blocks []blobstore.Block) {
	for run, data := range marks {
		blocks = append(blocks, blobstore.Block{Run: run, Data: compress.Pack(data)})
	}
	return blocks
}

// readMarks fetches what some files have for a span.
func readMarks(ctx context.Context, s *blobstore.Folder, files []string, span indexed.Span) (indexed.Marks, error) {
	all, err := inParallel(ctx, files, func(ctx context.Context, name string) ([]blobstore.Block, error) {
		f, err := blobstore.Read[marksNote](ctx, s, name)
		if err != nil {
			return nil, err
		}
		return f.Within(ctx, span)
	})
	return func(yield func(indexed.Run, []byte) bool) {
		for _, blocks := range all {
			for _, b := range blocks {
				data, _ := compress.Unpack(b.Data) // the solver refuses a block of the wrong size
				if !yield(b.Run, data) {
					return
				}
			}
		}
	}, err
}

// labels is a shard's part of its tier's section in a table: two blocks for each run.
type labels struct {
	counts indexed.Counts
	packed [][]byte
}

func writeLabels(ctx context.Context, s *blobstore.Folder, shard indexed.Span, l labels) error {
	blocks := make([]blobstore.Block, len(l.packed))
	for i, data := range l.packed {
		blocks[i] = blobstore.Block{Run: indexed.Run{Tier: shard.Tier, Number: 2*shard.First + i}, Data: data}
	}
	return blobstore.Write(ctx, s, labelsFile(shard), l.counts, blocks)
}

func readLabels(ctx context.Context, s *blobstore.Folder, shard indexed.Span) (l labels, err error) {
	var blocks []blobstore.Block
	l.counts, blocks, err = blobstore.ReadAll[indexed.Counts](ctx, s, labelsFile(shard))
	for _, b := range blocks {
		l.packed = append(l.packed, b.Data)
	}
	return l, err
}
