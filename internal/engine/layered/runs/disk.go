package runs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
)

// disk is a file of pages, which is made when the first is written. The system removes it
// when it is closed, so that not even a kill leaves it behind.
type disk struct {
	folder string
	limit  int64

	mu   sync.Mutex
	file *os.File
	// tail is the last pages, which are not written yet, and written where it begins.
	tail    []byte
	written int64
	// holes lists the places of freed pages, by their size.
	holes map[int][]int64
}

func (d *disk) write(p Page) (offset int64, err error) {
	offset, err = d.place(p)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot write to the work folder %s: %w", d.folder, cause.Err)
	}
	if err != nil {
		return 0, DiskError{err}
	}
	return offset, nil
}

// DiskError is a failure to put a page on disk.
type DiskError struct{ error }

func (e DiskError) Unwrap() error { return e.error }

// place puts a page in a hole, or else at the end.
func (d *disk) place(p Page) (offset int64, err error) {
	const tailBytes = 256 << 10 // to write little at a time is slow
	d.mu.Lock()
	defer d.mu.Unlock()
	if holes := d.holes[len(p)]; len(holes) > 0 {
		offset, d.holes[len(p)] = holes[len(holes)-1], holes[:len(holes)-1]
		if offset >= d.written {
			copy(d.tail[offset-d.written:], p)
			return offset, nil
		}
		_, err = d.file.WriteAt(p, offset)
		return offset, err
	}
	offset = d.written + int64(len(d.tail))
	if offset+int64(len(p)) > d.limit {
		return 0, limit.Errorf("memory is full, and so are the %s that it may use in the work folder %s",
			words.Bytes(d.limit), d.folder)
	}
	if d.file == nil {
		if d.file, err = createNameless(d.folder); err != nil {
			return 0, err
		}
		d.holes = map[int][]int64{}
	}
	if len(d.tail) >= tailBytes {
		if _, err := d.file.WriteAt(d.tail, d.written); err != nil {
			return 0, err
		}
		d.tail, d.written = d.tail[:0], offset
	}
	d.tail = append(d.tail, p...)
	return offset, nil
}

func (d *disk) free(offset int64, size int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.holes[size] = append(d.holes[size], offset)
}

func (d *disk) read(p Page, offset int64) error {
	d.mu.Lock()
	inFile := min(max(d.written-offset, 0), int64(len(p)))
	if inFile < int64(len(p)) {
		copy(p[inFile:], d.tail[offset+inFile-d.written:])
	}
	d.mu.Unlock()
	_, err := d.file.ReadAt(p[:inFile], offset)
	return err
}

func (d *disk) close() {
	if d.file != nil {
		_ = d.file.Close() // nothing in it is wanted
	}
}
