//go:build unix

package evaluator

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

// lockFile waits until no other kernel holds the file, and holds it until unlock is
// called. It only saves work, so a file that cannot be locked is no error.
func lockFile(ctx context.Context, path string) (unlock func()) {
	file, err := os.Open(path)
	if err != nil {
		return func() {}
	}
	for ctx.Err() == nil {
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); !errors.Is(err, syscall.EWOULDBLOCK) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return func() { _ = file.Close() }
}
