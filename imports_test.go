package crab_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const (
	ours    = "github.com/crab/crab/"
	foreign = `[^/]*\..*` // a module of someone else's, as its path has a host
	solvers = `dst(/.*)?|internal/engine(/.*)?`
	aGame   = `games/.*`
	writers = `internal/render/.*|templates`
	doors   = `(cli|cmd|kernel|cluster)(/.*)?`
)

// directions are those of docs/architecture.md: no package that matches from may
// depend, even through others, on one that matches to.
var directions = []struct{ why, from, to string }{
	{"the contract imports nothing", `games`, `.*`},
	{"no game knows a solver", `games(/[^/]*)?`, solvers + `|analysis|catalog|reports.*|` + writers + `|` + doors},
	{"dst needs few libraries, so that cells compile fast", `dst`, foreign},
	{"dst is below the other solvers and the file", `dst`, `dst/[^/]*`},
	{"solvers know no game and no output", solvers, aGame + `|analysis|catalog|reports.*|` + writers + `|` + doors},
	{"the handle knows no game and no output", `analysis`, aGame + `|catalog|reports.*|` + writers + `|` + doors},
	{"the catalogue knows no output", `catalog`, `reports.*|` + writers + `|` + doors},
	{"writers know no solver and no game", writers, solvers + `|` + aGame + `|analysis|catalog|reports.*`},
	{"nothing but a front door depends on one", `(reports|internal)(/.*)?`, doors},
	{"the kernel does not need the command", `kernel(/.*)?`, `cli(/.*)?`},
	{"the protocol knows no evaluation", `kernel/internal/jupyter`, solvers + `|kernel/internal/(engine|cells|worker)`},
	{"only the cluster's module has its libraries", `.*`, `(go\.temporal\.io|gocloud\.dev)/.*`},
}

// memoryLibraries tell how much memory there is, which every solve must know.
var memoryLibraries = regexp.MustCompile(
	`^(github\.com/(KimMachineGun/automemlimit|pbnjay/memory|shirou/gopsutil|ebitengine/purego)|golang\.org/x/sys)\b`)

func excused(importer, path string) bool {
	return importer == "dst" && memoryLibraries.MatchString(path)
}

func TestImportsGoOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	isForeign := regexp.MustCompile(`^` + foreign)
	for _, rule := range directions {
		from, to, applied := regexp.MustCompile(`^(`+rule.from+`)$`), regexp.MustCompile(`^(`+rule.to+`)$`), false
		for line := range strings.Lines(string(listing)) {
			paths := strings.Fields(line)
			importer := strings.TrimPrefix(paths[0], ours)
			if !from.MatchString(importer) {
				continue
			}
			applied = true
			for _, path := range paths[1:] {
				name := strings.TrimPrefix(path, ours)
				if isForeign.MatchString(path) && to.MatchString(name) && !excused(importer, path) {
					t.Errorf("%s depends on %s, but %s", importer, name, rule.why)
				}
			}
		}
		if !applied {
			t.Errorf("no package matches %q", rule.from)
		}
	}
}
