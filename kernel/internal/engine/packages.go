package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crab/crab"
	"github.com/crab/crab/internal/gobuild/toolchain"
	"github.com/crab/crab/kernel/internal/wire"
)

// packages finds and compiles what cells import. It implements cells.Packages.
type packages struct {
	workspace   *toolchain.Workspace
	notebookDir func() string
	wait        func(context.Context) error
	fset        *token.FileSet
	importer    types.Importer

	mu     sync.Mutex
	listed map[string]*listing
	// known holds the packages that need no import, the likelier of two namesakes first.
	known []string
}

// listing is what "go list" says of a package.
type listing struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	Name                    string
	Module                  *struct{ Replace *struct{ Version string } }
	Error                   *struct{ Err string }

	at time.Time
}

func newPackages(notebookDir func() string, wait func(context.Context) error) *packages {
	p := &packages{notebookDir: notebookDir, wait: wait, fset: token.NewFileSet(), listed: map[string]*listing{}}
	p.importer = importer.ForCompiler(p.fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(p.find(path).Export)
	})
	return p
}

func (p *packages) find(path string) *listing {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.listed[path]
}

// listUsual compiles crab's packages, and with them most of the standard library that cells use.
func (p *packages) listUsual(ctx context.Context) error {
	var known []string
	err := fs.WalkDir(crab.Source, ".", func(name string, entry fs.DirEntry, err error) error {
		if entry != nil && entry.IsDir() && slices.Contains([]string{"internal", "testdata", "cli", "templates"}, entry.Name()) {
			return fs.SkipDir
		}
		if dir := path.Dir(name); strings.HasSuffix(name, ".go") && dir != "." && dir != "kernel" && !slices.Contains(known, toolchain.Module+"/"+dir) {
			known = append(known, toolchain.Module+"/"+dir)
		}
		return err
	})
	if err == nil {
		err = p.list(ctx, append([]string{"runtime/cgo", runtimePath, runtimePath + "/cellctx", "math/rand", "os/exec"}, known...)...)
	}
	if err != nil {
		return err
	}
	var standard []string
	root := filepath.Join(p.workspace.Env.GOROOT, "src")
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || name == "." {
			return err
		}
		if slices.Contains([]string{"internal", "vendor", "cmd", "testdata", "builtin"}, entry.Name()) || entry.Name()[0] == '_' {
			return fs.SkipDir
		}
		standard = append(standard, name)
		return nil
	})
	// Going backwards puts math/rand before crypto/rand, and text/template before html/template.
	slices.SortStableFunc(standard, func(a, b string) int {
		return strings.Compare(path.Dir(strings.TrimSuffix(b, "/v2")), path.Dir(strings.TrimSuffix(a, "/v2")))
	})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.known = append(known, standard...)
	return err
}

// list compiles packages for plugins, and notes them with all that they import.
func (p *packages) list(ctx context.Context, paths ...string) error {
	out, err := p.workspace.Go(ctx, append([]string{"list", "-v", "-buildmode=plugin", "-export", "-deps", "-e",
		"-json=ImportPath,Name,Dir,Export,GoFiles,Module,Error", "--"}, paths...)...)
	if err != nil {
		return err
	}
	var found []*listing
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		l := &listing{at: time.Now()}
		if err := decoder.Decode(l); err != nil {
			return err
		}
		if l.Error != nil {
			return errors.New(strings.TrimSpace(l.Error.Err))
		}
		found = append(found, l)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range found {
		// What the worker has loaded must stay as it is, even if its source has changed.
		if old := p.listed[l.ImportPath]; old == nil || !exists(old.Export) {
			p.listed[l.ImportPath] = l
		}
	}
	return nil
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

func (p *packages) Import(ctx context.Context, path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if err := p.wait(ctx); err != nil {
		return nil, err
	}
	if path == "" || path == "C" || path[0] == '.' || path[0] == '/' || strings.ContainsAny(path, "@ ") || strings.Contains(path, "...") {
		return nil, errors.New("a cell imports a package by its module path; %get chooses a version")
	}
	if l := p.find(path); l == nil || !exists(l.Export) {
		if !slices.Contains(p.Known(), path) {
			if err := p.workspace.UseLocal(ctx, p.notebookDir(), path); err != nil {
				return nil, err
			}
		}
		if err := p.list(ctx, path); err != nil {
			return nil, err
		}
	}
	if l := p.find(path); l == nil || l.Name == "main" || l.Export == "" {
		return nil, errors.New("it is not a package that can be imported")
	}
	return p.importer.Import(path)
}

// importConfig tells the compiler and the linker where each package is.
func (p *packages) importConfig(ctx context.Context, imports []string) (string, error) {
	var config strings.Builder
	var missing []string
	for _, path := range imports {
		if p.find(path) == nil && !strings.HasPrefix(path, wire.UnitPrefix) {
			missing = append(missing, path)
		}
	}
	p.mu.Lock()
	for path, l := range p.listed {
		if l.Export != "" && !exists(l.Export) { // Go has trimmed its cache
			missing = append(missing, path)
		}
	}
	p.mu.Unlock()
	if len(missing) > 0 {
		if err := p.list(ctx, missing...); err != nil {
			return "", err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for path, l := range p.listed {
		if l.Export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", path, l.Export)
		}
	}
	return config.String(), nil
}

func (p *packages) Known() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.known
}

func (p *packages) Named(name string) (paths []string) {
	for _, known := range p.Known() {
		if path.Base(strings.TrimSuffix(known, "/v2")) == name {
			paths = append(paths, known)
		}
	}
	return paths
}

func (p *packages) Files(path string) (files []string) {
	if l := p.find(path); l != nil {
		for _, name := range l.GoFiles {
			files = append(files, filepath.Join(l.Dir, name))
		}
	} else if path == "builtin" && len(p.Known()) > 0 {
		files = append(files, filepath.Join(p.workspace.Env.GOROOT, "src", "builtin", "builtin.go"))
	}
	return files
}

func (p *packages) Line(pos token.Pos) int { return p.fset.Position(pos).Line }

// edited lists, once for each edit, the user's own packages that have changed since they were imported.
func (p *packages) edited() (paths []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for path, l := range p.listed {
		if l.Module == nil || l.Module.Replace == nil || l.Module.Replace.Version != "" || strings.HasPrefix(path, toolchain.Module) {
			continue
		}
		for _, name := range l.GoFiles {
			if info, err := os.Stat(filepath.Join(l.Dir, name)); err == nil && info.ModTime().After(l.at) && info.ModTime().Before(time.Now()) {
				l.at, paths = time.Now(), append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return paths
}
