package layered

// This file drops from a shard the islands of earlier layers. It fetches only the blocks
// in which one of the shard's keys could lie, and none of a layer whose weights tell it apart.

import (
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
	"github.com/crab/crab/internal/storage/cache"
)

// knownShard is one of an earlier layer, as it is stored and as it is wanted.
type knownShard struct {
	id             shardID
	stored, wanted *packing.Layout
}

// knownBlock is a block of its file.
type knownBlock struct {
	knownShard
	part, number int
}

func (t *task) dropKnown(arrived *runs.Run, layers []*foundLayer, keyRange runs.Range) (*runs.Run, error) {
	sp := t.split
	if sp.knownBlocks == nil {
		const minBlocks, wordBytes = 8, 6
		blockBytes := int64(keyPages * runs.PageKeys * wordBytes * t.layout.Words)
		sp.knownBlocks = cache.New(int(max(t.job.Memory.Limit()/4/blockBytes, minBlocks)), sp.readKnown)
	}
	var known []*runs.Run
	var shards []knownShard
	for _, l := range layers {
		stored, err := sp.layout(l.Layout)
		if err != nil {
			return nil, err
		}
		from, to := keyRange.Parts(widened(nil, l.Firsts, stored, t.layout), t.layout.Words)
		for i := from; i < to; i++ {
			weights := l.Shards[i].Weights
			if stored != t.layout {
				weights = runs.AllWeights
			}
			if weights&arrived.Weights != 0 {
				shard := knownShard{l.id(i), stored, t.layout}
				shards, known = append(shards, shard), append(known, t.openKnown(shard, l.Shards[i].Len, weights))
			}
		}
	}
	err := t.inParallel(len(known), func(n int) error {
		firsts, err := sp.knownBlocks.Get(knownBlock{shards[n], firstsPart, 0})
		for page := range firsts.Pages {
			known[n].Firsts = firsts.AppendKeys(known[n].Firsts, page)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return t.sorter.Without(arrived, known)
}

// openKnown makes a run that lacks only its Firsts.
func (t *task) openKnown(shard knownShard, keys int64, weights runs.Weights) *runs.Run {
	r := t.store.OpenRun(shard.wanted.Words, keys, func(page int) (runs.Page, error) {
		block, err := t.split.knownBlocks.Get(knownBlock{shard, keysPart, page / keyPages})
		if err != nil {
			return nil, err
		}
		return block.Pages[page%keyPages], nil
	})
	r.Weights = weights
	return r
}

func (sp *Split) readKnown(b knownBlock) (block runs.Block, _ error) {
	f, err := sp.headers.Get(b.id.file(layerFile))
	if err != nil {
		return block, err
	}
	data, err := f.Blocks(b.part, b.number, b.number+1)
	if err != nil {
		return block, err
	}
	if b.stored == b.wanted {
		return runs.Import(data[0], b.stored.Words)
	}
	var buf []uint64
	err = eachPage(data, b.stored.Words, func(keys []uint64) error {
		buf = widened(buf, keys, b.stored, b.wanted)
		block.AddPage(buf, b.wanted.Words)
		return nil
	})
	return block, err
}
