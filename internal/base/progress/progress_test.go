package progress

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crab/crab/internal/base/limit"
)

var errStop = errors.New("stop")

func TestReportsRead(t *testing.T) {
	for want, report := range map[string]Report{
		"work: 2s":                          {},
		"work: 3,000 (1,500 a second)":      {Done: 3000},
		"work: 0 (0 a second)":              {Total: 400},
		"work: 25% (50 a second, 6s left)":  {Done: 100, Total: 400},
		"work: 100% (25 a second, 0s left)": {Done: 50, Total: 40},
	} {
		report.Stage, report.Elapsed = "work", 2*time.Second
		if got := report.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheListenerHearsOnlyOnceInAnInterval(t *testing.T) {
	var heard []Report
	meter := Start(With(t.Context(), func(r Report) { heard = append(heard, r) }), "first", 0)
	meter.Stage("second", 9)
	for done, lastReport := range []time.Duration{time.Hour, -interval, time.Hour} {
		meter.reported = time.Now().Add(lastReport)
		if err := meter.Update(int64(done)); err != nil {
			t.Fatal(err)
		}
	}
	if len(heard) != 1 || heard[0].Stage != "second" || heard[0].Done != 1 || heard[0].Total != 9 {
		t.Errorf("heard %+v", heard)
	}
}

func TestWorkStopsWithTheCauseOfItsContext(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	meter := Start(ctx, "work", 0)
	var out strings.Builder
	writer := Writer(ctx, &out)
	_, _ = io.WriteString(writer, "before")
	cancel(errStop)
	_, written := io.WriteString(writer, "after")
	for i, err := range []error{meter.Err(), meter.Update(1), meter.Tick(1024), written} {
		if !errors.Is(err, errStop) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	if out.String() != "before" {
		t.Errorf("wrote %q", &out)
	}
	if err := Start(DetachIfEnded(ctx), "more", 0).Err(); err != nil {
		t.Errorf("work that outlives the context: %v", err)
	}
}

func TestAwaitGivesUpWorkThatCannotStop(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	meter := Start(ctx, "work", 0)
	finished := false
	if err := meter.Await(func() { finished = true }); err != nil || !finished {
		t.Errorf("finished is %v: %v", finished, err)
	}
	err := meter.Await(func() {
		cancel(errStop)
		<-t.Context().Done()
	})
	if !errors.Is(err, errStop) {
		t.Errorf("got %v", err)
	}
}

func TestTheAmbientContextWarnsAndStops(t *testing.T) {
	t.Cleanup(func() { ambient.Store(nil) })
	var warnings []string
	ctx, cancel := context.WithCancelCause(WithWarner(t.Context(), func(w string) { warnings = append(warnings, w) }))
	Warn("unheard")
	SetAmbient(ctx)
	Warn("heard")
	cancel(errStop)
	err := Start(context.Background(), "work", 0).Err()
	if !errors.Is(err, errStop) || !slices.Equal(warnings, []string{"heard"}) {
		t.Errorf("got %v, and the warnings %q", err, warnings)
	}
}

func TestGrowKeepsToTheBudget(t *testing.T) {
	meter := Start(limit.WithBudget(t.Context(), 8<<20), "work", 0)
	list, err := Grow(meter, []int64{7}, 1000)
	if err != nil || cap(list) < 1001 || !slices.Equal(list, []int64{7}) {
		t.Errorf("got %v with room for %d: %v", list, cap(list), err)
	}
	if _, err := Grow(meter, list, 20<<20); !errors.Is(err, limit.ErrReached) {
		t.Errorf("160 MiB under a budget of 8: %v", err)
	}
}

func TestGrowMakesRoomForWhatIsToCome(t *testing.T) {
	const length = 100_000
	for _, c := range []struct{ done, total, least, most int64 }{
		{done: 1000, total: 0, least: length + 1, most: 1.3 * length},
		{done: 1000, total: 1600, least: 1.59 * length, most: 2 * length},
		{done: 1000, total: 1e9, least: 2 * length, most: 2.5 * length},
	} {
		meter := Start(t.Context(), "work", c.total)
		if err := meter.Update(c.done); err != nil {
			t.Fatal(err)
		}
		list, err := Grow(meter, make([]int64, length), 1)
		if room := int64(cap(list)); err != nil || room < c.least || room > c.most {
			t.Errorf("at %d of %d there is room for %d: %v", c.done, c.total, room, err)
		}
	}
}
