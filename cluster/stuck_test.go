//go:build linux

package cluster_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/crab/crab/cluster/internal/sample"
	"github.com/crab/crab/games"
)

// These variables of a worker make the game pause while it is labelled.
const (
	// hangVariable names a file. Moves does not return until that exists.
	hangVariable = "CRAB_TEST_HANG"
	napVariable  = "CRAB_TEST_NAP"
	nap          = 350 * time.Millisecond
)

type pausingRings struct {
	rings     *sample.Rings
	hangUntil string
	naps      bool
}

func newPausingRings() (*pausingRings, error) {
	rings := &sample.Rings{Count: 2, Size: 30_001, Stride: 3}
	return &pausingRings{rings, os.Getenv(hangVariable), os.Getenv(napVariable) != ""}, nil
}

func (g *pausingRings) Moves(c sample.Cell, mover games.Player, buf []sample.Cell) []sample.Cell {
	if c.Place%1024 == 1 && bytes.Contains(debug.Stack(), []byte("labelSlot")) {
		g.pause(mover)
	}
	return g.rings.Moves(c, mover, buf)
}

func (g *pausingRings) pause(mover games.Player) {
	for g.hangUntil != "" {
		if _, err := os.Stat(g.hangUntil); err == nil {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	if g.naps && mover == games.White {
		fmt.Fprintln(os.Stderr, "a nap")
		time.Sleep(nap)
	}
}

func (g *pausingRings) Start() sample.Cell                         { return g.rings.Start() }
func (g *pausingRings) Slots(tier int) uint64                      { return g.rings.Slots(tier) }
func (g *pausingRings) Tier(c sample.Cell, mover games.Player) int { return g.rings.Tier(c, mover) }
func (g *pausingRings) Index(c sample.Cell, mover games.Player) uint64 {
	return g.rings.Index(c, mover)
}

func (g *pausingRings) Result(c sample.Cell, mover games.Player) games.Result {
	return g.rings.Result(c, mover)
}

func (g *pausingRings) AtIndex(tier int, index uint64) (sample.Cell, games.Player, bool) {
	return g.rings.AtIndex(tier, index)
}

func (g *pausingRings) Unmoves(c sample.Cell, mover games.Player,
	buf []games.Position[sample.Cell],
) []games.Position[sample.Cell] {
	return g.rings.Unmoves(c, mover, buf)
}

// with is the farm as seen by processes that have some more variables.
func (f *farm) with(env ...string) *farm {
	other := *f
	other.env = append(other.env[:len(f.env):len(f.env)], env...)
	return &other
}

// solvePausing has the client fail unless the workers' labels agree with its own, since the game is small.
func (f *farm) solvePausing() *process {
	return start(f.t, "pausing", f.env, "solve", "rings", "--task-queue", f.queue, "--store", f.store, "-o", f.output,
		"--heartbeat-timeout", "3s")
}

func TestAStuckTaskGoesToAnotherWorker(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	stuck := f.with(hangVariable+"="+filepath.Join(t.TempDir(), "never")).worker("pausing", "--identity", "odd-one")
	client := f.solvePausing()
	stuck.await(t, "worker odd-one is stuck")
	f.worker("pausing")
	client.exits(t, 0, "worker odd-one is stuck")
	_ = stuck.Process.Signal(syscall.SIGTERM)
	stuck.exits(t, 0)
}

func TestAStuckTaskThatEndsIsNotDoneAgain(t *testing.T) {
	t.Parallel()
	f, release := newFarm(t), filepath.Join(t.TempDir(), "release")
	worker, client := f.with(hangVariable+"="+release).worker("pausing"), f.solvePausing()
	worker.await(t, "labelling tier 1")
	client.await(t, "is stuck")
	if err := os.WriteFile(release, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	client.exits(t, 0)
	worker.await(t, "is no longer stuck")
	if times := strings.Count(worker.said(), "labelling tier 1"); times != 1 {
		t.Errorf("the tier was labelled %d times", times)
	}
}

func TestLongWorkIsNotStuck(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	worker, client := f.with(napVariable+"=1").worker("pausing"), f.solvePausing()
	client.exits(t, 0)
	if took := time.Duration(strings.Count(worker.said(), "a nap")) * nap; took < 5*time.Second {
		t.Errorf("the task took only %v", took)
	}
	if said := worker.said() + client.said(); strings.Contains(said, "stuck") || strings.Contains(said, "silent") {
		t.Error("the task was given up")
	}
}
