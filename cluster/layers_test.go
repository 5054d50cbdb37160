//go:build linux

package cluster_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/samples/four"
	"github.com/crab/crab/internal/testutil/oracle"
)

// plainGames have no index that the tuned path can use.
var plainGames = []catalog.Entry{
	catalog.DefineFields("four", func() (*four.Four, error) { return &four.Four{Cols: 4, Rows: 5}, nil }),
	catalog.DefineFields("orbit", func() (*orbit, error) { return &orbit{Size: 1_500_007}, nil }),
	catalog.DefineFields("one-tier", func() (*oneTier, error) { return &oneTier{orbit{Size: 1009}}, nil }),
}

// In orbit a token goes round, so the bridges lead back.
type orbit struct{ Size int }

func (orbit) Start() int { return 1 }

func (o orbit) Moves(at int, _ games.Player, buf []int) []int {
	return append(buf, 2*at%o.Size, (3*at+1)%o.Size, (5*at+2)%o.Size)
}

func (orbit) Result(at int, _ games.Player) games.Result {
	if at%11 == 0 {
		return games.WhiteWins
	}
	return games.Ongoing
}

// oneTier has an index but no Unmoves, so the tuned path gives it up at its first move.
type oneTier struct{ orbit }

func (oneTier) Tier(int, games.Player) int              { return 0 }
func (g oneTier) Slots(int) uint64                      { return 2 * uint64(g.Size) }
func (oneTier) Index(at int, mover games.Player) uint64 { return uint64(2*at) + uint64(mover) }

func (oneTier) AtIndex(_ int, index uint64) (int, games.Player, bool) {
	return int(index / 2), games.Player(index % 2), true
}

// The count is from John Tromp's Connect Four Playground.
func TestAUsersFileOutlivesOneOfTwoWorkers(t *testing.T) {
	t.Parallel()
	const spec = fourFile + ":cols=4,rows=6"
	f := newFileFarm(t)
	f.useS3()
	victim, other := f.worker(fourFile), f.worker(fourFile)
	client := f.solve(spec)
	victim.await(t, ", shard ")
	victim.kill()
	client.exits(t, 0, "15,835,683")
	other.await(t, "labelling layer 0")
	f.check(spec)
}

func TestLayersPassThroughS3AndAreCleaned(t *testing.T) {
	t.Parallel()
	f := twoWorkersOnS3(t)
	client := f.solve("four", "--symmetry", "--z", "min", "--clean")
	client.exits(t, 0, "1,706,255", "deleted")
	if regexp.MustCompile(`left \d`).MatchString(client.said()) {
		t.Error("some shards were not taken for the job's")
	}
	f.check("four", "--symmetry", "--z", "min")
}

func TestDamagedLayersAreMadeAgain(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.worker("crab-cluster")
	f.solve("four").exits(t, 0)
	for _, kind := range []string{"layers", "moves", "successors", "labels"} {
		f.damage(kind)
	}
	f.output = filepath.Join(t.TempDir(), "again.crab")
	f.solve("four", "--clean").exits(t, 0, "it is made again")
	f.check("four")
	if left := oracle.Must(os.ReadDir(f.store)); len(left) > 0 {
		t.Errorf("--clean left %v", left)
	}
}

func TestAGameThatLeadsBackGetsTheMemoryThatItAsksFor(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	args := []string{"orbit", "--engine", "layered"}
	small, client := f.worker("crab-cluster", "--max-memory", "20MiB"), f.solve(args...)
	client.exits(t, 3, "one worker must label all")
	small.await(t, ", shard 2 of")
	small.kill()
	asked := regexp.MustCompile(`needs a memory limit of (\d+) MiB`).FindStringSubmatch(client.said())
	large := f.worker("crab-cluster", "--max-memory", asked[1]+"MiB")
	f.solve(args...).exits(t, 0)
	if regexp.MustCompile("finding").MatchString(large.said()) {
		t.Error("the islands were found again")
	}
	f.check(args...)
}

func TestSmallGamesGetTheFileOfALocalSolve(t *testing.T) {
	t.Parallel()
	for said, args := range map[string][]string{
		"labelling layer 0": {"tictactoe", "--symmetry", "--moves", "b2"},
		"since bridges":     {"one-tier"},
	} {
		t.Run(args[0], func(t *testing.T) {
			t.Parallel()
			f := newFarm(t)
			worker := f.worker("crab-cluster")
			f.solve(args...).exits(t, 0)
			worker.await(t, said)
			f.check(args...)
		})
	}
}

func TestWhatNoWorkerShouldTry(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.solve("nim:heaps=3000+3000+3000").exits(t, 3, "too many for a cluster")
	const narrow = "octal:code=0.3,heap=600" // each move takes one bean
	f.solve(narrow, "--clean").exits(t, 0, "601 layers")
	f.check(narrow)
}
