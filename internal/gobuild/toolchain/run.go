package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crab/crab/internal/base/procgroup"
	"github.com/crab/crab/internal/base/progress"
)

// Go runs the go command in the workspace. Its error is what the command printed.
func (w *Workspace) Go(ctx context.Context, args ...string) ([]byte, error) {
	return w.Run(ctx, w.goPath, args...)
}

// Run is Go for any program.
func (w *Workspace) Run(ctx context.Context, program string, args ...string) ([]byte, error) {
	cmd := procgroup.Command(ctx, program, args...)
	cmd.Dir = w.Dir
	cmd.WaitDelay = time.Second
	cmd.Env = w.environment()
	if program != w.goPath { // the compiler and the linker end too soon for collecting garbage to pay
		cmd.Env = append(cmd.Env, "GOGC=off", "GOMEMLIMIT=1GiB")
	}
	var stdout bytes.Buffer
	stderr := errorLog{compiled: &w.compiled}
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := procgroup.Run(cmd)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		printed := cmp.Or(strings.TrimSpace(stderr.text+stderr.line), strings.TrimSpace(stdout.String()))
		return nil, errors.New(cmp.Or(explain(printed), err.Error()))
	}
	return stdout.Bytes(), nil
}

// errorLog keeps a command's standard error, less the names of packages that -v prints, which it counts.
type errorLog struct {
	compiled *atomic.Int64
	// text holds the whole lines, and line the start of the next.
	text, line string
}

func (l *errorLog) Write(p []byte) (int, error) {
	lines := strings.Split(l.line+string(p), "\n")
	l.line = lines[len(lines)-1]
	for _, line := range lines[:len(lines)-1] {
		if !strings.ContainsAny(line, " :\t") {
			l.compiled.Add(1)
		} else if !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "go: downloading ") {
			l.text += line + "\n"
		}
	}
	return len(p), nil
}

// Build compiles a main package, unless the cache has a program of this name
// from the same library, Go and settings. It returns the program's path.
func (w *Workspace) Build(ctx context.Context, name, pkg string, flags ...string) (string, error) {
	folder := name + "-" + Digest(fmt.Append(nil, w.key, w.cgo))
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	dir, err := cached(folder, func(dir string) error {
		args := append([]string{"build", "-v", "-ldflags=-s -w", "-o", filepath.Join(dir, name)}, flags...)
		_, err := w.Go(ctx, append(args, pkg)...)
		return err
	})
	return filepath.Join(dir, name), err
}

// Package is what "go list" says of a compiled package.
type Package struct {
	ImportPath, Name, Dir string
	// Export is the compiled file, and BuildID changes with its source.
	Export, BuildID string
	GoFiles, Deps   []string

	CgoFiles, CFiles, CXXFiles, HFiles, SFiles, EmbedFiles []string

	Module struct {
		Path    string
		Replace *struct{ Version string }
	}
	Error *struct{ Err string }
}

// Files lists the files in Dir that went into the package.
func (p Package) Files() []string {
	return slices.Concat(p.GoFiles, p.CgoFiles, p.CFiles, p.CXXFiles, p.HFiles, p.SFiles, p.EmbedFiles)
}

// IsBrought reports whether only the user's code brings a package in: it is of neither Go, crab nor crab's libraries.
func (w *Workspace) IsBrought(pkg Package) bool {
	path := pkg.Module.Path
	return path != "" && path != WorkspaceModule && !IsOurs(path) && w.required[path] == ""
}

// List compiles packages, and describes them with all that they import. The arguments are those of "go list".
func (w *Workspace) List(ctx context.Context, args ...string) (list []Package, err error) {
	const fields = "-json=ImportPath,Name,Dir,Export,BuildID,GoFiles,Deps,Module,Error," +
		"CgoFiles,CFiles,CXXFiles,HFiles,SFiles,EmbedFiles"
	out, err := w.Go(ctx, append([]string{"list", "-export", "-deps", fields}, args...)...)
	decoder := json.NewDecoder(bytes.NewReader(out))
	for decoder.More() {
		var pkg Package
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		if pkg.Error != nil {
			return nil, errors.New(explain(strings.TrimSpace(pkg.Error.Err)))
		}
		list = append(list, pkg)
	}
	return list, err
}

// ShowProgress reports how many packages have been compiled, until stop is called.
func (w *Workspace) ShowProgress(ctx context.Context) (stop func()) {
	const interval = 50 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	meter := progress.Start(ctx, "compiling packages", 0)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for meter.Update(w.compiled.Load()) == nil {
			select {
			case <-time.After(interval):
			case <-ctx.Done():
			}
		}
	})
	return func() {
		cancel()
		watcher.Wait()
	}
}
