package command_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/command"
	"github.com/crab/crab/internal/storage/atomicfile"
)

func TestWorkThatIgnoresItsLimitsIsGivenUp(t *testing.T) {
	for name, c := range map[string]struct {
		bytes int
		want  error
	}{"time": {0, context.Canceled}, "memory": {400 << 20, limit.ErrReached}} {
		dir, release := t.TempDir(), make(chan struct{})
		ctx, cancel := context.WithCancel(t.Context())
		err := command.Supervise(ctx, 1<<20, func(context.Context) error {
			return atomicfile.Write(filepath.Join(dir, "out"), func(io.Writer) error {
				hoard := make([]byte, c.bytes)
				if c.bytes == 0 {
					cancel()
				}
				<-release
				runtime.KeepAlive(hoard)
				return nil
			})
		})
		if left, _ := os.ReadDir(dir); !errors.Is(err, c.want) || len(left) > 0 {
			t.Errorf("%s: got %v, and left %v", name, err, left)
		}
		cancel()
		close(release)
	}
}
