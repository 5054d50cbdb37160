package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gobuild/toolchain"
)

// Prepare compiles what a kernel needs, so that its first cell is quick.
func Prepare(ctx context.Context) (err error) {
	b := &builder{packages: newPackages(os.TempDir, nil)}
	defer func() { err = errors.Join(err, os.RemoveAll(b.folder)) }()
	if err := b.open(ctx); err != nil {
		return err
	}
	done := make(chan error)
	go func() { done <- b.build(ctx) }()
	meter := progress.Start(ctx, "compiling packages", 0)
	for ticks := time.Tick(tickInterval); ; {
		select {
		case err := <-done:
			return err
		case <-ticks:
			_ = meter.Update(b.workspace.Compiled.Load()) // the build stops with ctx too
		}
	}
}

// Environment gives the variables with which a kernel finds Go and the C
// compiler, when an editor starts it with a bare PATH.
func Environment(ctx context.Context) (map[string]string, error) {
	b := &builder{packages: &packages{}}
	defer func() { _ = os.RemoveAll(b.folder) }()
	if err := b.open(ctx); err != nil {
		return nil, err
	}
	goPath, _ := toolchain.FindGo() // open has found both
	compiler, _ := b.cCompiler()
	env := map[string]string{
		toolchain.GoVariable: goPath,
		// The C compiler looks for its assembler and linker on the PATH.
		compilerPathVariable: strings.Join([]string{filepath.Dir(compiler), filepath.Dir(goPath), "/usr/bin", "/bin"}, string(filepath.ListSeparator)),
	}
	for _, name := range []string{"CC", "GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOTOOLCHAIN", "XDG_CACHE_HOME"} {
		if value := os.Getenv(name); value != "" && !strings.Contains(value, "@") { // a proxy's address may hold a password
			env[name] = value
		}
	}
	return env, nil
}

// compilerPathVariable holds folders to add to the PATH.
const compilerPathVariable = "CRAB_PATH"

func extendPath() {
	if extra, path := os.Getenv(compilerPathVariable), os.Getenv("PATH"); extra != "" && !strings.HasSuffix(path, extra) {
		_ = os.Setenv("PATH", strings.TrimPrefix(path+string(filepath.ListSeparator)+extra, string(filepath.ListSeparator)))
	}
}
