//go:build linux

package cluster_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crab/crab/cluster"
)

// versionVariable gives a child of any role another version.
const versionVariable = "CRAB_TEST_VERSION"

func init() {
	if version := os.Getenv(versionVariable); version != "" {
		cluster.SetVersion(version)
	}
}

func TestAnOlderJobIsRefusedWithTheWayForward(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	first := start(t, "halting", append(f.env, versionVariable+"=0.0.1"), "worker", "--task-queue", f.queue)
	older := start(t, "older", f.env, "solve", "quixo:size=3", "--task-queue", f.queue, "--store", f.store,
		"-o", filepath.Join(t.TempDir(), "older.crab"), "--heartbeat-timeout", "4s")
	first.await(t, halted)
	first.kill()
	worker := f.worker("crab-cluster")
	const advice = "finish the job with workers of version 0.0.1, or end it with"
	older.await(t, advice)
	worker.await(t, advice)
	f.solve("quixo:size=3").exits(t, 0, "started the job")
	if count := strings.Count(worker.said(), "is refused"); count != 1 {
		t.Errorf("the worker tells of the job %d times", count)
	}

	line := strings.Fields(regexp.MustCompile(`"(temporal [^"]*)"`).FindStringSubmatch(older.said())[1])
	terminate := exec.Command(line[0], line[1:]...)
	terminate.Env = []string{"HOME=" + t.TempDir()}
	if !strings.Contains(terminate.String(), "--address "+temporal(t)) {
		t.Fatalf("%s is for another server", terminate)
	}
	if output, err := terminate.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", terminate, err, output)
	}
	older.exits(t, 2, "the job was ended in Temporal")
}
