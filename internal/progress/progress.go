// Package progress lets long work report how far it is, and notice that it
// should stop. The listener travels in the context, so the layers in between
// need not know of it.
package progress

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/crab/crab/internal/words"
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
	rate := float64(r.Done) / max(r.Elapsed.Seconds(), 1e-9)
	if r.Total <= 0 || r.Done <= 0 {
		return fmt.Sprintf("%s: %s (%s a second)", r.Stage, words.Number(r.Done), words.Number(int64(rate)))
	}
	left := time.Duration(float64(max(r.Total-r.Done, 0)) / rate * float64(time.Second))
	return fmt.Sprintf("%s: %d%% (%s a second, %s left)",
		r.Stage, min(100, 100*r.Done/r.Total), words.Number(int64(rate)), left.Round(time.Second))
}

// Listener receives reports, a few a second at most.
type Listener func(Report)

type listenerKey struct{}

// With sends the reports of work done under ctx to listen.
func With(ctx context.Context, listen Listener) context.Context {
	return context.WithValue(ctx, listenerKey{}, listen)
}

var ambient atomic.Pointer[context.Context]

// SetAmbient ties all work that starts from now on to ctx as well as to its own
// context. A notebook uses it to show and to interrupt a solve that was given
// context.Background.
func SetAmbient(ctx context.Context) { ambient.Store(&ctx) }

const interval = 200 * time.Millisecond

// Meter follows one piece of work. It is not safe for concurrent use.
type Meter struct {
	contexts    []context.Context
	listen      Listener
	report      Report
	began, told time.Time
}

// Start begins to follow work done under ctx, with its first stage.
func Start(ctx context.Context, stage string, total int64) *Meter {
	m := &Meter{contexts: []context.Context{ctx}, told: time.Now()}
	if outer := ambient.Load(); outer != nil {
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
	m.report, m.began = Report{Stage: stage, Total: total}, time.Now()
}

// Err is the reason to stop, if there is one. It alone is safe for concurrent use.
func (m *Meter) Err() error {
	for _, ctx := range m.contexts {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// Update notes that done units are finished, and returns Err.
func (m *Meter) Update(done int64) error {
	if m.listen != nil {
		if now := time.Now(); now.Sub(m.told) >= interval {
			m.told, m.report.Done, m.report.Elapsed = now, done, now.Sub(m.began)
			m.listen(m.report)
		}
	}
	return m.Err()
}

// Tick is Update for a tight loop: it does nothing on most values of done.
func (m *Meter) Tick(done int64) error {
	if done&0xff != 0 {
		return nil
	}
	return m.Update(done)
}
