//go:build linux

package cluster_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crab/crab/internal/testutil/oracle"
)

const (
	racesFile = "testdata/races.go"
	fourFile  = "../internal/gamekit/samples/four/four.go"
	// programVariable names the program that the role "compiled" becomes.
	programVariable = "CRAB_TEST_PROGRAM"
)

// goSettings gives a role this machine's Go and its caches. Without cgo it shares the release's compiled packages.
var goSettings = sync.OnceValue(func() []string {
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB"}
	printed := oracle.Must(exec.Command("go", append([]string{"env"}, names...)...).Output())
	values := strings.Split(string(printed), "\n")
	env := []string{"CGO_ENABLED=0", "PATH=" + os.Getenv("PATH"), "XDG_CACHE_HOME=" + oracle.Must(os.UserCacheDir())}
	for i, name := range names {
		env = append(env, name+"="+values[i])
	}
	return slices.Clip(env)
})

func writeFile(t testing.TB, name, text string) (path string) {
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func racesSource() string { return string(oracle.Must(os.ReadFile(racesFile))) }

// racesFromWindows is racesFile in another folder, under another name, and saved in another way.
func racesFromWindows(t testing.TB) string {
	return writeFile(t, "my races.go", "\uFEFF"+strings.ReplaceAll(racesSource(), "\n", "\r\n"))
}

// editedRaces differs from racesFile in a way that no play can show.
func editedRaces(t testing.TB) string {
	return writeFile(t, "races.go", racesSource()+"\n// edited\n")
}

var compiledProgram struct {
	sync.Once
	path string
}

// compiled is the one program of all tests of Go files: what a worker becomes when it is given them all.
// It takes them, and copies of them, without compiling again.
func compiled(t testing.TB) string {
	compiledProgram.Do(func() {
		f := newFarm(t)
		worker := start(t, "plain", append(f.env, goSettings()...), "worker", "--task-queue", f.queue,
			"--game", racesFromWindows(t), "--game", editedRaces(t), "--game", fourFile)
		defer worker.kill()
		worker.awaitCompiler("is served as")
		worker.await(t, "serves the task queue")
		compiledProgram.path = oracle.Must(os.Readlink(fmt.Sprintf("/proc/%d/exe", worker.Process.Pid)))
	})
	if compiledProgram.path == "" {
		t.Fatal("the Go files were not compiled")
	}
	return compiledProgram.path
}

// awaitCompiler waits for a text or the end. With cold caches that can take longer than patience.
func (p *process) awaitCompiler(text string) {
	for !strings.Contains(p.said(), text) {
		select {
		case <-p.ended:
			return
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// fileFarm is a farm for the games of racesFile and fourFile.
type fileFarm struct{ *farm }

func newFileFarm(t testing.TB) fileFarm {
	f := newFarm(t)
	f.env = append(f.env, programVariable+"="+compiled(t))
	return fileFarm{f}
}

// worker starts one with --game FILE.
func (f fileFarm) worker(file string, args ...string) *process {
	return f.farm.worker("compiled", append([]string{"--game", file}, args...)...)
}

func (f fileFarm) solve(args ...string) *process {
	flags := []string{"solve", "--task-queue", f.queue, "--store", f.store, "-o", f.output, "--heartbeat-timeout", "4s"}
	return start(f.t, "compiled", f.env, append(flags, args...)...)
}

// check compares the output with what crab solve writes. That compiles a crab for each path, so use the constants.
func (f fileFarm) check(args ...string) {
	f.t.Helper()
	local := filepath.Join(f.t.TempDir(), "local.crab")
	crab := start(f.t, "crab", goSettings(), append([]string{"solve", "-o", local}, args...)...)
	<-crab.ended
	crab.exits(f.t, 0)
	if !bytes.Equal(oracle.Must(os.ReadFile(local)), oracle.Must(os.ReadFile(f.output))) {
		f.t.Error("the cluster's file is not that of a local solve")
	}
}
