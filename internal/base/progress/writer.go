package progress

import (
	"context"
	"io"
)

// Writer fails once the meter says to stop. It shows no progress of its own.
func Writer(ctx context.Context, w io.Writer) io.Writer {
	meter := Start(ctx, "", 0)
	meter.listen = nil
	return &writer{w, meter}
}

type writer struct {
	w     io.Writer
	meter *Meter
}

func (w *writer) Write(p []byte) (int, error) {
	if err := w.meter.Update(0); err != nil {
		return 0, err
	}
	return w.w.Write(p)
}

// DetachIfEnded is ctx while that lasts. Once it has ended, it is for work that
// is still wanted: it has the same budget and listener, and never ends.
func DetachIfEnded(ctx context.Context) context.Context {
	if ctx.Err() != nil {
		return context.WithoutCancel(ctx)
	}
	return ctx
}
