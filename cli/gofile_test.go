package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// runWithGo runs scripts that compile, with this machine's Go and its caches.
func runWithGo(t *testing.T, dir string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it compiles")
	}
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
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "field": field, "windows": saveAsWindows, "emptydir": emptyDir},
	})
}

func saveAsWindows(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte("\uFEFF"+strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")), 0o600))
}

func emptyDir(ts *testscript.TestScript, _ bool, args []string) {
	if entries, err := os.ReadDir(args[0]); err != nil || len(entries) > 0 {
		ts.Fatalf("%s holds %v (%v)", args[0], entries, err)
	}
}

func TestGoFiles(t *testing.T) { runWithGo(t, "testdata/gofile") }

// TestTheGuide saves each file of the guide under the name in its first line,
// runs each command, and looks for the lines shown below it.
func TestTheGuide(t *testing.T) {
	guide, err := os.ReadFile("../docs/your-own-game.md")
	if err != nil {
		t.Fatal(err)
	}
	var script, files string
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		if block[1] != "console" {
			name, _, _ := strings.Cut(strings.TrimPrefix(block[2], "// "), "\n")
			files += "-- " + name + " --\n" + block[2]
			continue
		}
		for _, run := range strings.Split(block[2], "$ ")[1:] {
			command, shown, _ := strings.Cut(run, "\n")
			verb, stream := "exec ", "stdout"
			if strings.HasPrefix(shown, "crab: ") {
				verb, stream = "status 2 ", "stderr"
			}
			script += verb + command + "\n"
			for line := range strings.Lines(shown) {
				script += stream + " '" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(line)), "'", "''") + "'\n"
			}
			if _, output, ok := strings.Cut(command, " -o "); ok {
				script += "exists " + output + "\n"
			}
		}
	}
	if script == "" {
		t.Fatal("the guide has no commands")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "guide.txtar"), []byte(script+files), 0o600); err != nil {
		t.Fatal(err)
	}
	runWithGo(t, dir)
}
