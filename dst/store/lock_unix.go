//go:build unix

package store

import (
	"errors"
	"os"
	"syscall"
)

// lock takes the file until it is closed, or the process ends however it may.
func lock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return errBusy
	}
	return err
}

func rename(file *os.File, from, to string) (*os.File, error) { return file, os.Rename(from, to) }
