// Package atomicfile writes a file whole or not at all.
//
// The content goes to a temporary file in the same folder, which is synced and
// then renamed over the old one.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Check reports, before any long work, why path could not be written.
func Check(path string) error {
	target, info, err := resolve(path)
	if err != nil || info != nil && !info.Mode().IsRegular() {
		return err
	}
	temp, err := createBeside(path, target)
	if err != nil {
		return err
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// Write replaces the file with what fill writes. On any error the old file stays.
func Write(path string, fill func(io.Writer) error) error {
	target, info, err := resolve(path)
	if err != nil {
		return err
	}
	if info != nil && !info.Mode().IsRegular() { // a pipe or a device cannot be replaced
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(fillBuffered(path, file, fill), file.Close())
	}
	temp, err := createBeside(path, target)
	if err != nil {
		return err
	}
	unfinished.Store(temp, true)
	defer discard(temp)
	if info != nil {
		_ = temp.Chmod(info.Mode().Perm()) // not every file system has modes
	}
	if err := fillBuffered(path, temp, fill); err != nil {
		return err
	}
	return cannotWrite(path, commit(temp, target))
}

// Replace is [Write] for a folder that is crab's own. It replaces a link or a pipe too, leaves the buffering to
// fill, and returns the system's errors as they are. A process that is killed may leave PATH.RANDOM.tmp.
func Replace(path string, fill func(*os.File) error) error {
	temp, err := createNew(path + "." + tempName())
	if err != nil {
		return err
	}
	unfinished.Store(temp, true)
	defer discard(temp)
	if err := fill(temp); err != nil {
		return err
	}
	return commit(temp, path)
}

func commit(temp *os.File, target string) error {
	if err := temp.Sync(); err != nil {
		return err
	}
	if err := temp.Close(); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}

// unfinished holds the temporary files that are being written.
var unfinished sync.Map

// discard does no harm after the rename.
func discard(temp *os.File) {
	_ = temp.Close()
	_ = os.Remove(temp.Name())
	unfinished.Delete(temp)
}

// Abandon makes every Write that is under way fail, and removes what it has written.
func Abandon() {
	for temp := range unfinished.Range {
		discard(temp.(*os.File))
	}
}

func fillBuffered(path string, file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	err := fill(buffered)
	// A failed write sticks to the buffer, and is the cause of whatever fill says.
	if flushed := buffered.Flush(); flushed != nil {
		return cannotWrite(path, flushed)
	}
	return err
}

// resolve follows links, so that writing through one does not replace it. Info
// is nil for a new file.
func resolve(path string) (target string, info fs.FileInfo, err error) {
	if path == "" {
		return "", nil, errors.New("the name of the file to write is empty")
	}
	if info, err = os.Stat(path); err != nil {
		return path, nil, nil //nolint:nilerr // creating it will say what is wrong
	}
	if info.IsDir() {
		return "", nil, fmt.Errorf("cannot write %s: it is a folder", path)
	}
	if target, err = filepath.EvalSymlinks(path); err != nil {
		target = path
	}
	return target, info, nil
}

func createBeside(path, target string) (*os.File, error) {
	dir := filepath.Dir(target)
	file, err := createNew(filepath.Join(dir, ".crab-"+tempName()))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot write %s: the folder %s does not exist", path, dir)
	}
	return file, cannotWrite(path, err)
}

func tempName() string { return rand.Text()[:10] + ".tmp" }

func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // its path is the temporary one
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
