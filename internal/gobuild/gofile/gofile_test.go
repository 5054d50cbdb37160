package gofile

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/internal/gobuild/toolchain"
)

// stubs holds as much of crab's packages as a game and its entry use, so that nothing has to be compiled.
type stubs map[string]string

var library = stubs{
	"games": "type Player int\ntype Result int",
	"catalog": `type Entry struct{}
		func FromFile(name, source string, games ...Entry) Entry
		func DefineFields[G any](name string, create func() (G, error)) (e Entry) { return }
		func Define[O, G any](name string, create func(O) (G, error)) (e Entry) { return }`,
}

func (s stubs) Import(path string) (*types.Package, error) {
	name := strings.TrimPrefix(path, toolchain.Module+"/")
	return check(token.NewFileSet(), path, "package "+name+"\n"+s[name])
}

func check(fset *token.FileSet, path string, sources ...string) (*types.Package, error) {
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(fset, "", source, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: library, IgnoreFuncBodies: len(files) == 1}
	return config.Check(path, fset, files, nil)
}

const header = `package game; import "` + toolchain.Module + `/games"; var _ games.Player` + "\n"

// methodsOf makes a type a game.
func methodsOf(name string) string {
	return fmt.Sprintf(`
		func (%s) Start() int { return 0 }
		func (*%[1]s) Moves(int, games.Player, []int) []int { return nil }
		func (%[1]s) Result(int, games.Player) games.Result { return 0 }
	`, name)
}

func find(t *testing.T, source string) ([]game, error) {
	t.Helper()
	fset := token.NewFileSet()
	pkg, err := check(fset, "game", header+source)
	if err != nil {
		t.Fatal(err)
	}
	return findGames(fset, pkg, "my.go")
}

func TestGamesAreFoundWithTheirMakers(t *testing.T) {
	const body = " { panic(0) }\n"
	nim := "type nim struct{ heaps int }" + methodsOf("nim")
	other := "type other struct{ N int }" + methodsOf("other")
	for _, c := range []struct{ source, want string }{
		{nim, "nim"},
		{nim + "type same = nim", "nim"},
		{"type g[T any] struct{}" + methodsOf("g[T]") + "type mine = g[int]", "mine"},
		{nim + "var small, defaultNim, large *nim", "nim by defaultNim"},
		{nim + "var v nim\nfunc New() (*nim, error)" + body, "nim by New"},
		{nim + "var v nim\nfunc newNim(heaps int) nim" + body, "nim by v"},
		{nim + "func newNim(heaps []int, name string) nim" + body, "nim by newNim"},
		{nim + "type options struct{ N int }\nfunc New(o options) nim" + body, "nim by New"},
		{nim + "func New(f func()) nim" + body + "func clone() nim" + body, "nim"},
		{nim + "func New() any" + body, "nim by New"},
		{nim + other + "func New() any" + body + "func NewOther() any" + body, "nim, other by NewOther"},
		{other + "func New(n int) other" + body, "other"},
	} {
		games, err := find(t, c.source)
		var got []string
		for _, g := range games {
			if g.maker == nil {
				got = append(got, g.name)
			} else {
				got = append(got, g.name+" by "+g.maker.Name())
			}
		}
		if err != nil || strings.Join(got, ", ") != c.want {
			t.Errorf("%s\ngot %q, %v; want %s", c.source, got, err, c.want)
		}
		entry := entrySource("", "", games)
		if _, err := check(token.NewFileSet(), "game", header+c.source, entry); err != nil {
			t.Errorf("%s\ndoes not compile: %v", entry, err)
		}
	}
}

func TestTheNearestTypeIsToldWhatItLacks(t *testing.T) {
	nim := "type helper int\ntype nim int" + methodsOf("nim")
	const notAGame = "my.go:3: nim is not a game:\n  "
	for _, c := range []struct{ source, want string }{
		{"type helper int", "my.go declares no game"},
		{
			strings.Replace(nim, "Result(", "Outcome(", 1),
			notAGame + "it lacks the method Result(int, games.Player) games.Result",
		},
		{strings.Replace(nim, "Moves", "moves", 1), notAGame + "its method moves must be named Moves"},
		{
			strings.Replace(nim, ", []int)", ")", 1),
			notAGame + "it has Moves(int, games.Player) []int, which must be Moves(int, games.Player, []int) []int",
		},
		{strings.Replace(nim, "Result(int", "Result(string", 1), notAGame + "it has Result(string, games.Player)"},
		{strings.Replace(nim, "Start() int", "Start() []int", 1), notAGame + "its board, []int, cannot be compared"},
		{"\ntype nim[T any] int" + methodsOf("nim[T]"), notAGame + "it has type parameters"},
	} {
		if _, err := find(t, c.source); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestAUnitKeepsItsLinesAndLosesItsConstraints(t *testing.T) {
	const source = "//go:build ignore\n// +build ignore\n\npackage kalaha; import \"os\"\n//go:build stays"
	u, err := newUnit(File{Name: "dir/my.go", Source: source}, 2)
	if err != nil {
		t.Fatal(err)
	}
	const want = "//line /crabfile2/my.go:1:1\n" +
		"//go:----- ignore\n// +----- ignore\n\npackage game  ; import \"os\"\n//go:build stays"
	if u.text != want || fmt.Sprint(u.imports) != "[os]" {
		t.Errorf("got %q, importing %q", u.text, u.imports)
	}
	got := u.reword("../crabfile2/my.go:4:1: bad; crabfile2/game.go:1; workspace/crabfile2; workspace/crabfile20")
	if got != "dir/my.go:4:1: bad; dir/my.go:1; dir/my.go; workspace/crabfile20" {
		t.Error(got)
	}
}

func TestBadFilesAreRefusedBeforeAnythingIsCompiled(t *testing.T) {
	for source, want := range map[string]string{
		" \n":                    "my.go is empty",
		"package p\n\nfunc (\n)": "my.go:4:2: syntax error",
	} {
		_, err := Command{}.build(t.Context(), []File{{Name: "my.go", Source: source}})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", source, err)
		}
	}
}

func TestRead(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "my.go")
	if _, err := Read(path); err == nil || strings.Count(err.Error(), path) != 1 {
		t.Errorf("a missing file: %v", err)
	}
	if err := os.WriteFile(path, []byte("\uFEFFpackage p"), 0o600); err != nil {
		t.Fatal(err)
	}
	if file, err := Read(path); err != nil || file != (File{Name: path, Source: "package p", Dir: dir}) {
		t.Errorf("got %+v, %v", file, err)
	}
}
