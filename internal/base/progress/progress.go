// Package progress lets long work report how far it is, and notice that it
// should stop: for an interrupt, the deadline or the memory budget. Those and
// the listener travel in the context, so the layers in between need not know of them.
package progress

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
)

// Report is the state of one stage of work.
type Report struct {
	// Stage says what is being done, such as "finding islands".
	Stage string
	// Done counts the units finished, out of Total; Total is 0 if not known.
	Done, Total int64
	// Elapsed is the time since the stage began.
	Elapsed time.Duration
}

// String gives the count, the rate and, where it can be told, the time left.
func (r Report) String() string {
	if r.Total <= 0 && r.Done <= 0 { // it has nothing to count
		return fmt.Sprintf("%s: %s", r.Stage, r.Elapsed.Round(time.Second))
	}
	rate := float64(r.Done) / max(r.Elapsed, time.Nanosecond).Seconds()
	perSecond := words.Number(int64(rate))
	if r.Total <= 0 || r.Done <= 0 {
		return fmt.Sprintf("%s: %s (%s a second)", r.Stage, words.Number(r.Done), perSecond)
	}
	percent := min(100, 100*r.Done/r.Total)
	left := time.Duration(float64(max(r.Total-r.Done, 0)) / rate * float64(time.Second))
	return fmt.Sprintf("%s: %d%% (%s a second, %s left)", r.Stage, percent, perSecond, left.Round(time.Second))
}

// Listener receives reports, a few a second at most.
type Listener func(Report)

type listenerKey struct{}

// With sends the reports of work done under ctx to listen.
func With(ctx context.Context, listen Listener) context.Context {
	return context.WithValue(ctx, listenerKey{}, listen)
}

// ListenerOf is who hears of work done under ctx, or nil.
func ListenerOf(ctx context.Context) Listener { return Start(ctx, "", 0).listen }

var ambient atomic.Pointer[context.Context]

// SetAmbient ties all work that starts from now on to ctx as well as to its own
// context. A notebook uses it to show and to interrupt a solve that was given
// context.Background.
func SetAmbient(ctx context.Context) { ambient.Store(&ctx) }

type apartKey struct{}

// Apart frees the work under ctx from the ambient context. It is for a server, whose work is no cell's.
func Apart(ctx context.Context) context.Context { return context.WithValue(ctx, apartKey{}, true) }

type warnerKey struct{}

// WithWarner gives the ambient context a place for warnings.
func WithWarner(ctx context.Context, warn func(string)) context.Context {
	return context.WithValue(ctx, warnerKey{}, warn)
}

// Warn tells the user of a notebook something that a call has no result for.
func Warn(warning string) {
	if ctx := ambient.Load(); ctx != nil {
		if warn, ok := (*ctx).Value(warnerKey{}).(func(string)); ok {
			warn(warning)
		}
	}
}

const (
	interval       = 200 * time.Millisecond
	memoryInterval = 5 * time.Millisecond
	pollInterval   = 10 * time.Millisecond
)

// Meter follows one piece of work. It is not safe for concurrent use.
type Meter struct {
	contexts        []context.Context
	listen          Listener
	report          Report
	began, reported time.Time
	// budget is nil if the context has none.
	budget *limit.Memory
	// measured is the time into the stage at which memory was last looked at.
	measured time.Duration
	pulse    *Pulse
}

// Start begins to follow work done under ctx, with its first stage.
func Start(ctx context.Context, stage string, total int64) *Meter {
	m := &Meter{contexts: []context.Context{ctx}, reported: time.Now(), budget: limit.Budget(ctx), pulse: PulseOf(ctx)}
	if outer := ambient.Load(); outer != nil && ctx.Value(apartKey{}) == nil {
		m.contexts = append(m.contexts, *outer)
	}
	for _, c := range m.contexts {
		if m.listen == nil {
			m.listen, _ = c.Value(listenerKey{}).(Listener)
		}
	}
	m.Stage(stage, total)
	return m
}

// Stage begins the next stage.
func (m *Meter) Stage(stage string, total int64) {
	m.report = Report{Stage: stage, Total: total}
	m.began = time.Now()
	m.measured = 0
}

// Err tells of an interrupt or of the deadline. It is safe for concurrent use.
func (m *Meter) Err() error {
	m.Beat()
	for _, ctx := range m.contexts {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// Update notes that done units are finished. It returns Err, or tells that the memory budget is used up.
func (m *Meter) Update(done int64) error {
	m.report.Done = done
	if m.listen != nil {
		if now := time.Now(); now.Sub(m.reported) >= interval {
			m.reported = now
			m.report.Elapsed = now.Sub(m.began)
			m.listen(m.report)
		}
	}
	if err := m.Err(); err != nil || m.budget == nil {
		return err
	}
	elapsed := time.Since(m.began)
	if elapsed-m.measured < memoryInterval {
		return nil
	}
	err := m.budget.Reserve(0)
	if err == nil {
		m.measured = elapsed
	}
	return err
}

// Await runs work that cannot be stopped, and waits until it is done or the
// meter says to stop. In that case the work runs on unheeded.
func (m *Meter) Await(work func()) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		if err := m.Update(0); err != nil {
			return err
		}
		select {
		case <-done:
			return nil
		case <-time.After(pollInterval):
		}
	}
}

// Reserve fails if the memory budget has no room for so many more bytes.
func (m *Meter) Reserve(bytes int64) error {
	if m.budget == nil {
		return nil
	}
	return m.budget.Reserve(bytes)
}

// Grow is [slices.Grow] within the memory budget. A list that moves is there twice for a while.
// It moves less often if the meter shows how much more is to come.
func Grow[T any](m *Meter, list []T, more int) ([]T, error) {
	if len(list)+more <= cap(list) {
		return list, nil
	}
	shareToCome := float64(m.report.Total)/float64(m.report.Done+1) - 1
	more = max(more, int(float64(len(list))*min(shareToCome, 1)))
	const small = 1 << 20
	grown := max(len(list)+more, len(list)/4*5) // append grows a large list by a quarter
	bytes := int64(grown) * int64(unsafe.Sizeof(*new(T)))
	if bytes > small {
		if err := m.Reserve(bytes); err != nil {
			return list, err
		}
	}
	return slices.Grow(list, more), nil
}

// Tick is Update for a tight loop: it does nothing on most values of done.
func (m *Meter) Tick(done int64) error {
	const every = 256
	if done%every != 0 {
		return nil
	}
	return m.Update(done)
}
