package work

import (
	"context"
	"sync"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/compress"
)

// solvedTiers reads later tiers for the tasks of one step. It fetches a shard
// whole, and unpacks only the runs that moves lead to.
type solvedTiers struct {
	index  *adapter.Index
	folder *blobstore.Folder
	later  *indexed.Later
	// ctx is that of the task at hand.
	ctx context.Context

	mu         sync.Mutex
	shards     map[indexed.Span]func() (labels, error)
	held, room int64
}

func newSolvedTiers(index *adapter.Index, s *blobstore.Folder, memory int64) *solvedTiers {
	t := &solvedTiers{index: index, folder: s, shards: map[indexed.Span]func() (labels, error){}, room: memory / 8}
	t.later = indexed.NewLater(index, t, memory/4)
	return t
}

func (t *solvedTiers) under(ctx context.Context) *indexed.Later {
	t.ctx = ctx
	return t.later
}

// Block implements [indexed.Blocks].
func (t *solvedTiers) Block(tier, n int) ([]byte, error) {
	t.mu.Lock()
	shard := gridOf(t.index, tier).holding(n / 2)
	if t.shards[shard] == nil {
		if t.held > t.room {
			t.held = 0
			clear(t.shards)
		}
		t.shards[shard] = sync.OnceValues(func() (labels, error) { return t.fetch(shard) })
	}
	fetch := t.shards[shard]
	t.mu.Unlock()
	l, err := fetch()
	if err != nil {
		return nil, err
	}
	return compress.Unpack(l.packed[n-2*shard.First])
}

func (t *solvedTiers) fetch(shard indexed.Span) (labels, error) {
	l, err := readLabels(t.ctx, t.folder, shard)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil {
		delete(t.shards, shard) // it may be mended by the next time
	}
	for _, block := range l.packed {
		t.held += int64(len(block))
	}
	return l, err
}
