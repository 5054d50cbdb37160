package blobstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"gocloud.dev/blob"
	"gocloud.dev/gcerrors"

	"github.com/crab/crab/internal/engine/indexed"
)

// A file is a frame; a header of its name and note, in JSON, and an entry for
// each block; and the blocks.
type frame struct{ Text, Entries, Checksum uint32 }

type entry struct {
	Tier, Number     int64
	Length, Checksum uint32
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
	header, err := json.Marshal(text[Note]{s.name + "/" + name, note})
	if err != nil {
		return err
	}
	f := frame{Text: uint32(len(header)), Entries: uint32(len(blocks))}
	entries := make([]entry, len(blocks))
	size := 0
	for i, b := range blocks {
		entries[i] = entry{int64(b.Tier), int64(b.Number), uint32(len(b.Data)), crc32.Checksum(b.Data, castagnoli)}
		size += len(b.Data)
	}
	header, _ = binary.Append(header, binary.LittleEndian, entries) // these have fixed sizes
	f.Checksum = crc32.Checksum(header, castagnoli)
	whole, _ := binary.Append(make([]byte, 0, frameSize+len(header)+size), binary.LittleEndian, f)
	whole = append(whole, header...)
	for _, b := range blocks {
		whole = append(whole, b.Data...)
	}
	options := &blob.WriterOptions{ContentType: "application/octet-stream"}
	if err := s.bucket.Upload(ctx, s.prefix+"/"+name, bytes.NewReader(whole), options); err != nil {
		return fmt.Errorf("cannot write %s/%s: %w", s.Place, name, err)
	}
	return nil
}

// File is a file whose header has been read.
type File[Note any] struct {
	Note Note
	// Runs names the blocks.
	Runs []indexed.Run

	folder  *Folder
	name    string
	entries []entry
	// offsets has the start of each block, and then the end of the last.
	offsets []int64
	start   []byte
}

func (s *Folder) read(ctx context.Context, name string, offset, length int64) (data []byte, size int64, err error) {
	r, err := s.bucket.NewRangeReader(ctx, s.prefix+"/"+name, offset, length, nil)
	if err == nil {
		defer r.Close()
		size = r.Size()
		data = make([]byte, max(min(length, size-offset), 0))
		_, err = io.ReadFull(r, data)
	}
	if gcerrors.Code(err) == gcerrors.NotFound {
		return nil, 0, s.damaged(name, missing)
	}
	if err == nil {
		return data, size, nil
	}
	// S3 has no bytes to give from the end of a file, and calls that an error.
	attributes, unknown := s.bucket.Attributes(ctx, s.prefix+"/"+name)
	if unknown == nil && attributes.Size <= offset {
		return nil, attributes.Size, nil
	}
	return nil, 0, fmt.Errorf("cannot read %s/%s: %w", s.Place, name, err)
}

// Read reads the header of a file.
func Read[Note any](ctx context.Context, s *Folder, name string) (*File[Note], error) {
	f := &File[Note]{folder: s, name: name}
	var size int64
	var err error
	if f.start, size, err = s.read(ctx, name, 0, firstRead); err != nil {
		return nil, err
	}
	var fr frame
	_, err = binary.Decode(f.start, binary.LittleEndian, &fr)
	end := frameSize + int64(fr.Text) + entrySize*int64(fr.Entries)
	if err != nil || end > size {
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
	f.offsets = []int64{end}
	f.entries = make([]entry, fr.Entries)
	_, _ = binary.Decode(header[fr.Text:], binary.LittleEndian, f.entries) // the size is right
	for _, e := range f.entries {
		end += int64(e.Length)
		f.Runs = append(f.Runs, indexed.Run{Tier: int(e.Tier), Number: int(e.Number)})
		f.offsets = append(f.offsets, end)
	}
	if end != size {
		return nil, s.damaged(name, "is cut short or altered")
	}
	return f, nil
}

func (f *File[Note]) bytes(ctx context.Context, from, to int64) ([]byte, error) {
	if to <= int64(len(f.start)) {
		return f.start[from:to], nil
	}
	data, _, err := f.folder.read(ctx, f.name, from, to-from)
	if err == nil && int64(len(data)) != to-from {
		return nil, f.folder.damaged(f.name, "is cut short")
	}
	return data, err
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
	for i := from; i < to; i++ {
		block := data[:f.entries[i].Length]
		data = data[len(block):]
		if crc32.Checksum(block, castagnoli) != f.entries[i].Checksum {
			return nil, f.folder.damaged(f.name, "fails its checksum")
		}
		blocks = append(blocks, Block{f.Runs[i], block})
	}
	return blocks, nil
}

// ReadAll reads a file whole.
func ReadAll[Note any](ctx context.Context, s *Folder, name string) (note Note, blocks []Block, err error) {
	f, err := Read[Note](ctx, s, name)
	if err != nil {
		return note, nil, err
	}
	blocks, err = f.between(ctx, indexed.Run{}, indexed.Run{Tier: math.MaxInt})
	return f.Note, blocks, err
}
