package store

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// lock takes the file until it is closed, or the process ends however it may.
func lock(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, new(windows.Overlapped))
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return errBusy
	}
	return err
}

// rename opens the file anew, because Windows does not rename an open one.
func rename(file *os.File, from, to string) (*os.File, error) {
	if err := errors.Join(file.Close(), os.Rename(from, to)); err != nil {
		return file, err
	}
	return os.Open(to)
}
