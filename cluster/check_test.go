package cluster

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/oracle"
)

// tree leads from n to 2n and 2n+1. Its fault draws a few of the last positions, which seeded play does not meet.
type tree struct {
	size    int
	isWrong bool
}

func (*tree) Start() int { return 1 }

func (g *tree) Result(n int, _ games.Player) games.Result {
	if g.isWrong && n >= g.size-100 {
		return games.Draw
	}
	return games.Ongoing
}

func (g *tree) Moves(n int, _ games.Player, buf []int) []int {
	for next := 2 * n; next <= min(2*n+1, g.size); next++ {
		buf = append(buf, next)
	}
	return buf
}

// solveTree stores a table, and leaves the game with its right rules.
func solveTree(t *testing.T, isWrong bool) (path string, _ *dst.Solution[dst.Board]) {
	path = filepath.Join(t.TempDir(), "tree.crab")
	game := &tree{size: 150_000, isWrong: isWrong}
	solved := oracle.Must(store.Solve(t.Context(), path, game))
	game.isWrong = false
	return path, solved.Untyped()
}

func TestNoShardIsDeletedIfTheTableFailsItsCheck(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	shards := oracle.Must(blobstore.Open(ctx, oracle.Must(blobstore.Prepare(t.TempDir())), "shards"))
	if err := blobstore.Write(ctx, shards, "job", "", nil); err != nil {
		t.Fatal(err)
	}
	path, solved := solveTree(t, true)
	fails := func(want string) {
		t.Helper()
		err := (&app{stderr: io.Discard}).clean(ctx, path, solved, shards)
		if err == nil || statusOf(err) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := blobstore.Read[string](ctx, shards, "job"); err != nil {
			t.Error(err)
		}
	}
	fails("where the rules give")
	data := oracle.Must(os.ReadFile(path))
	data[len(data)/2] ^= 1
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	fails("checksum")
}

func TestASampleTellsAWrongTableFromARightOne(t *testing.T) {
	t.Parallel()
	for _, isWrong := range []bool{false, true} {
		_, solved := solveTree(t, isWrong)
		if err := checkSample(t.Context(), solved); (err != nil) != isWrong {
			t.Errorf("wrong %v: got %v", isWrong, err)
		}
	}
}
