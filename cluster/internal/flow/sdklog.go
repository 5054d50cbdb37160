package flow

import (
	"context"
	"io"
	"log/slog"
	"strings"

	"go.temporal.io/sdk/log"
	"google.golang.org/grpc/codes"
)

// sdkLog passes on the SDK's warnings, less those of what the worker tells in its own words.
type sdkLog struct {
	slog.Handler
	link *Link
}

func newSDKLog(w io.Writer, link *Link) log.Logger {
	handler := slog.NewTextHandler(w, &slog.HandlerOptions{Level: slog.LevelWarn})
	return log.NewStructuredLogger(slog.New(sdkLog{handler, link}))
}

func (h sdkLog) Handle(ctx context.Context, r slog.Record) error {
	isFailedTask := strings.HasPrefix(r.Message, "Activity error")
	isSlowTurn := strings.HasPrefix(r.Message, "[TMPRL1104]") // the workflow does little but wait for the server
	if h.link.isDown.Load() || isFailedTask || isSlowTurn {
		return nil
	}
	for attribute := range r.Attrs {
		// A task that has gone to another worker, as after an outage, is not found.
		if err, ok := attribute.Value.Any().(error); ok && (isOutage(err) || codeOf(err) == codes.NotFound) {
			return nil
		}
	}
	return h.Handler.Handle(ctx, r)
}

func (h sdkLog) WithAttrs([]slog.Attr) slog.Handler { return h }
