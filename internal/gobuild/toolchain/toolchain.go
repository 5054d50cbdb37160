// Package toolchain compiles users' code with the Go on their machine, against
// the library's source that this binary carries.
package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

// Module is the path of crab's module.
const Module = "github.com/crab/crab"

// GoVariable names the environment variable that says where the go command is.
const GoVariable = "CRAB_GO"

const oldestGo = "go1.26"

// FindGo returns the path of the go command.
func FindGo() (string, error) {
	home, _ := os.UserHomeDir()
	for _, candidate := range []string{
		os.Getenv(GoVariable), "go", filepath.Join(os.Getenv("GOROOT"), "bin", "go"), filepath.Join(home, "sdk", "go", "bin", "go"),
	} {
		if path, err := exec.LookPath(candidate); err == nil && filepath.IsAbs(path) {
			return path, nil
		}
	}
	return "", fmt.Errorf("the go command was not found: install Go %s or later from https://go.dev/dl and put it on PATH, or set %s to its path",
		strings.TrimPrefix(oldestGo, "go"), GoVariable)
}

// Env is what "go env" says.
type Env struct {
	GOVERSION, GOROOT, GOTOOLDIR, CC string
}

// Workspace is a module in a temporary folder that can import crab.
type Workspace struct {
	Dir string
	Env Env
	// Key differs between any two versions of crab's source or of Go.
	Key string

	// Compiled counts the packages that have been compiled so far.
	Compiled atomic.Int64

	goPath string
	cgo    bool
}

// NewWorkspace makes a workspace in dir, which must exist.
func NewWorkspace(ctx context.Context, dir string, cgo bool) (*Workspace, error) {
	goPath, err := FindGo()
	if err != nil {
		return nil, err
	}
	w := &Workspace{Dir: dir, goPath: goPath, cgo: cgo}
	if err := os.Mkdir(w.scratch(), 0o700); err != nil {
		return nil, err
	}
	library, err := unpackLibrary()
	if err != nil {
		return nil, fmt.Errorf("unpacking crab's source: %w", err)
	}
	if err := w.writeModule(library); err != nil {
		return nil, err
	}
	// Inside the module, an older go switches to a toolchain that is new enough, if it may.
	out, err := w.Go(ctx, "env", "-json", "GOVERSION", "GOROOT", "GOTOOLDIR", "CC")
	if err == nil {
		err = json.Unmarshal(out, &w.Env)
	}
	if release, _, _ := strings.Cut(w.Env.GOVERSION, " "); err == nil && version.IsValid(release) && version.Compare(release, oldestGo) < 0 {
		err = errors.New("it is " + release)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be used; crab needs %s or later, from https://go.dev/dl: %w", goPath, oldestGo, err)
	}
	w.Key = filepath.Base(library) + "-" + Digest([]byte(fmt.Sprint(w.Env)))
	return w, nil
}

// scratch is the tools' temporary folder, so that one which is killed leaves nothing elsewhere.
func (w *Workspace) scratch() string { return filepath.Join(w.Dir, "_scratch") }

// writeModule gives the workspace the library's requirements, so that it builds
// from the same versions and needs no network once those are cached.
func (w *Workspace) writeModule(library string) error {
	mod, err := os.ReadFile(filepath.Join(library, "go.mod"))
	if err != nil {
		return err
	}
	sum, err := os.ReadFile(filepath.Join(library, "go.sum"))
	if err != nil {
		return err
	}
	mod = bytes.Replace(mod, []byte("module "+Module), []byte("module workspace"), 1)
	mod = fmt.Appendf(mod, "\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", Module, library)
	return errors.Join(os.WriteFile(filepath.Join(w.Dir, "go.mod"), mod, 0o600), os.WriteFile(filepath.Join(w.Dir, "go.sum"), sum, 0o600))
}

// Go runs the go command in the workspace. Its error is what the command printed.
func (w *Workspace) Go(ctx context.Context, args ...string) ([]byte, error) {
	return w.Run(ctx, w.goPath, args...)
}

// Run is Go for any program.
func (w *Workspace) Run(ctx context.Context, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = w.Dir, time.Second
	// The user's own flags could make two builds differ that must be alike. With
	// -trimpath the build cache serves every workspace. The linker drops debug
	// information, so the compiler need not make it.
	cmd.Env = append(os.Environ(), "GOFLAGS=-mod=mod -trimpath -buildvcs=false -gcflags=all=-dwarf=false", "GOWORK=off", "GO111MODULE=on",
		"GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "CGO_ENABLED="+map[bool]string{true: "1", false: "0"}[w.cgo],
		"GOROOT=", "GOTMPDIR="+w.scratch(), "TMPDIR="+w.scratch(), "PWD="+w.Dir)
	if program != w.goPath { // the compiler and the linker end too soon for collecting garbage to pay
		cmd.Env = append(cmd.Env, "GOGC=off", "GOMEMLIMIT=1GiB")
	}
	OwnGroup(cmd)
	cmd.Cancel = func() error { return KillGroup(cmd.Process) }
	var stdout bytes.Buffer
	stderr := complaints{compiled: &w.Compiled}
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, errors.New(cmp.Or(strings.TrimSpace(stderr.text+stderr.line), strings.TrimSpace(stdout.String()), err.Error()))
	}
	return stdout.Bytes(), nil
}

// complaints keeps a command's standard error, less the names of packages that -v prints.
type complaints struct {
	compiled   *atomic.Int64
	text, line string
}

func (c *complaints) Write(p []byte) (int, error) {
	lines := strings.Split(c.line+string(p), "\n")
	c.line = lines[len(lines)-1]
	for _, line := range lines[:len(lines)-1] {
		if !strings.ContainsAny(line, " :\t") {
			c.compiled.Add(1)
		} else if !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "go: downloading ") {
			c.text += line + "\n"
		}
	}
	return len(p), nil
}

// Build compiles a main package, unless the cache has a program of this name
// from the same library and Go. It returns the program's path.
func (w *Workspace) Build(ctx context.Context, name, pkg string, flags ...string) (string, error) {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	dir, err := cached(strings.TrimSuffix(name, ".exe")+"-"+w.Key, func(dir string) error {
		_, err := w.Go(ctx, append(append([]string{"build", "-v", "-ldflags=-s -w", "-o", filepath.Join(dir, name)}, flags...), pkg)...)
		return err
	})
	return filepath.Join(dir, name), err
}
