package flagvalue_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/command/flagvalue"
)

func TestSizes(t *testing.T) {
	const refused = 0
	for text, want := range map[string]flagvalue.ByteSize{
		"512": 512, "512B": 512, "2k": 2048, "2Ki": 2048, "2kB": 2000, "500MB": 500e6,
		" 1.5 GiB ": 3 << 29, ".5t": 1 << 39,
		"": refused, "0": refused, "0.5": refused, "-1k": refused, "1e3": refused,
		"4iB": refused, "9999999TiB": refused,
	} {
		var got flagvalue.ByteSize
		if err := got.Set(text); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q: got %d, %v, want %d", text, got, err, want)
		}
	}
}

func TestTimes(t *testing.T) {
	for text, want := range map[string]time.Duration{"0": 0, "1.5": 1500 * time.Millisecond, "2m": 2 * time.Minute} {
		var got flagvalue.TimeLimit
		if err := got.Set(text); err != nil || time.Duration(got) != want {
			t.Errorf("%q: got %d, %v, want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-1", "soon"} {
		if new(flagvalue.TimeLimit).Set(text) == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestATimeLimitEndsTheContextAsALimit(t *testing.T) {
	ctx, release := new(flagvalue.TimeLimit(time.Nanosecond)).Bound(t.Context())
	defer release()
	<-ctx.Done()
	err := context.Cause(ctx)
	if !errors.Is(err, limit.ErrReached) || err.Error() != "the time limit of 1ns was reached" {
		t.Errorf("got %v", err)
	}
	ctx, release = new(flagvalue.TimeLimit).Bound(t.Context())
	defer release()
	if _, ok := ctx.Deadline(); ok {
		t.Error("0 sets a deadline")
	}
}
