package work

import (
	"context"
	"encoding/json"

	"golang.org/x/sync/errgroup"

	"github.com/crab/crab/cluster/internal/shelf"
	"github.com/crab/crab/internal/squeeze"
	"github.com/crab/crab/internal/tuned"
)

// mostRequests is how many are sent to the store at once.
const mostRequests = 16

func inParallel[In, Out any](ctx context.Context, all []In, do func(context.Context, In) (Out, error)) ([]Out, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(mostRequests)
	results := make([]Out, len(all))
	for i, in := range all {
		group.Go(func() (err error) {
			results[i], err = do(ctx, in)
			return err
		})
	}
	return results, group.Wait()
}

func writePlan(ctx context.Context, s *shelf.Shelf, step int, p *plan) error {
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return shelf.Write(ctx, s, planFile(step), step, []shelf.Block{{Data: squeeze.Pack(text)}})
}

func readPlan(ctx context.Context, s *shelf.Shelf, step int) (p *plan, err error) {
	_, blocks, err := shelf.ReadAll[int](ctx, s, planFile(step))
	if err != nil {
		return nil, err
	}
	text, err := squeeze.Unpack(blocks[0].Data)
	if err != nil {
		return nil, err
	}
	return p, json.Unmarshal(text, &p)
}

func packMarks(marks tuned.Marks) (blocks []shelf.Block) {
	for run, data := range marks {
		blocks = append(blocks, shelf.Block{Run: run, Data: squeeze.Pack(data)})
	}
	return blocks
}

// readMarks fetches what some files have for a span.
func readMarks(ctx context.Context, s *shelf.Shelf, files []string, span tuned.Span) (tuned.Marks, error) {
	all, err := inParallel(ctx, files, func(ctx context.Context, name string) ([]shelf.Block, error) {
		f, err := shelf.Read[marksNote](ctx, s, name)
		if err != nil {
			return nil, err
		}
		return f.Within(ctx, span)
	})
	return func(yield func(tuned.Run, []byte) bool) {
		for _, blocks := range all {
			for _, b := range blocks {
				data, _ := squeeze.Unpack(b.Data) // the solver refuses a block of the wrong size
				if !yield(b.Run, data) {
					return
				}
			}
		}
	}, err
}

// labels is a shard's part of its tier's section in a table: two blocks for each run.
type labels struct {
	counts tuned.Counts
	packed [][]byte
}

func writeLabels(ctx context.Context, s *shelf.Shelf, shard tuned.Span, l labels) error {
	blocks := make([]shelf.Block, len(l.packed))
	for i, data := range l.packed {
		blocks[i] = shelf.Block{Run: tuned.Run{Tier: shard.Tier, Number: 2*shard.First + i}, Data: data}
	}
	return shelf.Write(ctx, s, labelsFile(shard), l.counts, blocks)
}

func readLabels(ctx context.Context, s *shelf.Shelf, shard tuned.Span) (l labels, err error) {
	var blocks []shelf.Block
	l.counts, blocks, err = shelf.ReadAll[tuned.Counts](ctx, s, labelsFile(shard))
	for _, b := range blocks {
		l.packed = append(l.packed, b.Data)
	}
	return l, err
}
