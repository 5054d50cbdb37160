package evaluator

import (
	"context"
	"time"

	"github.com/crab/crab/kernel/internal/cells"
	"github.com/crab/crab/kernel/internal/eval"
)

// answerWait limits the wait for an answer that someone is typing against.
const answerWait = 20 * time.Second

// readySession waits for the builder. Without a toolchain, the notebook's own names are still known.
func (e *evaluator) readySession(ctx context.Context) *cells.Session {
	b := e.builder.Load()
	_ = b.wait(ctx)
	return b.session
}

func (e *evaluator) Complete(ctx context.Context, code string, cursor int) eval.Completion {
	cursor = min(max(cursor, 0), len(code))
	if completion := completeCommand(code, cursor); completion.Matches != nil {
		return completion
	}
	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	return e.readySession(ctx).Complete(ctx, code, cursor)
}

func (e *evaluator) Inspect(ctx context.Context, code string, cursor int) string {
	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	return e.readySession(ctx).Inspect(ctx, code, min(max(cursor, 0), len(code)))
}

func (e *evaluator) Readiness(code string) eval.Readiness {
	return e.builder.Load().session.Readiness(code)
}
