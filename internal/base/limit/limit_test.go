package limit_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/crab/crab/internal/base/limit"
)

const mib = 1 << 20

func TestCauseFindsTheLimitInAnError(t *testing.T) {
	err := fmt.Errorf("solving: %w", limit.Errorf("%d is too many", 3))
	if !errors.Is(err, limit.ErrReached) || limit.Cause(err).Error() != "3 is too many" {
		t.Errorf("the cause of %q is %q", err, limit.Cause(err))
	}
	if got := limit.Cause(io.EOF); !errors.Is(got, io.EOF) {
		t.Errorf("another error became %v", got)
	}
}

func TestMemoryCountsWhatIsHeldSinceItsStart(t *testing.T) {
	before := make([]byte, 32*mib)
	runtime.GC()
	memory := limit.NewMemory(t.Context(), 16*mib)
	held := make([]byte, 10*mib)
	if err := memory.Reserve(2 * mib); err != nil {
		t.Errorf("12 MiB of 16: %v", err)
	}
	if left := memory.Left(); left < 5*mib || left > 7*mib {
		t.Errorf("%d bytes are left, want about 6 MiB", left)
	}
	err := memory.Reserve(10 * mib)
	if !errors.Is(err, limit.ErrReached) || err.Error() != "the memory limit of 16 MiB was reached" {
		t.Errorf("20 MiB of 16: %v", err)
	}
	runtime.KeepAlive(held)
	if err := memory.Reserve(10 * mib); err != nil {
		t.Errorf("garbage was counted: %v", err)
	}
	if peak := memory.Peak(); peak < 11*mib || peak > 13*mib {
		t.Errorf("the peak is %d bytes, want about 12 MiB", peak)
	}
	runtime.KeepAlive(before)
}

func TestAPhaseKeepsWithinTheCommandsBudget(t *testing.T) {
	ctx := limit.WithBudget(t.Context(), 8*mib)
	if got := limit.NewMemory(ctx, 0).Limit(); got != 8*mib {
		t.Errorf("a phase with no limit of its own has %d bytes", got)
	}
	err := limit.NewMemory(ctx, 200*mib).Reserve(100 * mib)
	if err == nil || err.Error() != "the memory limit of 8 MiB was reached" {
		t.Errorf("a phase with a larger limit: %v", err)
	}
	if limit.Budget(limit.WithBudget(ctx, 0)) != limit.Budget(ctx) {
		t.Error("asking for the default replaced the budget")
	}
}

func TestTheDefaultIsAtMost4GiB(t *testing.T) {
	if got := limit.NewMemory(t.Context(), 0).Limit(); got <= 0 || got > 4<<30 {
		t.Errorf("the default is %d bytes", got)
	}
}

func TestAnAllowanceLeavesRoomToDouble(t *testing.T) {
	if got := limit.WithRoomToDouble(t.Context(), 500*mib); got != 500*mib {
		t.Errorf("with no budget, 500 MiB become %d", got)
	}
	if got := limit.WithRoomToDouble(limit.WithBudget(t.Context(), 16*mib), 0); got != 16*mib {
		t.Errorf("a small budget allows %d", got)
	}
	ctx := limit.WithBudget(t.Context(), 500*mib)
	if got := limit.WithRoomToDouble(ctx, 500*mib); got < 250*mib || 2*got > limit.Budget(ctx).Ceiling() {
		t.Errorf("a budget of 500 MiB allows %d", got)
	}
}
