package cluster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
)

const defaultAddress = "127.0.0.1:7233"

// settings are the flags of the temporal command, with the variable that each overrides.
var settings = []struct {
	flag, variable, usage string
	isSwitch              bool
}{
	{flag: "address", variable: "ADDRESS", usage: "the Temporal server's `host:port` (default " + defaultAddress + ")"},
	{flag: "namespace", variable: "NAMESPACE", usage: `its namespace (default "default")`},
	{flag: "api-key", variable: "API_KEY", usage: "an API key, which turns TLS on"},
	{flag: "tls", variable: "TLS", usage: "use TLS; --tls=false turns it off even with an API key", isSwitch: true},
	{flag: "tls-cert-path", variable: "TLS_CLIENT_CERT_PATH", usage: "the client's certificate `file`"},
	{flag: "tls-cert-data", variable: "TLS_CLIENT_CERT_DATA", usage: "or its text"},
	{flag: "tls-key-path", variable: "TLS_CLIENT_KEY_PATH", usage: "the client's key `file`"},
	{flag: "tls-key-data", variable: "TLS_CLIENT_KEY_DATA", usage: "or its text"},
	{flag: "tls-ca-path", variable: "TLS_SERVER_CA_CERT_PATH",
		usage: "the `file` of the authority that signed the server's certificate"},
	{flag: "tls-ca-data", variable: "TLS_SERVER_CA_CERT_DATA", usage: "or its text"},
	{flag: "tls-server-name", variable: "TLS_SERVER_NAME", usage: "the name in the server's certificate"},
	{flag: "tls-disable-host-verification", variable: "TLS_DISABLE_HOST_VERIFICATION", usage: "accept any certificate",
		isSwitch: true},
	{flag: "profile", variable: "PROFILE", usage: "a profile of Temporal's configuration file"},
	{flag: "config-file", variable: "CONFIG_FILE", usage: "that `file`"},
}

// connection is the way to Temporal.
type connection struct {
	flags           *pflag.FlagSet
	queue, identity string
}

func newConnection(flags *pflag.FlagSet) *connection {
	c := &connection{flags: flags}
	flags.SortFlags = false
	flags.StringVar(&c.queue, "task-queue", "crab", "the task queue that workers and clients meet on")
	for _, s := range settings {
		usage := s.usage + "; $TEMPORAL_" + s.variable
		if s.isSwitch {
			flags.Bool(s.flag, false, usage)
		} else {
			flags.String(s.flag, "", usage)
		}
	}
	host, _ := os.Hostname()
	flags.StringVar(&c.identity, "identity", "", "what Temporal and messages call this process (default PID@HOST)")
	c.identity = strconv.Itoa(os.Getpid()) + "@" + host
	return c
}

// LookupEnv implements [envconfig.EnvLookup], with the flags before the environment.
func (c *connection) LookupEnv(name string) (string, bool) {
	for _, s := range settings {
		if flag := c.flags.Lookup(s.flag); flag.Changed && name == "TEMPORAL_"+s.variable {
			return flag.Value.String(), true
		}
	}
	return os.LookupEnv(name)
}

// Environ implements [envconfig.EnvLookup].
func (*connection) Environ() []string { return os.Environ() }

// dial connects, and tries for this long if the server is not up yet.
func (c *connection) dial(ctx context.Context, patience time.Duration, warnings io.Writer) (client.Client, error) {
	options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{EnvLookup: c})
	if err != nil {
		return nil, fmt.Errorf("the settings for Temporal: %w", err)
	}
	options.HostPort = cmp.Or(options.HostPort, defaultAddress)
	options.Identity = c.identity
	handler := slog.NewTextHandler(warnings, &slog.HandlerOptions{Level: slog.LevelWarn})
	options.Logger = log.NewStructuredLogger(slog.New(briefLog{handler}))
	began := time.Now()
	for {
		connected, err := client.DialContext(ctx, options)
		if err == nil {
			return connected, nil
		}
		if ctx.Err() != nil || time.Since(began) > patience || !strings.Contains(err.Error(), "refused") {
			return nil, fmt.Errorf("cannot reach Temporal at %s: %w; check --address and the TLS settings, "+
				"or start a server with: temporal server start-dev", options.HostPort, err)
		}
		time.Sleep(250 * time.Millisecond)
	}
}

// briefLog drops the SDK's report of a failed task, which the worker has told in its own words.
type briefLog struct{ slog.Handler }

func (h briefLog) Handle(ctx context.Context, r slog.Record) error {
	if strings.HasPrefix(r.Message, "Activity error") {
		return nil
	}
	return h.Handler.Handle(ctx, r)
}

func (h briefLog) WithAttrs([]slog.Attr) slog.Handler { return h }
