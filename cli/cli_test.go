package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cli"
	"github.com/crab/crab/games"
)

// fragile is a user's game, with a method that panics if it is asked to.
type fragile struct{ Panic string }

func (fragile) Start() int { return 3 }

func (f fragile) Moves(n int, _ games.Player, buf []int) []int {
	if f.Panic == "moves" && n == 1 {
		panic("the bridge is out")
	}
	if n > 0 {
		buf = append(buf, n-1)
	}
	return buf
}

func (fragile) Result(int, games.Player) games.Result { return games.Ongoing }

func (f fragile) Picture(n int) games.Picture {
	if f.Panic == "picture" && n == 1 {
		panic("out of ink")
	}
	return games.Grid(strings.Repeat("o", n))
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"crab": func() {
		os.Exit(cli.Main(catalog.Define("fragile", func(f fragile) (fragile, error) { return f, nil })))
	}})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

// runScripts gives the scripts this machine's caches, or each would compile Graphviz and Go's packages anew.
func runScripts(t *testing.T, dir string) {
	t.Helper()
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	cache, _ := os.UserCacheDir()
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(values), "\n")[:len(names)] {
				env.Setenv(names[i], value)
			}
			env.Setenv("XDG_CACHE_HOME", cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "field": field, "windows": saveAsWindows, "emptydir": emptyDir,
		},
	})
}

func saveAsWindows(ts *testscript.TestScript, _ bool, args []string) {
	text := "\uFEFF" + strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

func emptyDir(ts *testscript.TestScript, _ bool, args []string) {
	if entries, err := os.ReadDir(args[0]); err != nil || len(entries) > 0 {
		ts.Fatalf("%s holds %v (%v)", args[0], entries, err)
	}
}

// status runs a program that must exit with the status given first.
func status(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); !strings.HasSuffix(fmt.Sprint(err), "exit status "+args[0]) {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// field checks the JSON on standard output against pairs such as moves.0.label "T6".
func field(ts *testscript.TestScript, _ bool, args []string) {
	for i := 0; i < len(args); i += 2 {
		value := json.RawMessage(ts.ReadFile("stdout"))
		for step := range strings.SplitSeq(args[i], ".") {
			var object map[string]json.RawMessage
			var list []json.RawMessage
			if index, err := strconv.Atoi(step); err == nil {
				ts.Check(json.Unmarshal(value, &list))
				value = list[index]
			} else {
				ts.Check(json.Unmarshal(value, &object))
				value = object[step]
			}
		}
		if string(value) != args[i+1] {
			ts.Fatalf("%s is %s, want %s", args[i], value, args[i+1])
		}
	}
}
