package progress

import (
	"context"
	"sync/atomic"
)

// Pulse tells work that goes on from work that hangs. It beats whenever the work consults its [Meter], even if
// the count stands still. It is safe for concurrent use, and a nil Pulse does nothing.
type Pulse struct{ beaten atomic.Bool }

type pulseKey struct{}

// WithPulse makes the work under ctx beat p.
func WithPulse(ctx context.Context, p *Pulse) context.Context {
	return context.WithValue(ctx, pulseKey{}, p)
}

// PulseOf is the pulse of the work under ctx, or nil.
func PulseOf(ctx context.Context) *Pulse {
	p, _ := ctx.Value(pulseKey{}).(*Pulse)
	return p
}

// Beat shows that the work goes on. It is cheap enough for an inner loop.
func (p *Pulse) Beat() {
	// Most calls only load, so that the cores do not fight for the cache line.
	if p != nil && !p.beaten.Load() {
		p.beaten.Store(true)
	}
}

// Take reports whether there was a beat since the last call.
func (p *Pulse) Take() bool { return p != nil && p.beaten.Swap(false) }

// Beat shows that the work goes on, where it can neither count nor stop. It is safe for concurrent use.
func (m *Meter) Beat() { m.pulse.Beat() }
