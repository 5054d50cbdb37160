//go:build linux

package cluster_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/crab/crab/internal/testutil/oracle"
)

// need skips a test whose program is not installed, except in CI.
func need(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", program)
	}
}

func freePorts(count int) (ports []string) {
	for range count {
		listener := oracle.Must(net.Listen("tcp", "127.0.0.1:0"))
		defer listener.Close()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

var stopTemporal = func() {}

var startTemporal = sync.OnceValues(func() (string, error) {
	port := freePorts(1)[0]
	server, err := launch(exec.Command("temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port",
		port))
	if err != nil {
		return "", err
	}
	stopTemporal = server.kill
	for began := time.Now(); time.Since(began) < patience; time.Sleep(100 * time.Millisecond) {
		if strings.Contains(server.said(), "Server:") {
			return "127.0.0.1:" + port, nil
		}
	}
	return "", fmt.Errorf("temporal did not start:\n%s", server.said())
})

// temporal is the address of a server that all tests share.
func temporal(t testing.TB) string {
	t.Helper()
	need(t, "temporal")
	address, err := startTemporal()
	if err != nil {
		t.Fatal(err)
	}
	return address
}

func dial(t *testing.T) client.Client {
	c := oracle.Must(client.Dial(client.Options{HostPort: temporal(t)}))
	t.Cleanup(c.Close)
	return c
}

// seaweed starts an S3 server, and gives the URL of a bucket and the keys to it.
func seaweed(t testing.TB) (store string, env []string) {
	need(t, "weed")
	dir := t.TempDir()
	config := filepath.Join(dir, "s3.json")
	identities := `{"identities": [{"name": "anonymous", "actions": ["Admin"]},
		{"name": "crab", "credentials": [{"accessKey": "crab", "secretKey": "secret"}],
		"actions": ["Read", "Write", "List"]}]}`
	if err := os.WriteFile(config, []byte(identities), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"server", "-dir=" + dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.ip.bind=127.0.0.1",
		"-master.telemetry=false",
		"-master.volumeSizeLimitMB=512", "-volume.max=20", "-volume.minFreeSpace=0", "-filer", "-s3",
		"-s3.config=" + config, "-s3.port.iceberg=0",
		"-filer.localSocket=" + filepath.Join(dir, "f"), "-s3.localSocket=" + filepath.Join(dir, "s")}
	ports := freePorts(8)
	for i, service := range []string{"s3", "master", "volume", "filer"} {
		args = append(args, "-"+service+".port="+ports[2*i], "-"+service+".port.grpc="+ports[2*i+1])
		t.Cleanup(func() {
			_ = os.Remove("/tmp/seaweedfs-" + service + "-grpc-" + ports[2*i+1] + ".sock")
		}) // no flag moves it
	}
	cmd := exec.Command("weed", args...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "TMPDIR=" + dir}
	server := oracle.Must(launch(cmd))
	t.Cleanup(server.kill)
	endpoint := "http://127.0.0.1:" + ports[0]
	for began := time.Now(); ; time.Sleep(200 * time.Millisecond) {
		answer, err := http.DefaultClient.Do(oracle.Must(http.NewRequestWithContext(t.Context(), http.MethodPut,
			endpoint+"/games", nil)))
		if err == nil && answer.Body.Close() == nil && answer.StatusCode == http.StatusOK {
			break
		}
		if time.Since(began) > patience {
			t.Fatalf("weed did not start: %v, %v\n%s", answer, err, server.said())
		}
	}
	return "s3://games/shards?region=us-east-1&use_path_style=true&endpoint=" + endpoint,
		[]string{"AWS_ACCESS_KEY_ID=crab", "AWS_SECRET_ACCESS_KEY=secret"}
}
