package blobstore

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"math"
	"slices"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/indexed"
)

// A file is a frame; a header of its name and note, in JSON, and an entry for
// each block; and the blocks.
type frame struct{ Text, Entries, Checksum uint32 }

type entry struct {
	run              indexed.Run
	length, checksum uint32
}

func (e entry) appendTo(data []byte) []byte {
	data = binary.LittleEndian.AppendUint64(data, uint64(e.run.Tier))
	data = binary.LittleEndian.AppendUint64(data, uint64(e.run.Number))
	data = binary.LittleEndian.AppendUint32(data, e.length)
	return binary.LittleEndian.AppendUint32(data, e.checksum)
}

func decodeEntry(data []byte) entry {
	order := binary.LittleEndian
	run := indexed.Run{Tier: int(order.Uint64(data)), Number: int(order.Uint64(data[8:]))}
	return entry{run, order.Uint32(data[16:]), order.Uint32(data[20:])}
}

type text[Note any] struct {
	// Name tells a file that was copied over another.
	Name string
	Note Note
}

const (
	frameSize, entrySize = 12, 24
	// firstRead is enough for most headers, and for all of a small file.
	firstRead = 32 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Block is some bytes, filed by tier and number.
type Block struct {
	indexed.Run
	Data []byte
}

// DamagedError reports a file that is missing, cut short or altered.
type DamagedError struct{ File, Problem string }

func (e *DamagedError) Error() string { return e.File + " " + e.Problem }

// IsDamage reports whether making a file again would mend err.
func IsDamage(err error) bool {
	_, ok := errors.AsType[*DamagedError](err)
	return ok
}

const missing = "is missing"

// IsMissing reports the damage of a file that is not there at all.
func IsMissing(err error) bool {
	damage, ok := errors.AsType[*DamagedError](err)
	return ok && damage.Problem == missing
}

func (s *Folder) damaged(name, problem string) error {
	return &DamagedError{s.Place + "/" + name, problem}
}

// Write stores a file whole or not at all. The blocks must be in order.
func Write[Note any](ctx context.Context, s *Folder, name string, note Note, blocks []Block) error {
	encoded, err := json.Marshal(text[Note]{s.name + "/" + name, note})
	if err != nil {
		return err
	}
	head := make([]byte, frameSize, frameSize+len(encoded)+entrySize*len(blocks))
	head = append(head, encoded...)
	pieces := make([][]byte, 1, 1+len(blocks))
	for _, b := range blocks {
		if int64(len(b.Data)) > math.MaxUint32 {
			return limit.Errorf("cannot write %s/%s: it has a block of over 4 GiB", s.Place, name)
		}
		head = entry{b.Run, uint32(len(b.Data)), crc32.Checksum(b.Data, castagnoli)}.appendTo(head)
		pieces = append(pieces, b.Data)
	}
	f := frame{uint32(len(encoded)), uint32(len(blocks)), crc32.Checksum(head[frameSize:], castagnoli)}
	_, _ = binary.Encode(head, binary.LittleEndian, f) // the size is right
	pieces[0] = head
	return s.put(ctx, name, newContent(pieces...))
}

// File is a file whose header has been read.
type File[Note any] struct {
	Note Note
	// Runs names the blocks.
	Runs []indexed.Run

	folder    *Folder
	name      string
	checksums []uint32
	// offsets has the start of each block, and then the end of the last.
	offsets []int64
	start   []byte
}

// Read reads the header of a file.
func Read[Note any](ctx context.Context, s *Folder, name string) (*File[Note], error) {
	return readStart[Note](ctx, s, name, firstRead)
}

// readStart reads the header of a file, with a first request for so many bytes.
func readStart[Note any](ctx context.Context, s *Folder, name string, length int64) (*File[Note], error) {
	start, err := s.get(ctx, name, 0, length)
	if err != nil {
		return nil, err
	}
	f := &File[Note]{folder: s, name: name, start: start.data}
	var fr frame
	_, err = binary.Decode(f.start, binary.LittleEndian, &fr)
	end := frameSize + int64(fr.Text) + entrySize*int64(fr.Entries)
	if err != nil || end > start.fileSize {
		return nil, s.damaged(name, "is cut short or altered")
	}
	header, err := f.bytes(ctx, frameSize, end)
	if err != nil {
		return nil, err
	}
	var t text[Note]
	if crc32.Checksum(header, castagnoli) != fr.Checksum || json.Unmarshal(header[:fr.Text], &t) != nil ||
		t.Name != s.name+"/"+name {
		return nil, s.damaged(name, "fails its checksum")
	}
	f.Note = t.Note
	f.offsets = append(make([]int64, 0, fr.Entries+1), end)
	f.checksums = make([]uint32, 0, fr.Entries)
	f.Runs = slices.Grow(f.Runs, int(fr.Entries))
	for encoded := range slices.Chunk(header[fr.Text:], entrySize) {
		e := decodeEntry(encoded)
		end += int64(e.length)
		f.Runs = append(f.Runs, e.run)
		f.checksums = append(f.checksums, e.checksum)
		f.offsets = append(f.offsets, end)
	}
	if end != start.fileSize {
		return nil, s.damaged(name, "is cut short or altered")
	}
	return f, nil
}

func (f *File[Note]) bytes(ctx context.Context, from, to int64) ([]byte, error) {
	if from == to {
		return []byte{}, nil
	}
	if to <= int64(len(f.start)) {
		return f.start[from:to], nil
	}
	got, err := f.folder.get(ctx, f.name, from, to-from)
	if err == nil && int64(len(got.data)) != to-from {
		return nil, f.folder.damaged(f.name, "is cut short")
	}
	return got.data, err
}

// Within reads the blocks of a span, with one request.
func (f *File[Note]) Within(ctx context.Context, span indexed.Span) ([]Block, error) {
	first := indexed.Run{Tier: span.Tier, Number: span.First}
	return f.between(ctx, first, indexed.Run{Tier: span.Tier, Number: span.End})
}

func (f *File[Note]) between(ctx context.Context, first, end indexed.Run) (blocks []Block, err error) {
	from, _ := slices.BinarySearchFunc(f.Runs, first, indexed.Run.Compare)
	to, _ := slices.BinarySearchFunc(f.Runs, end, indexed.Run.Compare)
	if from == to {
		return nil, nil
	}
	data, err := f.bytes(ctx, f.offsets[from], f.offsets[to])
	if err != nil {
		return nil, err
	}
	blocks = make([]Block, 0, to-from)
	for i := from; i < to; i++ {
		block := slices.Clip(data[:f.offsets[i+1]-f.offsets[i]])
		data = data[len(block):]
		if crc32.Checksum(block, castagnoli) != f.checksums[i] {
			return nil, f.folder.damaged(f.name, "fails its checksum")
		}
		blocks = append(blocks, Block{f.Runs[i], block})
	}
	return blocks, nil
}

// ReadAll reads a file whole, with one request.
func ReadAll[Note any](ctx context.Context, s *Folder, name string) (note Note, blocks []Block, err error) {
	f, err := readStart[Note](ctx, s, name, toTheEnd)
	if err != nil {
		return note, nil, err
	}
	blocks, err = f.between(ctx, indexed.Run{}, indexed.Run{Tier: math.MaxInt})
	return f.Note, blocks, err
}
