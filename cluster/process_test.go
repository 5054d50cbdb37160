//go:build linux

package cluster_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cli"
	"github.com/crab/crab/cluster"
	"github.com/crab/crab/cluster/internal/sample"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/quixo"
)

// The tests run this binary again, in the role that this variable names.
const roleVariable = "CRAB_TEST_ROLE"

func TestMain(m *testing.M) {
	yours := []catalog.Entry{catalog.DefineFields("rings", sample.NewRings), catalog.DefineFields("fan", newFan)}
	yours = append(yours, plainGames...)
	switch os.Getenv(roleVariable) {
	case "crab":
		os.Exit(cli.Main(yours...))
	case "crab-cluster":
		os.Exit(cluster.Main(yours...))
	case "plain":
		os.Exit(cluster.Main())
	case "compiled":
		panic(syscall.Exec(os.Getenv(programVariable), os.Args, os.Environ()))
	case "halting":
		os.Exit(cluster.Main(catalog.Define("connect4", newHaltingConnect4), catalog.Define("quixo", newHaltingQuixo)))
	case "pausing":
		os.Exit(cluster.Main(catalog.DefineFields("rings", newPausingRings)))
	case "transfer":
		if err := transferLargeFile(); err != nil {
			panic(err)
		}
		os.Exit(0)
	case "example":
		ExampleMain()
	case "older":
		cluster.SetVersion("0.0.1")
		os.Exit(cluster.Main())
	case "stranger":
		os.Exit(cluster.Main(catalog.DefineFields("rings", func() (*sample.Rings, error) {
			return &sample.Rings{Count: 6, Stride: 5}, nil
		})))
	}
	status := m.Run()
	stopTemporal()
	os.Exit(status)
}

const halted = "halted in the middle of a shard"

var calls, sweeping atomic.Int64

// halt stops the process once, while it is labelling, until it is continued or killed.
func halt(every int64) {
	if calls.Add(1)%every == 0 && bytes.Contains(debug.Stack(), []byte("sweeper")) && sweeping.Add(1) == 20 {
		fmt.Fprintln(os.Stderr, halted)
		// A signal to the process would let this thread run on for a while.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		_ = syscall.Tgkill(os.Getpid(), syscall.Gettid(), syscall.SIGSTOP)
	}
}

type haltingConnect4 struct{ *connect4.Game }

func newHaltingConnect4(o connect4.Options) (haltingConnect4, error) {
	g, err := connect4.New(o)
	return haltingConnect4{g}, err
}

func (g haltingConnect4) SlotPlayer() func(int, uint64, *games.SlotPlay) {
	play := g.Game.SlotPlayer()
	return func(tier int, index uint64, at *games.SlotPlay) {
		halt(40_000)
		play(tier, index, at)
	}
}

type haltingQuixo struct{ *quixo.Game }

func newHaltingQuixo(o quixo.Options) (haltingQuixo, error) {
	g, err := quixo.New(o)
	return haltingQuixo{g}, err
}

func (g haltingQuixo) AtIndex(tier int, index uint64) (quixo.Board, games.Player, bool) {
	halt(100)
	return g.Game.AtIndex(tier, index)
}

// process is a child whose output can be read while it runs.
type process struct {
	*exec.Cmd
	ended chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func (p *process) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func launch(cmd *exec.Cmd) (*process, error) {
	p := &process{Cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p, p, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait()
		close(p.ended)
	}()
	return p, nil
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.ended
}

// start runs this binary in a role, with none of the caller's settings for Temporal or S3.
func start(t testing.TB, role string, env []string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(self, args...)
	cmd.Env = append([]string{roleVariable + "=" + role, "HOME=" + os.TempDir(), "TEMPORAL_CONFIG_FILE=" + os.DevNull,
		"AWS_EC2_METADATA_DISABLED=true"}, env...)
	p, err := launch(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.kill()
		if t.Failed() {
			t.Logf("%s %s:\n%.3000s", role, strings.Join(args, " "), p.said())
		}
	})
	return p
}

// patience only keeps a broken test from hanging.
const patience = 4 * time.Minute

func (p *process) await(t testing.TB, text string) {
	t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(p.said(), text); {
		select {
		case <-p.ended:
			deadline = time.Time{}
		case <-time.After(10 * time.Millisecond):
		}
		if time.Now().After(deadline) && !strings.Contains(p.said(), text) {
			t.Fatalf("%q never said %q", p.Args[1:], text)
		}
	}
}

// exits waits for the end, and checks the status and what was said.
func (p *process) exits(t testing.TB, status int, texts ...string) {
	t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		t.Fatalf("%q does not end", p.Args[1:])
	}
	if got := p.ProcessState.ExitCode(); got != status {
		t.Fatalf("%q ended with status %d, want %d", p.Args[1:], got, status)
	}
	for _, text := range texts {
		p.await(t, text)
	}
}
