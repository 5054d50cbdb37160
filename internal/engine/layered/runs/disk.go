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
	end  int64
	// holes lists the places of freed pages, by their size.
	holes map[int][]int64
}

func (d *disk) write(p Page) (offset int64, err error) {
	if offset, err = d.allocate(len(p)); err == nil {
		_, err = d.file.WriteAt(p, offset)
	}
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

func (d *disk) allocate(size int) (offset int64, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if holes := d.holes[size]; len(holes) > 0 {
		d.holes[size] = holes[:len(holes)-1]
		return holes[len(holes)-1], nil
	}
	if d.end+int64(size) > d.limit {
		return 0, limit.Errorf("memory is full, and so are the %s that it may use in the work folder %s",
			words.Bytes(d.limit), d.folder)
	}
	if d.file == nil {
		d.holes = map[int][]int64{}
		if d.file, err = createNameless(d.folder); err != nil {
			return 0, err
		}
	}
	d.end += int64(size)
	return d.end - int64(size), nil
}

func (d *disk) free(offset int64, size int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.holes[size] = append(d.holes[size], offset)
}

func (d *disk) read(p Page, offset int64) error {
	_, err := d.file.ReadAt(p, offset)
	return err
}

func (d *disk) close() {
	if d.file != nil {
		_ = d.file.Close() // nothing in it is wanted
	}
}
