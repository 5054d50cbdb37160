package blobstore

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/storage/atomicfile"
)

// disk is the [medium] of a shared folder.
type disk struct{ dir string }

// threads bounds the calls under way. One that hangs holds a thread, and Go ends a process that has 10,000.
var threads = make(chan struct{}, 2000)

func takeThread(ctx context.Context) error {
	select {
	case threads <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func releaseThread() { <-threads }

func (d disk) path(name string) string { return filepath.Join(d.dir, filepath.FromSlash(name)) }

func (disk) disconnect() {}

func (d disk) get(ctx context.Context, name string, offset, length int64) (part, error) {
	if err := takeThread(ctx); err != nil {
		return part{}, err
	}
	defer releaseThread()
	file, err := os.Open(d.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return part{}, errAbsent
	}
	if err != nil {
		return part{}, explainDisk(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return part{}, explainDisk(err)
	}
	if info.IsDir() {
		return part{}, explainDisk(syscall.EISDIR)
	}
	length = max(min(length, info.Size()-offset), 0)
	data, err := readUpTo(ctx, io.NewSectionReader(file, offset, length), length)
	if errors.Is(err, io.EOF) { // it was cut short meanwhile
		return part{data, offset + int64(len(data))}, nil
	}
	return part{data, info.Size()}, explainDisk(err)
}

func (d disk) put(ctx context.Context, name string, content *content) error {
	if err := takeThread(ctx); err != nil {
		return err
	}
	defer releaseThread()
	path := d.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return explainDisk(err)
	}
	return explainDisk(atomicfile.Replace(path, func(file *os.File) error {
		w := &steadyWriter{ctx: ctx, pulse: progress.PulseOf(ctx), file: file}
		buffered := bufio.NewWriterSize(w, int(min(content.size, 64<<10)))
		for _, piece := range content.pieces {
			if _, err := buffered.Write(piece); err != nil {
				return err
			}
		}
		return buffered.Flush()
	}))
}

// syncEvery keeps each sync short. One for all of a large file would look like a stall.
const syncEvery = 16 << 20

// steadyWriter writes to a file in steps, and beats after each.
type steadyWriter struct {
	ctx      context.Context
	pulse    *progress.Pulse
	file     *os.File
	unsynced int
}

func (w *steadyWriter) Write(data []byte) (written int, err error) {
	for step := range slices.Chunk(data, stride) {
		n, err := w.file.Write(step)
		written += n
		w.unsynced += n
		if err == nil && w.unsynced >= syncEvery {
			w.unsynced = 0
			err = w.file.Sync()
		}
		if err != nil {
			return written, err
		}
		// A write that was given up must not be finished, since its caller may have changed the bytes.
		if err := w.ctx.Err(); err != nil {
			return written, err
		}
		w.pulse.Beat()
	}
	return written, nil
}

// explainDisk picks out the errors that more tries cannot mend.
func explainDisk(err error) error {
	_, isRename := errors.AsType[*os.LinkError](err)
	switch {
	case isRename && runtime.GOOS == "windows": // it denies access for as long as another worker reads the file
		return err
	case errors.Is(err, syscall.EROFS):
		return &DeniedError{"the folder is read-only", err}
	case errors.Is(err, fs.ErrPermission):
		return &DeniedError{"this user needs permission to read and write the folder", err}
	case errors.Is(err, syscall.ENOTDIR):
		return &DeniedError{"a file is in the place of a folder", err}
	case errors.Is(err, syscall.EISDIR), isRename && errors.Is(err, fs.ErrExist):
		return &DeniedError{"a folder is in the place of the file", err}
	case errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.ELOOP):
		return &DeniedError{"the path cannot be used", err}
	}
	return err
}
