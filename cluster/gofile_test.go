//go:build linux

package cluster_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.temporal.io/api/enums/v1"
	"google.golang.org/protobuf/proto"

	"github.com/crab/crab/cluster"
	"github.com/crab/crab/internal/testutil/oracle"
)

// In Race whoever faces a multiple of 4 loses, so White takes 1 of 5. In Walk it is a multiple of 3.
const race5, walk6 = ":game=Race,goal=5", ":game=Walk,goal=6"

func TestAGoFileIsSolvedFromACopyAndNoCodeTravels(t *testing.T) {
	t.Parallel()
	f := newFileFarm(t)
	worker := f.worker(racesFromWindows(t))
	f.solve(racesFile+race5, "--clean").exits(t, 0, "White wins in 3 plies")
	f.check(racesFile + race5)
	client := f.solve(racesFile + walk6)
	client.exits(t, 0, "Black wins in 4 plies")
	f.check(racesFile + walk6)
	if !regexp.MustCompile(` races\.go@\w{16}` + walk6 + `: labelling`).MatchString(worker.said()) {
		t.Error("the worker's log does not name the game")
	}

	travelled := append(historyOf(t, client), f.stored()...)
	for text, want := range map[string]bool{"races.go": true, "testdata": false, "package races": false} {
		if bytes.Contains(travelled, []byte(text)) != want {
			t.Errorf("that %q is in Temporal or the store should be %v", text, want)
		}
	}
}

// historyOf is all that Temporal has of a client's job.
func historyOf(t *testing.T, client *process) (data []byte) {
	id := regexp.MustCompile(`started the job (\S+)`).FindStringSubmatch(client.said())[1]
	history := dial(t).GetWorkflowHistory(t.Context(), id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for history.HasNext() {
		data = append(data, oracle.Must(proto.Marshal(oracle.Must(history.Next())))...)
	}
	return data
}

// stored joins all the files of the store.
func (f fileFarm) stored() (data []byte) {
	err := filepath.WalkDir(f.store, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data = append(data, oracle.Must(os.ReadFile(path))...)
		}
		return err
	})
	if err != nil {
		f.t.Fatal(err)
	}
	return data
}

func TestAnEditedFileTakesUpNoShards(t *testing.T) {
	t.Parallel()
	f, edited := newFileFarm(t), editedRaces(t)
	worker := f.worker(racesFile, "--game", edited)
	copied := writeFile(t, "races.go", racesSource())
	var labelled [3]int
	for i, file := range []string{racesFile, copied, edited} {
		f.solve(file+race5).exits(t, 0)
		labelled[i] = strings.Count(worker.said(), "labelling")
	}
	if once := labelled[0]; once == 0 || labelled != [3]int{once, once, 2 * once} {
		t.Errorf("after the file, a copy and an edited one, the worker has labelled %v shards", labelled)
	}
}

func TestAWorkerWithoutTheSameFileIsRefused(t *testing.T) {
	t.Parallel()
	t.Run("edited", func(t *testing.T) {
		t.Parallel()
		f := newFileFarm(t)
		f.worker(editedRaces(t))
		f.solve(racesFile+race5).exits(t, 2, "is refused", "its races.go differs from the client's")
	})
	t.Run("none", func(t *testing.T) {
		t.Parallel()
		f := newFileFarm(t)
		f.farm.worker("plain") // of the same version, or it would be refused for that
		f.solve(racesFile+race5).exits(t, 2, "is refused", "crab-cluster worker --game races.go")
	})
}

func TestTheVersionIsOfTheSourceButNotOfTheGames(t *testing.T) {
	t.Parallel()
	start(t, "compiled", newFileFarm(t).env, "version").exits(t, 0, "crab-cluster "+cluster.Version()+"\n")
	for _, name := range []string{"go.mod", "solve.go", "internal/work/job.go"} {
		if _, err := cluster.Source.ReadFile(name); err != nil {
			t.Error(err)
		}
	}
}

func TestACompiledFileKeepsTheNameThatWasTyped(t *testing.T) {
	t.Parallel()
	f := newFileFarm(t)
	f.solve(racesFile).exits(t, 2, "say which one: "+racesFile+":game=Race or")
	f.solve(racesFile+":game=Walk,speed=1").exits(t, 2, "crab-cluster: "+racesFile+": ", "speed")
}

func TestABadGoFileNamesItsCause(t *testing.T) {
	t.Parallel()
	broken := writeFile(t, "broken.go", "package broken\n\nvar total int = \"none\"\n")
	rest := " --store " + t.TempDir() + " -o " + filepath.Join(t.TempDir(), "out.crab")
	env := append(goSettings(), "TEMPORAL_ADDRESS=127.0.0.1:"+freePorts(1)[0])
	for _, c := range []struct{ role, args, want string }{
		{"plain", "worker --game " + broken, broken + " does not compile:\n" + broken + ":3:17: "},
		{"crab-cluster", "solve " + broken + rest, broken + " does not compile:\n" + broken + ":3:17: "},
		{"plain", "worker --game absent.go", "absent.go: no such file"},
		{"plain", "worker --game connect4", "--game takes a Go file"},
		{"plain", "worker --game " + racesFile + race5, "its options go to solve"},
		{"plain", "solve map.dot" + rest, "the only files that a cluster solves are Go files"},
		{"crab-cluster", "worker --game " + racesFile, "rings is this program's own game"},
	} {
		start(t, c.role, env, strings.Fields(c.args)...).exits(t, 2, c.want)
	}
}
