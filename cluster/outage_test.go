//go:build linux

package cluster_test

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/crab/crab/cluster/internal/flow"
	"github.com/crab/crab/internal/testutil/oracle"
)

// These variables change a child of any role.
const (
	patienceVariable = "CRAB_TEST_PATIENCE"
	noNamesVariable  = "CRAB_TEST_NO_NAMES"
)

func init() {
	if length, err := time.ParseDuration(os.Getenv(patienceVariable)); err == nil {
		flow.Patience = length
	}
	if os.Getenv(noNamesVariable) != "" {
		net.DefaultResolver = &net.Resolver{
			PreferGo: true,
			Dial:     func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("no names") },
		}
	}
}

// startBoth starts a client and a worker with the same settings for Temporal.
func startBoth(t *testing.T, env []string, flags ...string) []*process {
	dir := t.TempDir()
	solve := []string{"solve", "quixo:size=3", "--store", dir, "-o", dir + "/out.crab"}
	return []*process{
		start(t, "crab-cluster", env, append(solve, flags...)...),
		start(t, "crab-cluster", env, append([]string{"worker"}, flags...)...),
	}
}

func TestTemporalIsDown(t *testing.T) {
	t.Parallel()
	silent := newRelay(t, "")
	silent.fallSilent()
	wants := map[*process]string{}
	for address, reason := range map[string]string{
		"127.0.0.1:" + freePorts(1)[0]: "the connection is refused",
		newRelay(t, "").address:        "the connection was closed",
		silent.address:                 "it does not answer",
		"temporal.invalid:7233":        "its name does not resolve",
	} {
		for _, p := range startBoth(t, []string{noNamesVariable + "=1"}, "--address", address) {
			wants[p] = "cannot reach Temporal at " + address + ": " + reason
		}
	}
	for p, want := range wants {
		p.exits(t, 4, want)
	}
}

func TestWrongSettingsForTemporalAreBadInput(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2, server.TLS = true, &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	secure := "--address " + server.Listener.Addr().String()
	for flags, want := range map[string]string{
		"--namespace nowhere":             `there is no namespace "nowhere"`,
		"--tls":                           "does not speak TLS",
		"--address http://" + temporal(t): "must be HOST:PORT",
		secure:                            "speaks TLS; add --tls",
		secure + " --tls --tls-disable-host-verification": "certificate required",
	} {
		for _, p := range startBoth(t, []string{"TEMPORAL_ADDRESS=" + temporal(t)}, strings.Fields(flags)...) {
			p.exits(t, 2, want)
		}
	}
}

// relayedFarm reaches Temporal by way of a relay, and its client waits so long for that.
func relayedFarm(t *testing.T, server string, waits time.Duration) (*farm, *relay) {
	f, r := newFarm(t), newRelay(t, server)
	f.env = []string{"TEMPORAL_ADDRESS=" + r.address, patienceVariable + "=" + waits.String()}
	return f, r
}

func checkToldOnce(t *testing.T, worker *process) {
	t.Helper()
	if said := worker.said(); strings.Count(said, "cannot reach") != 1 || strings.Contains(said, "level=") {
		t.Errorf("the worker said:\n%s", said)
	}
}

func TestAJobGoesOnWhenTemporalIsBack(t *testing.T) {
	t.Parallel()
	f, r := relayedFarm(t, temporal(t), patience)
	worker, client := f.worker("halting"), f.solve("quixo:size=3")
	worker.await(t, halted)
	r.leadTo("")
	worker.resume(t)
	for _, p := range []*process{client, worker} {
		p.await(t, "cannot reach Temporal at "+r.address)
	}
	r.leadTo(temporal(t))
	client.exits(t, 0, "Temporal at "+r.address+" is back")
	worker.await(t, "Temporal at "+r.address+" is back")
	checkToldOnce(t, worker)
	f.check("quixo:size=3")
}

func TestAClientGivesUpOnASilentTemporal(t *testing.T) {
	t.Parallel()
	f, r := relayedFarm(t, temporal(t), time.Second)
	idle := start(t, "crab-cluster", f.env, "worker", "--task-queue", f.queue+"-other")
	idle.await(t, "serves the task queue")
	client := f.solve("quixo:size=3")
	client.await(t, "started the job")
	r.fallSilent()
	lost := "cannot reach Temporal at " + r.address + ": it does not answer"
	client.exits(t, 4, "warning: "+lost, "crab-cluster: "+lost, "the same command attaches again")
	idle.await(t, lost)
	_ = idle.Process.Signal(syscall.SIGTERM)
	idle.exits(t, 0)
	checkToldOnce(t, idle)

	r.leadTo(temporal(t))
	f.solve("quixo:size=3").await(t, "attached to the running job")
}

// A development server without a file forgets its jobs, as if another had taken its place.
func TestAJobIsStartedAgainIfTemporalHasLostIt(t *testing.T) {
	t.Parallel()
	need(t, "temporal")
	port := freePorts(1)[0]
	server := oracle.Must(launch(exec.Command("temporal", "server", "start-dev", "--headless",
		"--ip", "127.0.0.1", "--port", port)))
	t.Cleanup(server.kill)
	server.await(t, "Server:")
	f, r := relayedFarm(t, "127.0.0.1:"+port, patience)
	client := f.solve("rings:size=1000")
	client.await(t, "started the job")
	server.kill()
	client.await(t, "cannot reach Temporal at "+r.address)
	r.leadTo(temporal(t))
	f.worker("crab-cluster")
	client.exits(t, 0, "Temporal no longer has the job")
}
