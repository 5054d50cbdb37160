package flow

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
)

// reconnecting tries every second. The SDK's pauses grow to ten.
var reconnecting = grpc.ConnectParams{
	Backoff: backoff.Config{
		BaseDelay: 200 * time.Millisecond, Multiplier: 2, Jitter: 0.2, MaxDelay: time.Second,
	},
	MinConnectTimeout: 10 * time.Second,
}

// Dial connects, and tries for this long if the server is not up yet. The SDK's warnings go to the writer.
func Dial(ctx context.Context, options client.Options, patience time.Duration, warnings io.Writer) (*Link, error) {
	options.HostPort = cmp.Or(options.HostPort, DefaultAddress)
	options.Namespace = cmp.Or(options.Namespace, client.DefaultNamespace)
	l := &Link{address: options.HostPort, namespace: options.Namespace, suspect: make(chan struct{}, 1)}
	options.Logger = newSDKLog(warnings, l)
	connection := &options.ConnectionOptions
	// A dead connection must be replaced while a client still waits. Temporal forbids pings within 10 s.
	connection.KeepAliveTime, connection.KeepAliveTimeout = 15*time.Second, 5*time.Second
	connection.DialOptions = []grpc.DialOption{
		grpc.WithConnectParams(reconnecting), grpc.WithChainUnaryInterceptor(l.noteFailures),
	}
	for began := time.Now(); ; {
		err := l.connect(ctx, options)
		switch {
		case err == nil:
			return l, nil
		case !IsUnreachable(err):
			return nil, err
		case time.Since(began) < patience && pause(ctx, retryInterval):
		case errors.Is(ctx.Err(), context.Canceled):
			return nil, errors.New("interrupted")
		default:
			return nil, fmt.Errorf("%w; check --address, or start a server with: temporal server start-dev", err)
		}
	}
}

func (l *Link) connect(ctx context.Context, options client.Options) (err error) {
	if l.Client, err = client.DialContext(ctx, options); err != nil {
		return cmp.Or(l.wrongSetting(ctx, options.ConnectionOptions.TLS, err), l.explain(err))
	}
	ctx, cancel := context.WithTimeout(ctx, 2*answerTimeout)
	defer cancel()
	request := &workflowservice.DescribeNamespaceRequest{Namespace: l.namespace}
	_, err = l.WorkflowService().DescribeNamespace(ctx, request)
	// Any other refusal may be of this call alone.
	if isOutage(err) || codeOf(err) == codes.NotFound {
		l.Close()
		return l.explain(err)
	}
	return nil
}

// malformed is what gRPC and package net say of an address that could never be reached.
var malformed = []string{"too many colons", "invalid target", "missing port", "unknown port", "invalid port"}

// wrongSetting finds a mistake of the user's behind a failure to connect: gRPC calls them all "unavailable".
func (l *Link) wrongSetting(ctx context.Context, config *tls.Config, err error) error {
	says := func(text string) bool { return strings.Contains(err.Error(), text) }
	if slices.ContainsFunc(malformed, says) {
		return fmt.Errorf("--address must be HOST:PORT, and is %q", l.address)
	}
	if codeOf(err) != codes.Unavailable {
		return nil
	}
	if config == nil {
		if l.speaksTLS(ctx) {
			return fmt.Errorf("the server at %s speaks TLS; add --tls", l.address)
		}
		return nil
	}
	// The server's reason for closing a connection is lost if gRPC writes before it reads.
	failure := l.tryTLS(ctx, config)
	if _, isPlain := errors.AsType[tls.RecordHeaderError](failure); isPlain {
		return fmt.Errorf("the server at %s does not speak TLS; add --tls=false, or check --address", l.address)
	}
	if !isTLSRefusal(failure) {
		if !says("tls: ") {
			return nil
		}
		failure = err // only gRPC goes by way of a proxy
	}
	return fmt.Errorf("the TLS settings do not suit the server at %s: %w; check the --tls-… flags", l.address, failure)
}

func (l *Link) speaksTLS(ctx context.Context) bool {
	err := l.tryTLS(ctx, &tls.Config{})
	return err == nil || isTLSRefusal(err)
}

// tryTLS shakes hands and reads a byte, since a server refuses a client's certificate only after the handshake.
func (l *Link) tryTLS(ctx context.Context, config *tls.Config) error {
	deadline := time.Now().Add(answerTimeout)
	dialer := tls.Dialer{NetDialer: &net.Dialer{Deadline: deadline}, Config: config.Clone()}
	dialer.Config.NextProtos = []string{"h2"}
	conn, err := dialer.DialContext(ctx, "tcp", l.address)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.SetReadDeadline(deadline); err != nil {
		return err
	}
	_, err = conn.Read(make([]byte, 1))
	return err
}

// isTLSRefusal reports that one side has refused the other.
func isTLSRefusal(err error) bool {
	_, byUs := errors.AsType[*tls.CertificateVerificationError](err)
	alert, ok := errors.AsType[*net.OpError](err)
	return byUs || ok && alert.Op == "remote error"
}
