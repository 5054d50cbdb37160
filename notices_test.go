package crab_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var update = flag.Bool("update", false, "rewrite the part of NOTICES that comes from Go modules")

// modulesHeading ends the part of NOTICES that is kept by hand.
const modulesHeading = "PART 2. GO MODULES\n"

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	// elsewhere lists the licences that are not beside a package or above it.
	elsewhere = map[string]string{
		"github.com/golang/freetype":               "licenses/ftl.txt",
		"golang.org/x/image/font/gofont/goregular": "../ttfs/README",
	}
)

func TestEveryLinkedModuleHasItsNotice(t *testing.T) {
	notices := readText(t, "NOTICES")
	licences := linkedLicences(t)
	if *update {
		byHand, _, _ := strings.Cut(notices, modulesHeading)
		notices = byHand + modulesHeading + render(licences)
		if err := os.WriteFile("NOTICES", []byte(notices), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if _, listed, _ := strings.Cut(notices, modulesHeading); listed != render(licences) {
		for name := range licences {
			if !strings.Contains(listed, "\n"+name+"\n") {
				t.Errorf("NOTICES lacks %s", name)
			}
		}
		t.Error("NOTICES is out of date; run: go test . -update")
	}
}

// What Graphviz bundles was read from its build files, so a new version needs a new reading.
func TestTheNoticeOfGraphvizIsOfItsVersion(t *testing.T) {
	dir := goList(t, "linux", "-m", "-f", "{{.Dir}}", "github.com/goccy/go-graphviz")
	version := strings.TrimSpace(readText(t, filepath.Join(strings.TrimSpace(dir), "graphviz.version")))
	if !strings.Contains(readText(t, "NOTICES"), "Graphviz "+version+" ") {
		t.Errorf("NOTICES does not cover Graphviz %s", version)
	}
}

// linkedLicences maps the name of each licence file that covers a package of the command to its text.
func linkedLicences(t *testing.T) map[string]string {
	licences, covered := map[string]string{}, map[string]bool{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		format := "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}\t{{$.ImportPath}}\t{{$.Dir}}{{end}}{{end}}"
		for line := range strings.Lines(goList(t, system, "-deps", "-f", format, "./cmd/crab")) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			module, root, pkg, dir := fields[0], fields[1], fields[2], fields[3]
			paths := licenceFiles(t, root, dir)
			covered[module] = covered[module] || len(paths) > 0
			if path, ok := elsewhere[module]; ok {
				paths = append(paths, filepath.Join(root, path))
			} else if path, ok := elsewhere[pkg]; ok {
				paths = append(paths, filepath.Join(dir, path))
			}
			for _, path := range paths {
				licences[module+filepath.ToSlash(strings.TrimPrefix(path, root))] = readText(t, path)
			}
		}
	}
	for module, ok := range covered {
		if !ok {
			t.Errorf("%s has no licence file", module)
		}
	}
	return licences
}

// licenceFiles looks in dir, and in the folders above it as far as root.
func licenceFiles(t *testing.T, root, dir string) (paths []string) {
	for ; len(dir) >= len(root); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && licenceName.MatchString(name) && filepath.Ext(name) != ".go" {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

// render gives each text once, under the names of all the files that have it.
func render(licences map[string]string) (out string) {
	names, rule := slices.Sorted(maps.Keys(licences)), strings.Repeat("-", 80)
	for i, name := range names {
		same := func(other string) bool { return licences[other] == licences[name] }
		if !slices.ContainsFunc(names[:i], same) {
			sharing := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return !same(other) })
			out += fmt.Sprintf("\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(sharing, "\n"),
				strings.Trim(licences[name], "\n"))
		}
	}
	return out
}

func goList(t *testing.T, system string, args ...string) string {
	var stderr bytes.Buffer
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=0"), &stderr
	out, err := cmd.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list gave nothing (%v): %s", err, &stderr)
	}
	return string(out)
}

func readText(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err == nil && !utf8.Valid(data) {
		data, err = charmap.ISO8859_1.NewDecoder().Bytes(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
