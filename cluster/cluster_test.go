//go:build linux

package cluster_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"google.golang.org/protobuf/proto"

	"github.com/crab/crab/internal/testutil/oracle"
)

// farm is one test's task queue, store and output.
type farm struct {
	t             testing.TB
	env           []string
	queue         string
	store, output string
}

func newFarm(t testing.TB) *farm {
	return &farm{t: t, env: []string{"TEMPORAL_ADDRESS=" + temporal(t)}, queue: rand.Text(), store: t.TempDir(),
		output: filepath.Join(t.TempDir(), "out.crab")}
}

func (f *farm) worker(role string, args ...string) *process {
	p := start(f.t, role, f.env, append([]string{"worker", "--task-queue", f.queue, "--workers", "1"}, args...)...)
	p.await(f.t, "serves the task queue")
	return p
}

func (f *farm) solve(args ...string) *process {
	store := f.store
	if filepath.IsAbs(store) {
		store = "file://" + store
	}
	return start(f.t, "crab-cluster", f.env, append([]string{"solve", "--task-queue", f.queue, "--store", store, "-o",
		f.output, "--heartbeat-timeout", "4s"}, args...)...)
}

// check compares the output with what crab solve writes, and verifies it.
func (f *farm) check(args ...string) {
	f.t.Helper()
	local := filepath.Join(f.t.TempDir(), "local.crab")
	start(f.t, "crab", nil, append([]string{"solve", "-o", local}, args...)...).exits(f.t, 0)
	if !bytes.Equal(oracle.Must(os.ReadFile(local)), oracle.Must(os.ReadFile(f.output))) {
		f.t.Error("the cluster's file is not that of a local solve")
	}
	start(f.t, "crab", nil, "verify", f.output).exits(f.t, 0)
}

// The counts are GamesmanClassic's and GamesmanOne's.
var positions = map[string]string{"connect4:cols=5,rows=4": "3,945,711", "quixo:size=3": "32,027"}

func forEachGame(t *testing.T, test func(t *testing.T, f *farm, spec string)) {
	t.Parallel()
	for spec := range positions {
		t.Run(spec, func(t *testing.T) {
			t.Parallel()
			f := newFarm(t)
			test(t, f, spec)
			f.check(spec)
		})
	}
}

func TestTwoWorkersShareASolve(t *testing.T) {
	forEachGame(t, func(t *testing.T, f *farm, spec string) {
		workers := []*process{f.worker("crab-cluster"), f.worker("crab-cluster")}
		f.solve(spec).exits(t, 0, positions[spec])
		for _, w := range workers {
			if ports := listening(w); len(ports) > 0 {
				t.Errorf("a worker listens on %v", ports)
			}
			_ = w.Process.Signal(syscall.SIGTERM)
			w.exits(t, 0, " tier ")
		}
	})
}

// listening lists the addresses on which a process accepts connections.
func listening(p *process) (addresses []string) {
	dir, sockets := fmt.Sprintf("/proc/%d", p.Process.Pid), map[string]bool{}
	for _, fd := range oracle.Must(filepath.Glob(dir + "/fd/*")) {
		target, _ := os.Readlink(fd)
		sockets[target] = true
	}
	for _, table := range []string{"tcp", "tcp6"} {
		data, _ := os.ReadFile(dir + "/net/" + table)
		for line := range strings.Lines(string(data)) {
			if fields := strings.Fields(line); fields[3] == "0A" && sockets["socket:["+fields[9]+"]"] {
				addresses = append(addresses, fields[1])
			}
		}
	}
	return addresses
}

func TestAWorkerIsKilledInTheMiddleOfAShard(t *testing.T) {
	forEachGame(t, func(t *testing.T, f *farm, spec string) {
		victim, client := f.worker("halting"), f.solve(spec)
		victim.await(t, halted)
		victim.kill()
		begun := regexp.MustCompile(`labelling .*\n`).FindAllString(victim.said(), -1)
		f.worker("crab-cluster").await(t, begun[len(begun)-1])
		client.exits(t, 0)
	})
}

func TestTheClientIsKilledAndRunAgain(t *testing.T) {
	forEachGame(t, func(t *testing.T, f *farm, spec string) {
		worker, client := f.worker("halting"), f.solve(spec)
		worker.await(t, halted)
		client.kill()
		if _, err := os.Stat(f.output); err == nil {
			t.Error("there is an output before the job has ended")
		}
		client = f.solve(spec)
		client.await(t, "attached to the running job")
		worker.resume(t)
		client.exits(t, 0)
	})
}

// resume continues a process that has said that it halts, once it has.
func (p *process) resume(t *testing.T) {
	for !strings.Contains(string(oracle.Must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Process.Pid)))), ") T ") {
		time.Sleep(time.Millisecond)
	}
	if err := p.Process.Signal(syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
}

// damage alters, cuts, empties and removes the files under a folder of the job, in turn.
func (f *farm) damage(folder string) {
	var count int
	err := filepath.WalkDir(oracle.Must(filepath.Glob(filepath.Join(f.store, "*", folder)))[0],
		func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data := oracle.Must(os.ReadFile(path))
			count++
			if count%4 == 0 {
				return os.Remove(path)
			}
			data[len(data)-1] ^= 1
			return os.WriteFile(path, data[:len(data)*(3-count%4)/2], 0o666)
		})
	if err != nil || count == 0 {
		f.t.Fatalf("damaged %d files: %v", count, err)
	}
}

func TestStoredShardsAreDamaged(t *testing.T) {
	forEachGame(t, func(t *testing.T, f *farm, spec string) {
		worker, client := f.worker("halting"), f.solve(spec)
		worker.await(t, halted)
		f.damage("labels")
		f.damage("marks")
		worker.resume(t)
		client.exits(t, 0)
		worker.await(t, f.store) // it has named a damaged file
		f.check(spec)

		f.damage("labels")
		f.output = filepath.Join(t.TempDir(), "again.crab")
		f.solve(spec).exits(t, 0)
	})
}

func (f *farm) useS3() {
	store, keys := seaweed(f.t)
	f.store, f.env = store, append(f.env, keys...)
}

func twoWorkersOnS3(t *testing.T) *farm {
	f := newFarm(t)
	f.useS3()
	f.worker("crab-cluster")
	f.worker("crab-cluster")
	return f
}

func TestShardsPassThroughS3(t *testing.T) {
	t.Parallel()
	f := twoWorkersOnS3(t)
	f.solve("connect4:cols=5,rows=4", "--symmetry").exits(t, 0, "s3://games/shards/")
	f.check("connect4:cols=5,rows=4", "--symmetry")
}

func TestAUsersGameFromAPosition(t *testing.T) {
	t.Parallel()
	f, args := newFarm(t), []string{"rings", "--z", "min", "--moves", "{1 40003}"}
	client := f.solve(args...)
	client.await(t, "waiting for a worker")
	_ = client.Process.Signal(os.Interrupt)
	client.exits(t, 130, "the job goes on")
	f.worker("crab-cluster")
	f.solve(args...).exits(t, 0)
	f.check(args...)
}

// Whoever faces a multiple of 4 loses, so White takes 1 of 21 and five rounds follow.
func TestTheExampleIsWorkerAndClient(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.worker("example")
	start(t, "example", f.env, "solve", "race", "--task-queue", f.queue, "--store", f.store, "-o", f.output).exits(t, 0,
		"White wins in 11 plies")
}

func TestOtherWorkersAreRefused(t *testing.T) {
	t.Parallel()
	for role, want := range map[string]string{"older": "is of version 0.0.1",
		"stranger": "its rules or its index differ", "halting": "does not have the game"} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			f := newFarm(t)
			f.worker(role, "--identity", "odd-one")
			f.solve("rings:size=1000").exits(t, 2, "worker odd-one is refused", want)
			if left := oracle.Must(os.ReadDir(filepath.Dir(f.output))); len(left) > 0 {
				t.Errorf("the failed command left %v", left)
			}
		})
	}
}

func TestARefusedWorkerDoesNotEndARunningJob(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	first, client := f.worker("halting"), f.solve("quixo:size=3")
	first.await(t, halted)
	first.kill()
	f.worker("older")
	client.await(t, "is of version 0.0.1")
	f.worker("crab-cluster")
	client.exits(t, 0)
	f.check("quixo:size=3")
}

func TestAWorkersMemoryLimitEndsTheJob(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.worker("crab-cluster", "--max-memory", "1MiB")
	f.solve("connect4:cols=5,rows=4").exits(t, 3, "--max-memory")
}

func TestManyTasksStayWithinTemporalsLimits(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.worker("crab-cluster")
	f.worker("crab-cluster")
	client := f.solve("fan:width=900")
	client.await(t, "started the job")
	id, c := regexp.MustCompile(`job (\S+)`).FindStringSubmatch(client.said())[1], dial(t)
	run := oracle.Must(c.DescribeWorkflow(t.Context(), id, "")).RawResponse.GetWorkflowExecutionInfo().GetFirstRunId()
	client.exits(t, 0)
	f.check("fan:width=900")
	var runs int
	for ; run != ""; runs++ {
		history, events := c.GetWorkflowHistory(t.Context(), id, run, false,
			enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT), 0
		for ; history.HasNext(); events++ {
			event := oracle.Must(history.Next())
			checkContinueAsNew(t, event)
			if size := proto.Size(event); size > 4<<10 {
				t.Errorf("an event of %d bytes holds more than names: %v", size, event.GetEventType())
			}
			run = event.GetWorkflowExecutionContinuedAsNewEventAttributes().GetNewExecutionRunId()
		}
		if events >= 10_240 { // where Temporal begins to warn
			t.Errorf("a history of %d events", events)
		}
	}
	if runs < 2 {
		t.Error("the workflow never continued as new")
	}
}
