package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// toolchainModule is the module in which Go's releases are published.
const toolchainModule = "golang.org/toolchain"

// Try runs something that changes the workspace's modules, and undoes that if it
// fails. Otherwise one module that cannot be loaded would fail every later build.
func (w *Workspace) Try(ctx context.Context, change func() error) error {
	if err := w.changing.Acquire(ctx, 1); err != nil {
		return context.Cause(ctx)
	}
	defer w.changing.Release(1)
	mod, modErr := w.readFile("go.mod")
	sum, sumErr := w.readFile("go.sum")
	if err := errors.Join(modErr, sumErr); err != nil {
		return err
	}
	unvendored := maps.Clone(w.unvendored)
	err := change()
	if err == nil {
		return nil
	}
	w.unvendored = unvendored
	return errors.Join(err, w.WriteFile("go.mod", mod), w.WriteFile("go.sum", sum))
}

// Get chooses the versions of modules. The arguments are those of "go get".
func (w *Workspace) Get(ctx context.Context, args ...string) error {
	var paths []string
	for _, arg := range args {
		path, _, _ := strings.Cut(arg, "@")
		if path == "go" || path == "toolchain" || within(path, toolchainModule) {
			return fmt.Errorf("cannot get %s: %s; this is %s", arg, ownGoOnly, w.Env.GOVERSION)
		}
		paths = append(paths, path)
	}
	return w.Try(ctx, func() error {
		err := w.editModule(func(mod *modfile.File) error { return w.unvendor(mod, paths...) })
		if err != nil {
			return err
		}
		// Unless crab is named, Go looks for an older one when it is asked for a module older than crab needs.
		_, err = w.Go(ctx, slices.Concat([]string{"get"}, args, []string{Module + "@v0.0.0"})...)
		return err
	})
}

// UseLocal lets the workspace import a package as the user's own modules around dir have it: from their folders,
// their go.work or their vendor folder, or at the versions that they require.
func (w *Workspace) UseLocal(dir, importPath string) error {
	if IsOurs(importPath) {
		return nil
	}
	if within(importPath, toolchainModule) {
		return errors.New(ownGoOnly)
	}
	p, err := projectFor(dir, importPath)
	if p == nil {
		return err
	}
	if err := w.addChecksums(p.checksums()); err != nil {
		return err
	}
	return w.editModule(func(mod *modfile.File) error {
		// Go heeds only the main module's replacements. Here the later of two stands.
		var errs []error
		for _, r := range p.replacements() {
			errs = append(errs, w.replace(mod, r.Old, r.New))
		}
		return errors.Join(append(errs, w.useVendor(mod, p, importPath), w.useModules(mod, p))...)
	})
}

func (w *Workspace) useModules(mod *modfile.File, p *project) error {
	for _, file := range p.modules {
		path := file.Module.Mod.Path
		if err := w.replace(mod, module.Version{Path: path}, module.Version{Path: folderOf(file)}); err != nil {
			return err
		}
		if w.isOlderThan(goLine(file)) { // it is refused when it is imported, and the others can still be
			continue
		}
		_, major, _ := module.SplitPathVersion(path)
		if err := mod.AddRequire(path, cmp.Or(module.PathMajorPrefix(major), "v0")+".0.0"); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) useVendor(mod *modfile.File, p *project, importPath string) error {
	modules := p.vendored(w.modFlag)
	if len(modules) == 0 {
		return nil
	}
	var errs []error
	if owner := lacking(modules, importPath); owner != nil {
		errs = append(errs, w.unvendor(mod, owner.Path))
	}
	for _, v := range modules {
		old := module.Version{Path: v.Path}
		switch {
		case IsOurs(v.Path) || w.unvendored[v.Path]:
		case w.required[v.Path] != "": // the folder may lack packages that crab needs
			errs = append(errs, w.replace(mod, old, module.Version{Path: v.Path, Version: w.required[v.Path]}))
		default:
			errs = append(errs, w.overlayModule(v), w.replace(mod, old, module.Version{Path: v.dir}))
			errs = append(errs, mod.AddRequire(v.Path, v.Version.Version))
		}
	}
	return errors.Join(append(errs, w.writeOverlay())...)
}

// unvendor has modules fetched from now on, though a vendor folder has them.
func (w *Workspace) unvendor(mod *modfile.File, paths ...string) error {
	for _, path := range paths {
		w.unvendored[path] = true
	}
	for _, r := range mod.Replace {
		if w.unvendored[r.Old.Path] && w.overlay[filepath.Join(r.New.Path, "go.mod")] != "" {
			if err := mod.DropReplace(r.Old.Path, r.Old.Version); err != nil {
				return err
			}
		}
	}
	return nil
}

// replace leaves crab as it is, and a module that is held at crab's version.
func (w *Workspace) replace(mod *modfile.File, old, with module.Version) error {
	holds := func(r *modfile.Replace) bool {
		return r.Old == module.Version{Path: old.Path} && r.New.Path == old.Path && w.required[old.Path] != ""
	}
	if IsOurs(old.Path) || slices.ContainsFunc(mod.Replace, holds) {
		return nil
	}
	return mod.AddReplace(old.Path, old.Version, with.Path, with.Version)
}

func (w *Workspace) editModule(edit func(*modfile.File) error) error {
	data, err := w.readFile("go.mod")
	if err != nil {
		return err
	}
	mod, err := modfile.Parse("go.mod", data, nil)
	if err != nil {
		return err
	}
	if err := edit(mod); err != nil {
		return err
	}
	mod.Cleanup()
	return w.WriteFile("go.mod", modfile.Format(mod.Syntax))
}

// addChecksums spares Go the checksum database, which knows no private module and needs the network.
func (w *Workspace) addChecksums(text string) error {
	data, err := w.readFile("go.sum")
	if err != nil {
		return err
	}
	var lines []string
	for line := range strings.Lines(string(data) + "\n" + text) {
		if words := strings.Fields(line); len(words) == 3 {
			lines = append(lines, strings.Join(words, " ")+"\n")
		}
	}
	slices.Sort(lines)
	return w.WriteFile("go.sum", []byte(strings.Join(slices.Compact(lines), "")))
}

func (w *Workspace) readFile(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(w.Dir, name))
}
