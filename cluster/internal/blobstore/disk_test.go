//go:build linux

package blobstore_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/testutil/oracle"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A limit on the size of files stands in for a full disk.
func TestAWriteThatFailsHalfWayLeavesTheOldFile(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, blobstore.Write(t.Context(), s, "a", "old", nil))
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	failure := blobstore.Write(t.Context(), s, "a", "new", blocksOf(2, 1<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if !errors.Is(failure, syscall.EFBIG) {
		t.Errorf("the write gives %v", failure)
	}
	if note, _, err := blobstore.ReadAll[string](t.Context(), s, "a"); note != "old" || err != nil {
		t.Errorf("read %q, %v", note, err)
	}
	if left := oracle.Must(os.ReadDir(s.Place)); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}

func TestAWriterThatIsKilledLeavesAWholeFileOrNone(t *testing.T) {
	const variable = "CRAB_TEST_STORE"
	blocks := blocksOf(8, 1<<20)
	for dir := os.Getenv(variable); dir != ""; {
		must(t, blobstore.Write(t.Context(), open(t, dir), "a", "", blocks))
	}
	dir := t.TempDir()
	s := open(t, dir)
	temporary := func() []string { return oracle.Must(filepath.Glob(filepath.Join(s.Place, "a.*.tmp"))) }
	for len(temporary()) == 0 { // until a kill comes in the middle of a write
		writer := exec.Command(oracle.Must(os.Executable()), "-test.run", t.Name(), "-test.timeout", "1m")
		writer.Env = append(os.Environ(), variable+"="+dir)
		must(t, writer.Start())
		for began := time.Now(); len(temporary()) == 0; time.Sleep(time.Millisecond) {
			if time.Since(began) > time.Minute {
				t.Fatal("the writer makes no temporary file")
			}
		}
		must(t, writer.Process.Kill())
		_ = writer.Wait()
		if _, _, err := blobstore.ReadAll[string](t.Context(), s, "a"); err != nil && !blobstore.IsMissing(err) {
			t.Fatal(err)
		}
	}
	must(t, roundTrip(t.Context(), s, blocks))
}

func TestTwoWorkersWriteOneFile(t *testing.T) {
	dir, blocks := t.TempDir(), blocksOf(100, 10<<10)
	var workers sync.WaitGroup
	for range 2 {
		workers.Go(func() {
			for range 10 {
				if err := roundTrip(t.Context(), open(t, dir), blocks); err != nil {
					t.Error(err)
				}
			}
		})
	}
	workers.Wait()
}

func TestAWriteDoesNotCopyItsBlocks(t *testing.T) {
	s, blocks := open(t, t.TempDir()), blocksOf(16, 1<<20)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(t, blobstore.Write(t.Context(), s, "a", "", blocks))
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 1<<20 {
		t.Errorf("it takes %d bytes", bytes)
	}
}

// Opening a pipe that has no writer hangs, as a call on a lost mount does.
func TestAHungFolderIsGivenUp(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, os.Mkdir(s.Place, 0o777))
	must(t, syscall.Mkfifo(filepath.Join(s.Place, "a"), 0o666))
	ctx, warnings := impatient(t, 20*time.Millisecond, 2)
	_, err := blobstore.Read[string](ctx, s, "a")
	if err == nil || blobstore.IsDamage(err) || !strings.Contains(warnings.String(), "the store has stalled") {
		t.Errorf("got %v, and the warnings %q", err, warnings)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := blobstore.Read[string](ctx, s, "a"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAFolderThatCannotBeUsedNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	must(t, blobstore.Write(t.Context(), s, "a", "", nil))
	must(t, blobstore.Write(t.Context(), s, "b/c", "", nil))
	check := func(err error, want string) {
		t.Helper()
		if !blobstore.IsDenied(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	check(blobstore.Write(t.Context(), s, "a/c", "", nil), "a file is in the place of a folder")
	check(blobstore.Write(t.Context(), s, "b", "", nil), "a folder is in the place of the file")

	must(t, os.Chmod(s.Place, 0o555))
	defer func() { must(t, os.Chmod(s.Place, 0o755)) }()
	if os.Geteuid() == 0 { // root may do anything
		const nobody = 65534
		must(t, syscall.Seteuid(nobody))
		defer func() { must(t, syscall.Seteuid(0)) }()
	}
	check(s.Probe(t.Context(), "a"), "needs permission")
}
