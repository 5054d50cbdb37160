package blobstore

// This file gives up a request that stalls, and tries it again. The deadline is on a lack of progress, so a slow
// transfer may take any time. It doubles with each try, in case the store is only slow to answer.

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/crab/crab/internal/base/progress"
)

// Patience says what to do about a store that stalls.
type Patience struct {
	// Wait is how long the first try of a request may go without moving a byte.
	Wait  time.Duration
	Tries int
	// Warn hears that a request is tried again. Of requests that stall together, it hears of one.
	Warn func(string)

	mu     sync.Mutex
	warned time.Time
}

type patienceKey struct{}

// WithPatience sets the patience of the requests under ctx.
func WithPatience(ctx context.Context, p *Patience) context.Context {
	return context.WithValue(ctx, patienceKey{}, p)
}

var defaultPatience = &Patience{Wait: 15 * time.Second, Tries: 3, Warn: func(string) {}}

func patienceOf(ctx context.Context) *Patience {
	if p, ok := ctx.Value(patienceKey{}).(*Patience); ok {
		return p
	}
	return defaultPatience
}

func (p *Patience) warn(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.warned) >= p.Wait {
		p.warned = time.Now()
		p.Warn(message)
	}
}

var (
	errStalled  = errors.New("the store has stalled")
	errBrokeOff = errors.New("the store broke off its answer")
)

// request makes a call of the folder's medium, which reads or writes a file as the verb says.
func request[T any](ctx context.Context, s *Folder, verb, name string,
	call func(context.Context) (T, error),
) (result T, err error) {
	p := patienceOf(ctx)
	for try := 1; ; try++ {
		result, err = whileMoving(ctx, p.Wait<<(try-1), call)
		if err == nil {
			return result, nil
		}
		err = fmt.Errorf("cannot %s %s/%s: %w", verb, s.Place, name, err)
		if IsDenied(err) {
			s.wasDenied.Store(true)
		}
		if !errors.Is(err, errStalled) && !errors.Is(err, errBrokeOff) {
			return result, err
		}
		s.medium.disconnect() // the idle connections may be as dead as this one
		if try >= p.Tries {
			return result, err
		}
		p.warn(err.Error() + "; trying again")
	}
}

// whileMoving waits for a call until it has not moved for so long, or ctx ends. The call has a goroutine of its
// own, since nothing ends a system call on a hung folder.
func whileMoving[T any](ctx context.Context, wait time.Duration, call func(context.Context) (T, error)) (T, error) {
	var none T
	if ctx.Err() != nil {
		return none, context.Cause(ctx)
	}
	var moved progress.Pulse
	calling, cancel := context.WithCancel(progress.WithPulse(ctx, &moved))
	defer cancel()
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call(calling)
		done <- err
	}()

	// A request has its own deadline, so the work that waits for it is not stuck.
	waiting := progress.PulseOf(ctx)
	defer waiting.Beat()
	// Looks are counted in place of time, which also passes while this process is suspended.
	interval := min(wait/10, 250*time.Millisecond)
	look := time.NewTicker(interval)
	defer look.Stop()
	for still := time.Duration(0); still < wait; {
		select {
		case err := <-done:
			if err != nil && ctx.Err() != nil {
				return none, context.Cause(ctx)
			}
			return result, err
		case <-ctx.Done():
			select {
			case <-done: // a write has removed its temporary file
			case <-time.After(interval):
			}
			return none, context.Cause(ctx)
		case <-look.C:
			waiting.Beat()
			still += interval
			if moved.Take() {
				still = 0
			}
		}
	}
	return none, fmt.Errorf("%w, with no progress for %v", errStalled, wait)
}
