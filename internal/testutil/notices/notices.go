// Package notices keeps the parts of NOTICES that are written from the licence files of Go modules.
package notices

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

var update = flag.Bool("update", false, "rewrite the part of NOTICES that comes from this module's requirements")

var nextHeading = regexp.MustCompile(`\nPART \d\. `)

// withoutLicence is published with none, as part 1 of NOTICES says.
const withoutLicence = "github.com/nexus-rpc/nexus-proto-annotations"

// ownModules begins the paths of crab's modules.
const ownModules = "github.com/crab/crab"

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	// elsewhere lists the licences that are not beside a package or above it.
	elsewhere = map[string]string{
		"github.com/golang/freetype":               "licenses/ftl.txt",
		"golang.org/x/image/font/gofont/goregular": "../ttfs/README",
	}
)

// Check fails unless the part under a heading has just these licences. The flag -update rewrites it.
func Check(t *testing.T, path, heading string, licences map[string]string) {
	before, listed, ok := strings.Cut(ReadText(t, path), heading+"\n")
	if !ok {
		t.Fatalf("NOTICES has no %s", heading)
	}
	var after string
	if next := nextHeading.FindStringIndex(listed); next != nil {
		listed, after = listed[:next[0]], listed[next[0]:]
	}
	want := render(licences)
	switch {
	case *update:
		if err := os.WriteFile(path, []byte(before+heading+"\n"+want+after), 0o666); err != nil {
			t.Fatal(err)
		}
	case listed != want:
		for name := range licences {
			if !strings.Contains(listed, "\n"+name+"\n") {
				t.Errorf("NOTICES lacks %s", name)
			}
		}
		t.Error("NOTICES is out of date; run in this module: go test . -run Notice -update")
	}
}

// Linked maps the name of each licence file that covers a package of the command in a folder to its text.
func Linked(t *testing.T, command string) map[string]string {
	licences, covered := map[string]string{}, map[string]bool{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		const format = "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.ImportPath}}\t{{$.Dir}}{{end}}"
		for line := range strings.Lines(GoList(t, system, "-C", command, "-deps", "-f", format)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			module, root, pkg, dir := fields[0], fields[1], fields[2], fields[3]
			if strings.HasPrefix(module, ownModules) {
				continue
			}
			paths := licenceFiles(t, root, dir)
			covered[module] = covered[module] || len(paths) > 0
			if path, ok := elsewhere[module]; ok {
				paths = append(paths, filepath.Join(root, path))
			} else if path, ok := elsewhere[pkg]; ok {
				paths = append(paths, filepath.Join(dir, path))
			}
			for _, path := range paths {
				licences[module+filepath.ToSlash(strings.TrimPrefix(path, root))] = ReadText(t, path)
			}
		}
	}
	for module, ok := range covered {
		if !ok && module != withoutLicence {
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

// GoList runs "go list" for a system, without cgo.
func GoList(t *testing.T, system string, args ...string) string {
	var stderr bytes.Buffer
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=0"), &stderr
	out, err := cmd.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list gave nothing (%v): %s", err, &stderr)
	}
	return string(out)
}

// ReadText reads a file of UTF-8 or Latin-1.
func ReadText(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err == nil && !utf8.Valid(data) {
		data, err = charmap.ISO8859_1.NewDecoder().Bytes(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
