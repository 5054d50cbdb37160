package dst

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/fnv"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/codec"
	"github.com/crab/crab/internal/storage/cache"
)

// A table of the compact path is stored as its islands in order, with a hash
// table that finds an island's number from its board.
const (
	blockIslands  = 256
	bucketIslands = 512
	// These are about the sizes in memory.
	blockBytes  = 80 * blockIslands
	bucketBytes = 5 * bucketIslands
)

// bucketOf gives a board's bucket, and 16 more bits of its hash.
func bucketOf(board []byte, buckets int) (bucket int, tag uint16) {
	digest := fnv.New64a()
	_, _ = digest.Write(board) // a hash takes anything
	mixed := digest.Sum64() * 0x9e3779b97f4a7c15
	return int(mixed >> 32 * uint64(buckets) >> 32), uint16(mixed >> 16)
}

func flag(set bool, bit uint64) uint64 {
	if set {
		return bit
	}
	return 0
}

func saveIslands(t table, islands int64, boards codec.Codec, archive Archive, meter *progress.Meter) (err error) {
	meter.Stage("saving", islands)
	buckets := make([][]byte, islands/bucketIslands+1)
	lastInBucket := make([]uint64, len(buckets))
	var packed [][]byte
	var block, board []byte
	var number uint64
	var lastPhoto int64
	failed := t.each(func(e entry) bool {
		photo, depth := t.place(e)
		board = boards.Append(board[:0], e.position.Board)
		block = binary.AppendUvarint(codec.AppendBytes(block, board),
			uint64(e.index)<<5|flag(e.over, 16)|flag(e.endless, 8)|uint64(e.result)<<1|uint64(e.position.Mover))
		block, lastPhoto = binary.AppendUvarint(binary.AppendVarint(block, photo-lastPhoto), uint64(depth)), photo
		b, tag := bucketOf(board, len(buckets))
		buckets[b], lastInBucket[b] = binary.AppendUvarint(binary.LittleEndian.AppendUint16(buckets[b], tag), number-lastInBucket[b]), number
		if number++; number%blockIslands == 0 || int64(number) == islands {
			packed, block, lastPhoto = append(packed, archive.Pack(block)), block[:0], 0
			err = meter.Update(int64(number))
		}
		return err == nil
	})
	if failed != nil || err != nil {
		return errors.Join(failed, err)
	}
	for b := range buckets {
		buckets[b] = archive.Pack(buckets[b])
	}
	if err := archive.Put(islandsSection, nil, packed); err != nil {
		return err
	}
	return archive.Put(lookupSection, nil, buckets)
}

// storedTable reads what saveIslands wrote.
type storedTable struct {
	solution    *solution
	boards      codec.Codec
	blocks      *cache.Cache[int, []storedIsland]
	buckets     *cache.Cache[int, []byte]
	blockCount  int
	bucketCount int
}

type storedIsland struct {
	board []byte
	cell  uint64
	photo int64
	depth int
}

func openIslands(s *solution, boards codec.Codec, archive Archive) *storedTable {
	t := &storedTable{solution: s, boards: boards}
	_, t.blockCount, _ = archive.Section(islandsSection)
	_, t.bucketCount, _ = archive.Section(lookupSection)
	buckets, blocks := cache.Size(1<<15, bucketBytes, s.cacheBytes/2), cache.Size(1<<13, blockBytes, s.cacheBytes/2)
	t.buckets = cache.New(buckets, func(n int) ([]byte, error) { return archive.Block(lookupSection, n) })
	t.blocks = cache.New(blocks, func(n int) (islands []storedIsland, err error) {
		r, photo := codec.Reader{}, int64(0)
		for r.Data, err = archive.Block(islandsSection, n); len(r.Data) > 0; {
			island := storedIsland{board: r.Bytes(), cell: r.Uint()}
			photo += r.Int()
			island.photo, island.depth = photo, int(r.Uint())
			if islands = append(islands, island); r.Bad || island.cell>>1&3 == 0 {
				return nil, indexed.ErrMismatch
			}
		}
		return islands, err
	})
	return t
}

func (t *storedTable) island(number uint64) (storedIsland, error) {
	if number/blockIslands >= uint64(t.blockCount) {
		return storedIsland{}, indexed.ErrMismatch
	}
	islands, err := t.blocks.Get(int(number / blockIslands))
	if err != nil || number%blockIslands >= uint64(len(islands)) {
		return storedIsland{}, cmp.Or(err, indexed.ErrMismatch)
	}
	return islands[number%blockIslands], nil
}

func (i storedIsland) entry(board adapter.Board, number uint64) entry {
	return entry{
		position: adapter.Position{Board: board, Mover: games.Player(i.cell & 1)}, slot: number,
		result: games.Result(i.cell >> 1 & 3), endless: i.cell&8 != 0, over: i.cell&16 != 0, index: int(i.cell >> 5),
	}
}

func (t *storedTable) find(p adapter.Position) (entry, error) {
	images := []adapter.Position{p}
	if t.solution.settings.Symmetry {
		images = t.solution.rules.Images(p)
	}
	for _, image := range images {
		board := t.boards.Append(nil, image.Board)
		b, tag := bucketOf(board, t.bucketCount)
		bucket, err := t.buckets.Get(b)
		if err != nil {
			return entry{}, err
		}
		for r, number := (codec.Reader{Data: bucket}), uint64(0); len(r.Data) > 2; {
			candidate := binary.LittleEndian.Uint16(r.Data) == tag
			r.Data = r.Data[2:]
			if number += r.Uint(); !candidate {
				continue
			}
			island, err := t.island(number)
			if e := island.entry(p.Board, number); err != nil || e.position == p && bytes.Equal(island.board, board) {
				return e, err
			}
		}
	}
	return entry{}, ErrNotReached
}

func (t *storedTable) each(yield func(entry) bool) (err error) {
	defer adapter.Catch(&err)
	for number := range uint64(t.solution.totals.Islands) {
		island, err := t.island(number)
		if err != nil {
			return err
		}
		board, err := t.boards.Decode(island.board)
		if err != nil || !yield(island.entry(board, number)) {
			return err
		}
	}
	return nil
}

// place cannot fail where find did not: the block was just read, and is cached.
func (t *storedTable) place(e entry) (photo int64, depth int) {
	island, _ := t.island(e.slot)
	return island.photo, island.depth
}

func (t *storedTable) totals() Totals { return t.solution.totals }
