package evaluator

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/gobuild/toolchain"
	"github.com/crab/crab/kernel/internal/cells"
)

const (
	launcherPath = toolchain.Module + "/kernel/internal/launcher"
	workerPath   = toolchain.Module + "/kernel/internal/worker"

	maxCompilerThreads = 4
)

// builder compiles cells. It calls the compiler and the linker itself: the go
// command would spend as long again on looking at what has not changed.
// It holds all that earlier cells have declared and compiled, so %reset replaces it.
type builder struct {
	*packages
	session *cells.Session
	stop    context.CancelFunc
	// folder holds the workspace and all that is compiled.
	folder string
	// launcher is the program that loads worker, a plugin.
	launcher, worker string
	// units maps the path of each compiled cell to its archive.
	units map[string]string
}

func newBuilder(notebookDir func() string) *builder {
	p := newPackages(notebookDir)
	return &builder{packages: p, session: cells.NewSession(p), units: map[string]string{}}
}

// start prepares the builder in the background.
func (b *builder) start(ctx context.Context) {
	ctx, b.stop = context.WithCancel(ctx)
	go func() {
		defer close(b.ready)
		if b.err = b.open(ctx); b.err == nil {
			b.err = b.buildWorker(ctx)
		}
	}()
}

func (b *builder) close() error {
	b.stop()
	<-b.ready
	return os.RemoveAll(b.folder)
}

// open makes the workspace, and checks that this machine can compile plugins.
func (b *builder) open(ctx context.Context) (err error) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		return fmt.Errorf("the kernel needs Go's plugins, which %s lacks; use Linux or macOS, or WSL on Windows",
			runtime.GOOS)
	}
	extendPath()
	if b.folder, err = os.MkdirTemp("", "crab-kernel-"); err != nil {
		return err
	}
	if b.workspace, err = toolchain.NewWorkspace(ctx, b.folder, true); err != nil {
		return err
	}
	// The type checker in this binary reads what that compiler writes.
	theirs, ours := release(b.workspace.Env.GOVERSION), release(runtime.Version())
	if theirs != "" && ours != "" && version.Compare(theirs, ours) > 0 {
		return fmt.Errorf("this crab was built with %s, but Go is now %s; "+
			`install crab again, and run "crab kernel install"`, ours, theirs)
	}
	_, err = b.cCompiler()
	return err
}

// release is "go1.26" for "go1.26.2 X:experiment", and empty for a development version.
func release(goVersion string) string {
	number, _, _ := strings.Cut(goVersion, " ")
	return version.Lang(number)
}

func (b *builder) cCompiler() (string, error) {
	name := strings.Fields(b.workspace.Env.CC + " cc")[0]
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("the kernel needs a C compiler, and %s was not found: install gcc or clang "+
			"(apt install build-essential, or xcode-select --install), or set CC to one", name)
	}
	return path, nil
}

// buildWorker compiles the worker, unless it is cached, and the packages that need no import.
func (b *builder) buildWorker(ctx context.Context) (err error) {
	if b.launcher, err = b.workspace.Build(ctx, "launcher", launcherPath); err == nil {
		unlock := lockFile(ctx, b.launcher) // kernels that start together would each compile it all
		b.worker, err = b.workspace.Build(ctx, "worker.so", workerPath, "-buildmode=plugin")
		unlock()
	}
	if err != nil {
		return fmt.Errorf("building the process that runs cells: %w", err)
	}
	// A module that a cell imports must not raise the version of one that the worker has linked.
	info, err := buildinfo.ReadFile(b.worker)
	if err != nil {
		return err
	}
	pins := []string{"mod", "edit"}
	for _, module := range info.Deps {
		if module.Path != toolchain.Module {
			pins = append(pins, "-replace="+module.Path+"="+module.Path+"@"+module.Version)
		}
	}
	if _, err := b.workspace.Go(ctx, pins...); err != nil {
		return err
	}
	return b.listKnown(ctx)
}

// compile builds a unit as a plugin, and returns the file.
func (b *builder) compile(ctx context.Context, unit *cells.Unit) (string, error) {
	config, err := b.importConfig(ctx, unit.Imports)
	if err != nil {
		return "", err
	}
	stem := filepath.Join(b.folder, strings.ReplaceAll(unit.Path, "/", "-"))
	b.units[unit.Path] = stem + ".a"
	for path, archive := range b.units {
		config += "packagefile " + path + "=" + archive + "\n"
	}
	// A plugin must be a main package, and no later cell could import one.
	const rootFormat = "package main\nimport (cell %q; rt %q)\nfunc Run(run *rt.Run) { cell.Run(run) }\n"
	root := fmt.Sprintf(rootFormat, unit.Path, cells.RuntimePath)
	for suffix, text := range map[string]string{".cfg": config, ".txt": unit.Source, ".root.txt": root} {
		defer os.Remove(stem + suffix)
		if err := os.WriteFile(stem+suffix, []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	defer os.Remove(stem + ".root.a")
	tool := func(name string, args ...string) error {
		args = append([]string{"-importcfg", stem + ".cfg"}, args...)
		_, err := b.workspace.Run(ctx, filepath.Join(b.workspace.Env.GOTOOLDIR, name), args...)
		return err
	}
	compile := func(path, stem string) error {
		threads := strconv.Itoa(min(runtime.GOMAXPROCS(0), maxCompilerThreads))
		return tool("compile", "-p", path, "-o", stem+".a", "-trimpath", b.folder,
			"-dynlink", "-complete", "-pack", "-dwarf=false", "-c", threads, stem+".txt")
	}
	if err = compile(unit.Path, stem); err == nil {
		err = compile(unit.Path+"/plugin", stem+".root")
	}
	if err == nil {
		err = tool("link", "-buildmode=plugin", "-pluginpath", unit.Path+"/plugin", "-s", "-w",
			"-extld", b.workspace.Env.CC, "-extldflags", linkerFlags(), "-o", stem+".so", stem+".root.a")
	}
	return stem + ".so", err
}

// linkerFlags chooses gold where it is installed: it takes a quarter off the linking of a cell.
func linkerFlags() string {
	if _, err := exec.LookPath("ld.gold"); err == nil && runtime.GOOS == "linux" {
		return "-fuse-ld=gold"
	}
	return ""
}
