package dst_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/zermelo"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/enginetest"
	"github.com/crab/crab/internal/testutil/oracle"
)

// shared is a game that says whether several goroutines may call it.
type shared struct {
	enginetest.Func[int]
	safe bool
}

func (s shared) ConcurrentSafe() bool { return s.safe }

var endless = shared{func(n int, buf []int) []int { return append(buf, 2*n+1, 2*n+2) }, true}

// corridor is endless too, but random play cannot show that, so a solve goes on until it is stopped.
var corridor = shared{func(n int, buf []int) []int { return append(buf, n+1, n+2) }, true}

func TestMemoryLimit(t *testing.T) {
	_, err := dst.Solve(t.Context(), endless, dst.WithMaxMemory(16<<20))
	if !errors.Is(err, dst.ErrLimit) || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("got %v", err)
	}
	_, err = dst.Solve(t.Context(), corridor, dst.WithMaxMemory(16<<20))
	if !errors.Is(err, dst.ErrLimit) || !strings.Contains(err.Error(), "the memory limit of 16 MiB was reached") {
		t.Errorf("in a corridor: got %v", err)
	}
	heavy := enginetest.Func[string](func(s string, buf []string) []string {
		return append(buf, s+"a", s+strings.Repeat("b", 500))
	})
	if _, err := dst.Solve(t.Context(), heavy, dst.WithMaxMemory(16<<20)); !errors.Is(err, dst.ErrLimit) {
		t.Errorf("with string boards: got %v", err)
	}
	if _, err := zermelo.Memoised(endless).Solve(t.Context(), games.Position[int]{},
		dst.Budget{Nodes: 1000}); !errors.Is(err, dst.ErrLimit) {
		t.Errorf("zermelo: got %v", err)
	}
}

func TestProgressAndCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var last dst.Progress
	_, err := dst.Solve(ctx, corridor, dst.WithProgress(func(p dst.Progress) {
		last = p
		cancel()
	}))
	if !errors.Is(err, context.Canceled) || last.Done == 0 || last.Stage != "finding islands" {
		t.Errorf("got %v after %v", err, last)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	for _, concurrent := range []bool{false, true} {
		game := shared{safe: concurrent, Func: func(n int, buf []int) []int {
			return append(buf, 2*n+1, 2*n+2+0/(n-30000))
		}}
		_, err := dst.Solve(t.Context(), game, dst.WithWorkers(4))
		for _, part := range []string{`"30000 white"`, "Moves panicked", "divide by zero", "limits_test.go:"} {
			if !strings.Contains(fmt.Sprint(err), part) {
				t.Errorf("%v does not mention %s", err, part)
			}
		}
	}
}

func TestCallsAreSerial(t *testing.T) {
	var inside, overlaps atomic.Int32
	game := enginetest.Func[int](func(n int, buf []int) []int {
		if inside.Add(1) > 1 {
			overlaps.Add(1)
		}
		defer inside.Add(-1)
		if n < 100_000 {
			buf = append(buf, 2*n+1, 2*n+2)
		}
		return buf
	})
	oracle.Must(dst.Solve(t.Context(), game, dst.WithWorkers(8)))
	if overlaps.Load() > 0 {
		t.Errorf("%d calls overlapped", overlaps.Load())
	}
}
