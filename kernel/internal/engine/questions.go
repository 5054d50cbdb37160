package engine

import (
	"context"
	"time"

	"github.com/crab/crab/kernel/internal/cells"
	"github.com/crab/crab/kernel/internal/eval"
)

// briefly limits the wait for an answer that someone is typing against.
func (e *engine) briefly(ctx context.Context) (*cells.Session, context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	s := e.current()
	_ = s.wait(ctx) // without a toolchain, the notebook's own names still complete
	return s.session, ctx, cancel
}

func (e *engine) Complete(ctx context.Context, code string, cursor int) eval.Completion {
	cursor = min(max(cursor, 0), len(code))
	if completion, ok := completeCommand(code, cursor); ok {
		return completion
	}
	session, ctx, cancel := e.briefly(ctx)
	defer cancel()
	return session.Complete(ctx, code, cursor)
}

func (e *engine) Inspect(ctx context.Context, code string, cursor int) string {
	session, ctx, cancel := e.briefly(ctx)
	defer cancel()
	return session.Inspect(ctx, code, min(max(cursor, 0), len(code)))
}

func (e *engine) Readiness(code string) eval.Readiness { return e.current().session.Readiness(code) }
