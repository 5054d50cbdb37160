package layered

// This file says what the files of a split solve hold, and takes runs to them and back.

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// Files is where the tasks of a [Split] meet. A file is a note in JSON and some parts, each a list of blocks.
// It is safe for concurrent use.
type Files interface {
	Write(name string, note []byte, parts ...[][]byte) error
	// Open reads the note.
	Open(name string) (File, error)
	// IsWhole reads all of a file. It is false for one that is missing or damaged.
	IsWhole(name string) (bool, error)
}

// File is one whose note has been read.
type File interface {
	Note() []byte
	// Blocks reads those of a part from one up to another, as far as it has them.
	Blocks(part, from, to int) ([][]byte, error)
}

// allBlocks is past the last of any part.
const allBlocks = 1 << 30

// shardID is a shard's depth, and the number of the task that found it.
type shardID struct{ depth, task int }

func (id shardID) file(kind string) string { return fmt.Sprintf("%s/%d/%d", kind, id.depth, id.task) }

// A shard has a file of each kind. That of its successors is written last of the first three.
const (
	layerFile      = "layers"
	movesFile      = "moves"
	successorsFile = "successors"
	labelsFile     = "labels"
	// startsFile has the roots, as if they were the successors of a layer before the first.
	startsFile = "successors/starts"
)

// The parts of a layer's file: the keys, in blocks of keyPages; the first key of each page; and the endings.
const (
	keysPart = iota
	firstsPart
	endingsPart
)

const keyPages = 64

// The parts of a file of moves: three blocks for each batch; and, for each shard of the
// layer before, the ranks that its successors have in this one.
const (
	batchesPart = iota
	arrivalsPart
)

// movesNote lists the spans of a shard.
type movesNote []struct{ From, To, Batches int }

// successorsNote also tells of the shard. The file's only part is all that the shard's moves reach, in order.
type successorsNote struct {
	// Arrived counts the keys that the layer before reaches in the shard's range. Keys counts those that are new.
	Arrived, Keys int64
	Weights       runs.Weights
	First         []uint64
	tally

	// Layout is that of the successors. Seen is nil unless it is wider than the shard's.
	Layout []byte
	Seen   packing.Seen
	// There are so many successors. Firsts has the first of each block, and all blocks but the last are equal.
	Successors int64
	Firsts     []uint64
}

// The parts of a file of labels, whose note is their counts: the labels; and, for each shard of the layer
// before, those of its successors.
const (
	labelsPart = iota
	answersPart
)

func writeFile[Note any](files Files, name string, note Note, parts ...[][]byte) error {
	data, err := json.Marshal(note)
	if err != nil {
		return err
	}
	return files.Write(name, data, parts...)
}

func openFile[Note any](open func(string) (File, error), name string) (f File, note Note, err error) {
	if f, err = open(name); err != nil {
		return nil, note, err
	}
	if json.Unmarshal(f.Note(), &note) != nil {
		err = engine.ErrMismatch
	}
	return f, note, err
}

// inParallel sends several requests at once, since most of each is waiting.
func (t *task) inParallel(count int, request func(n int) error) error {
	const maxRequests = 16
	team := &bulk.Team{Size: maxRequests, Poll: t.poll}
	return team.Do(count, func(_, n int) error { return request(n) })
}

// areWhole reports whether a task has nothing to do.
func (sp *Split) areWhole(names ...string) (bool, error) {
	for _, name := range names {
		if isWhole, err := sp.files.IsWhole(name); !isWhole {
			return false, err
		}
	}
	return true, nil
}

// export makes blocks of so many pages of a run, and frees that.
func (t *task) export(r *runs.Run, pages int) (blocks [][]byte, _ error) {
	defer r.Free()
	for from := 0; from < r.Pages(); from += pages {
		block, err := t.workers[0].Export(r, from, min(from+pages, r.Pages()))
		if err = cmp.Or(err, t.poll()); err != nil {
			return nil, err
		}
		blocks = append(blocks, block)
	}
	return blocks, nil
}

// exportEach makes one block of each run, and frees them.
func (t *task) exportEach(all ...*runs.Run) (blocks [][]byte, _ error) {
	for _, r := range all {
		block, err := t.workers[0].Export(r, 0, r.Pages())
		if err = cmp.Or(err, t.poll()); err != nil {
			return nil, err
		}
		r.Free()
		blocks = append(blocks, block)
	}
	return blocks, nil
}

// importColumns makes a run of each block of a part.
func (t *task) importColumns(f File, part int) (columns []*runs.Run, _ error) {
	blocks, err := f.Blocks(part, 0, allBlocks)
	if err != nil {
		return nil, err
	}
	for _, data := range blocks {
		block, err := runs.Import(data, 1)
		if err != nil {
			return nil, err
		}
		columns = append(columns, t.store.OpenBlock(block))
	}
	return columns, nil
}

// eachPage visits the keys of some blocks.
func eachPage(blocks [][]byte, words int, visit func(keys []uint64) error) error {
	var keys []uint64
	for _, data := range blocks {
		block, err := runs.Import(data, words)
		for page := 0; page < len(block.Pages) && err == nil; page++ {
			keys = block.AppendKeys(keys[:0], page)
			err = visit(keys)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachOfLayer visits, in order, a part of one kind of file of all the shards of a layer.
func (t *task) eachOfLayer(l *foundLayer, kind string, part, words int, visit func(keys []uint64) error) error {
	for i := range l.Shards {
		f, err := t.split.files.Open(l.id(i).file(kind))
		if err != nil {
			return err
		}
		blocks, err := f.Blocks(part, 0, allBlocks)
		if err != nil {
			return err
		}
		err = eachPage(blocks, words, func(keys []uint64) error { return cmp.Or(visit(keys), t.team.Check()) })
		if err != nil {
			return err
		}
	}
	return nil
}

// widened gives keys as a layout has them that may be wider. It spoils buf.
func widened(buf, keys []uint64, from, to *packing.Layout) []uint64 {
	if from == to {
		return append(buf[:0], keys...)
	}
	return new(packing.Packer).Convert(buf[:0], keys, from, to)
}
