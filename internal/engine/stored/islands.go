package stored

// This file stores a table as its islands in order, with a hash table that finds an island's
// number from its board. Both are cut into small blocks, so a lookup reads about two of them.

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/fnv"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/codec"
	"github.com/crab/crab/internal/storage/cache"
)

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
	digest.Write(board)
	mixed := digest.Sum64() * 0x9e3779b97f4a7c15
	return int(mixed >> 32 * uint64(buckets) >> 32), uint16(mixed >> 16)
}

func saveIslands(job *engine.Job, table engine.Table, islands int64) (err error) {
	job.Meter.Stage("saving", islands)
	buckets := make([][]byte, islands/bucketIslands+1)
	lastInBucket := make([]int64, len(buckets))
	var packed [][]byte
	var block, board []byte
	var saved, lastBoardNumber int64
	failure := table.Each(func(e engine.Entry) bool {
		board = job.Game.AppendBoard(board[:0], e.Board)
		boardNumber := table.BoardNumber(e)
		block = codec.AppendBytes(block, board)
		block = binary.AppendUvarint(block, uint64(compact.CellOf(e)))
		block = binary.AppendVarint(block, boardNumber-lastBoardNumber)
		block = binary.AppendUvarint(block, uint64(table.Depth(e)))
		lastBoardNumber = boardNumber

		b, tag := bucketOf(board, len(buckets))
		buckets[b] = binary.LittleEndian.AppendUint16(buckets[b], tag)
		buckets[b] = binary.AppendUvarint(buckets[b], uint64(saved-lastInBucket[b]))
		lastInBucket[b] = saved

		saved++
		if saved%blockIslands == 0 || saved == islands {
			packed = append(packed, job.Archive.Pack(block))
			block, lastBoardNumber = block[:0], 0
			err = job.Meter.Update(saved)
		}
		return err == nil
	})
	if err := cmp.Or(failure, err); err != nil {
		return err
	}
	for b := range buckets {
		buckets[b] = job.Archive.Pack(buckets[b])
	}
	if err := job.Archive.Put(islandsSection, nil, packed); err != nil {
		return err
	}
	return job.Archive.Put(lookupSection, nil, buckets)
}

// islandTable implements [engine.Table] on what saveIslands wrote. An entry's key is its island's number.
type islandTable struct {
	game                    *adapter.Game
	summary                 engine.Summary
	blocks                  *cache.Cache[int, []island]
	buckets                 *cache.Cache[int, []byte]
	blockCount, bucketCount int
}

type island struct {
	board       []byte
	boardNumber int64
	depth       int
	cell        compact.Cell
}

func openIslands(job *engine.Job, summary engine.Summary) *islandTable {
	t := &islandTable{game: job.Game, summary: summary}
	archive, cacheBytes := job.Archive, job.Memory.Limit()/4
	_, t.blockCount, _ = archive.Section(islandsSection)
	_, t.bucketCount, _ = archive.Section(lookupSection)
	t.buckets = cache.New(cache.Size(1<<15, bucketBytes, cacheBytes), func(n int) ([]byte, error) {
		return archive.Block(lookupSection, n)
	})
	t.blocks = cache.New(cache.Size(1<<13, blockBytes, cacheBytes), func(n int) ([]island, error) {
		return readIslands(archive, n)
	})
	return t
}

func readIslands(archive engine.Archive, block int) (islands []island, err error) {
	var r codec.Reader
	r.Data, err = archive.Block(islandsSection, block)
	var next island
	for len(r.Data) > 0 {
		next.board = r.Bytes()
		next.cell = compact.Cell(r.Uint())
		next.boardNumber += r.Int()
		next.depth = int(r.Uint())
		if r.Bad || next.cell.Result() == games.Ongoing {
			return nil, engine.ErrMismatch
		}
		islands = append(islands, next)
	}
	return islands, err
}

func (t *islandTable) island(number uint64) (island, error) {
	block, offset := number/blockIslands, number%blockIslands
	if block >= uint64(t.blockCount) {
		return island{}, engine.ErrMismatch
	}
	islands, err := t.blocks.Get(int(block))
	if err != nil || offset >= uint64(len(islands)) {
		return island{}, cmp.Or(err, engine.ErrMismatch)
	}
	return islands[offset], nil
}

func (t *islandTable) Find(p adapter.Position) (engine.Entry, error) {
	images := []adapter.Position{p}
	if t.summary.Symmetry {
		images = t.game.Images(p)
	}
	for _, image := range images {
		board := t.game.AppendBoard(nil, image.Board)
		b, tag := bucketOf(board, t.bucketCount)
		bucket, err := t.buckets.Get(b)
		if err != nil {
			return engine.Entry{}, err
		}
		r := codec.Reader{Data: bucket}
		var number uint64
		for len(r.Data) > 2 {
			isCandidate := binary.LittleEndian.Uint16(r.Data) == tag
			r.Data = r.Data[2:]
			number += r.Uint()
			if !isCandidate {
				continue
			}
			found, err := t.island(number)
			if err != nil || found.cell.Mover() == p.Mover && bytes.Equal(found.board, board) {
				return found.cell.Entry(p.Board, number), err
			}
		}
	}
	return engine.Entry{}, adapter.ErrNotReached
}

func (t *islandTable) Each(yield func(engine.Entry) bool) (err error) {
	defer adapter.Catch(&err)
	for number := range uint64(t.summary.Totals.Islands) {
		found, err := t.island(number)
		if err != nil {
			return err
		}
		board, err := t.game.DecodeBoard(found.board)
		if err != nil || !yield(found.cell.Entry(board, number)) {
			return err
		}
	}
	return nil
}

// BoardNumber and Depth cannot fail where Find did not: the block was just read, and is cached.
func (t *islandTable) BoardNumber(e engine.Entry) int64 {
	found, _ := t.island(e.Key)
	return found.boardNumber
}

func (t *islandTable) Depth(e engine.Entry) int {
	found, _ := t.island(e.Key)
	return found.depth
}

func (t *islandTable) Summary() engine.Summary { return t.summary }
