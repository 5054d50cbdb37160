package flow

// Temporal's SDK tries a call again for up to a minute without a word, and a long poll cannot tell a silent server
// from an idle one. So a link asks a short question of its own now and then, and an outage is a lack of answers.

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
)

// DefaultAddress is also that of the temporal command.
const DefaultAddress = "127.0.0.1:7233"

const (
	askInterval   = 2 * time.Second
	answerTimeout = 3 * time.Second
	// retryInterval is between questions while there is no answer.
	retryInterval = 500 * time.Millisecond
)

// Link is a connection to Temporal that knows when the server is gone.
type Link struct {
	client.Client
	address, namespace string
	// suspect holds a token once any call has found the server unavailable.
	suspect chan struct{}
	isDown  atomic.Bool
}

// UnreachableError reports that Temporal does not answer.
type UnreachableError struct{ Address, Reason string }

func (e *UnreachableError) Error() string {
	return fmt.Sprintf("cannot reach Temporal at %s: %s", e.Address, e.Reason)
}

// IsUnreachable reports whether err wraps an [UnreachableError].
func IsUnreachable(err error) bool {
	_, ok := errors.AsType[*UnreachableError](err)
	return ok
}

func codeOf(err error) codes.Code { return serviceerror.ToStatus(err).Code() }

// isOutage tells a call that got no answer from one that was refused.
func isOutage(err error) bool {
	code := codeOf(err)
	return code == codes.Unavailable || code == codes.DeadlineExceeded || code == codes.Canceled
}

// reasons puts gRPC's errors, which keep only the text of their causes, into plain words.
var reasons = []struct{ text, plain string }{
	{"refused", "the connection is refused"},
	{"produced zero addresses", "its name does not resolve"},
	{"no children to pick from", "its name does not resolve"},
	{"lookup ", "its name does not resolve"},
	{"no route to host", "there is no route to it"},
	{"network is unreachable", "there is no route to it"},
	{"frame too large", "what answers there is not Temporal's gRPC port"},
	{"timeout", "it does not answer"},
	{"EOF", "the connection was closed"},
	{"connection reset", "the connection was closed"},
	{"broken pipe", "the connection was closed"},
	{"closed network connection", "the connection was closed"},
}

func reasonFor(outage error) string {
	for _, reason := range reasons {
		if strings.Contains(outage.Error(), reason.text) {
			return reason.plain
		}
	}
	if codeOf(outage) == codes.DeadlineExceeded {
		return "it does not answer"
	}
	return outage.Error()
}

// explain names the cause of a failed call, if that lies in the server or in the settings.
func (l *Link) explain(err error) error {
	_, lacksNamespace := errors.AsType[*serviceerror.NamespaceNotFound](err)
	switch code := codeOf(err); {
	case isOutage(err):
		return &UnreachableError{l.address, reasonFor(err)}
	case lacksNamespace:
		return fmt.Errorf("there is no namespace %q in Temporal at %s; check --namespace", l.namespace, l.address)
	case code == codes.PermissionDenied || code == codes.Unauthenticated:
		return fmt.Errorf("access to Temporal at %s is denied: %w; check --api-key, the certificate and --namespace",
			l.address, err)
	}
	return err
}

// noteFailures sees each try of each call, so that a broken connection is known before the next question is due.
func (l *Link) noteFailures(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn,
	invoke grpc.UnaryInvoker, opts ...grpc.CallOption,
) error {
	err := invoke(ctx, method, request, reply, conn, opts...)
	if codeOf(err) == codes.Unavailable {
		select {
		case l.suspect <- struct{}{}:
		default:
		}
	}
	return err
}

// question is a call that the server answers at once. A refusal is an answer too.
type question func(context.Context) error

func (l *Link) ping(ctx context.Context) error {
	_, err := l.WorkflowService().GetSystemInfo(ctx, &workflowservice.GetSystemInfoRequest{})
	return err
}

// ask returns an [UnreachableError] or nil.
func (l *Link) ask(ctx context.Context, q question) error {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	if err := q(ctx); isOutage(err) {
		return l.explain(err)
	}
	return nil
}

// awaitOutage asks until there is no answer, and says why. It returns nil if ctx ends first.
func (l *Link) awaitOutage(ctx context.Context, q question) error {
	for pause(ctx, retryInterval) {
		select {
		case <-ctx.Done():
		case <-l.suspect:
		case <-time.After(askInterval - retryInterval):
		}
		// One question can be lost to a connection that is being renewed, or to a pause of this process.
		if l.ask(ctx, q) == nil {
			continue
		}
		if outage := l.ask(ctx, q); outage != nil && ctx.Err() == nil {
			l.isDown.Store(true)
			return outage
		}
	}
	return nil
}

// awaitReturn asks until there is an answer, and reports false if ctx ends first.
func (l *Link) awaitReturn(ctx context.Context, q question) bool {
	for pause(ctx, retryInterval) {
		if l.ask(ctx, q) == nil {
			l.isDown.Store(false)
			return true
		}
	}
	return false
}

func (l *Link) backMessage() string { return fmt.Sprintf("Temporal at %s is back", l.address) }

// reportOutages tells of the beginning and the end of each, until ctx ends.
func (l *Link) reportOutages(ctx context.Context, tell func(string)) {
	for {
		outage := l.awaitOutage(ctx, l.ping)
		if outage == nil {
			return
		}
		tell(outage.Error() + "; this worker waits for it")
		if l.awaitReturn(ctx, l.ping) {
			tell(l.backMessage())
		}
	}
}

// TerminateCommand is the command line that ends a job.
func (l *Link) TerminateCommand(id string) string {
	line := "temporal workflow terminate --workflow-id " + id
	if l.address != DefaultAddress {
		line += " --address " + l.address
	}
	if l.namespace != client.DefaultNamespace {
		line += " --namespace " + l.namespace
	}
	return line
}

// pause reports false if ctx ends first.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
	return ctx.Err() == nil
}
