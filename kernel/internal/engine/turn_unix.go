//go:build unix

package engine

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

// takeTurn waits until no other kernel holds the file, and holds it until done is
// called. It only saves work, so a file that cannot be locked is no error.
func takeTurn(ctx context.Context, path string) (done func()) {
	file, err := os.Open(path)
	if err != nil {
		return func() {}
	}
	for ctx.Err() == nil && errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		time.Sleep(20 * time.Millisecond)
	}
	return func() { _ = file.Close() }
}
