package gofile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gobuild/toolchain"
)

// Build returns the path of a crab command that has the files' games. It is
// kept in the cache, under a digest of all that went into it.
func Build(ctx context.Context, files []File) (program string, err error) {
	units := make([]*unit, len(files))
	for i, file := range files {
		if units[i], err = newUnit(file, i); err != nil {
			return "", err
		}
	}
	dir, err := os.MkdirTemp("", "crab-game-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	workspace, err := toolchain.NewWorkspace(ctx, dir, hasCCompiler())
	if err != nil {
		return "", fmt.Errorf("cannot compile %s: %w", files[0].Name, err)
	}
	defer showProgress(ctx, workspace)()
	b := &builder{workspace: workspace}
	for _, u := range units {
		if err := b.add(ctx, u); err != nil {
			return "", errors.New(u.reword(err.Error()))
		}
	}
	if err := b.write("main.go", mainSource(units)); err != nil {
		return "", err
	}
	return workspace.Build(ctx, "game-"+toolchain.Digest(b.inputs), ".")
}

// hasCCompiler decides on cgo. Few games need it, so a machine may do without.
func hasCCompiler() bool {
	_, err := exec.LookPath(strings.Fields(os.Getenv("CC") + " gcc")[0])
	return err == nil && os.Getenv("CGO_ENABLED") != "0"
}

func showProgress(ctx context.Context, workspace *toolchain.Workspace) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	meter := progress.Start(ctx, "compiling packages", 0)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for ticks := time.Tick(250 * time.Millisecond); meter.Update(workspace.Compiled.Load()) == nil; {
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	})
	return func() {
		cancel()
		watcher.Wait()
	}
}

type builder struct {
	workspace *toolchain.Workspace
	// inputs tells any two programs apart.
	inputs []byte
}

func (b *builder) write(name, text string) error {
	b.inputs = fmt.Appendln(b.inputs, name, text)
	path := filepath.Join(b.workspace.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}

// add compiles a file, finds its games and writes their catalogue entry beside it.
func (b *builder) add(ctx context.Context, u *unit) error {
	if err := b.write(u.folder+"/game.go", u.text); err != nil {
		return err
	}
	dir, err := filepath.Abs(u.Dir)
	if err != nil {
		return err
	}
	for _, path := range u.imports {
		if _, err := os.Stat(filepath.Join(b.workspace.Env.GOROOT, "src", path)); err == nil {
			continue
		}
		if err := b.workspace.UseLocal(ctx, dir, path); err != nil {
			return fmt.Errorf("%s imports %s: %w", u.Name, path, err)
		}
	}
	exports, err := b.compile(ctx, u)
	if err != nil {
		return fmt.Errorf("%s does not compile:\n%w", u.Name, err)
	}
	positions := token.NewFileSet()
	pkg, err := typeCheck(positions, u, exports)
	if err != nil {
		return fmt.Errorf("cannot read the types of %s; if Go has been updated, install crab again: %w", u.Name, err)
	}
	games, err := findGames(positions, pkg, u.Name)
	if err != nil {
		return err
	}
	return b.write(u.folder+"/entry.go", entrySource(u, games))
}

// compile returns where the types of each package that the file needs are.
func (b *builder) compile(ctx context.Context, u *unit) (exports map[string]string, err error) {
	out, err := b.workspace.Go(ctx, "list", "-export", "-deps", "-json=ImportPath,Export,BuildID", "./"+u.folder)
	if err != nil {
		return nil, err
	}
	exports = map[string]string{}
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		var pkg struct{ ImportPath, Export, BuildID string }
		if err := list.Decode(&pkg); err != nil {
			return nil, err
		}
		// The id changes with the package's source, which may be the user's too.
		exports[pkg.ImportPath], b.inputs = pkg.Export, fmt.Appendln(b.inputs, pkg.BuildID)
	}
	return exports, nil
}

// typeCheck reads the source, since compiled packages leave out lower-case types.
func typeCheck(positions *token.FileSet, u *unit, exports map[string]string) (*types.Package, error) {
	syntax, err := parser.ParseFile(positions, "game.go", u.text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var problem error
	config := types.Config{
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Importer:         importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }),
		Error:            func(err error) { problem = cmp.Or(problem, err) },
	}
	pkg, _ := config.Check(u.importPath(), positions, []*ast.File{syntax}, nil)
	return pkg, problem
}
