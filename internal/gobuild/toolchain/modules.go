package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
)

// subfolders lists what may be folders in a folder, less the hidden ones.
func subfolders(dir string) (list []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			list = append(list, filepath.Join(dir, entry.Name()))
		}
	}
	return list
}

// localModules lists the modules around a folder: its own, those in the folders
// above it, and those up to two folders below.
func localModules(dir string) (files []*modfile.File) {
	dirs := []string{dir}
	for above := dir; filepath.Dir(above) != above; above = filepath.Dir(above) {
		dirs = append(dirs, filepath.Dir(above))
	}
	for _, child := range subfolders(dir) {
		dirs = append(dirs, child)
		dirs = append(dirs, subfolders(child)...)
	}
	for _, dir := range dirs {
		name := filepath.Join(dir, "go.mod")
		if data, err := os.ReadFile(name); err == nil {
			if file, err := modfile.Parse(name, data, nil); err == nil && file.Module != nil {
				files = append(files, file)
			}
		}
	}
	return files
}

func within(importPath, module string) bool {
	return importPath == module || strings.HasPrefix(importPath, module+"/")
}

// moduleFor finds the module around dir that has the package or requires it, under the longest path; or nil.
func moduleFor(dir, importPath string) (chosen *modfile.File) {
	longest := 0
	for _, file := range localModules(dir) {
		paths := []string{file.Module.Mod.Path}
		for _, required := range file.Require {
			paths = append(paths, required.Mod.Path)
		}
		for _, path := range paths {
			if within(importPath, path) && len(path) > longest && file.Module.Mod.Path != Module {
				chosen, longest = file, len(path)
			}
		}
	}
	return chosen
}

// majorSuffix matches the end of a module's path from version 2 on.
var majorSuffix = regexp.MustCompile(`(?:^|/)(v\d+)$`)

// UseLocal lets the workspace import a package as the user's own modules around
// dir have it: from their folders, or at the versions that they require.
func (w *Workspace) UseLocal(ctx context.Context, dir, importPath string) error {
	if within(importPath, Module) {
		return nil
	}
	chosen := moduleFor(dir, importPath)
	if chosen == nil {
		return nil
	}
	root, path := filepath.Dir(chosen.Syntax.Name), chosen.Module.Mod.Path
	version := "v0.0.0"
	if major := majorSuffix.FindStringSubmatch(path); major != nil {
		version = major[1] + ".0.0"
	}
	args := []string{"mod", "edit", "-require=" + path + "@" + version, "-replace=" + path + "=" + root}
	for _, r := range chosen.Replace { // Go heeds only the main module's
		target := r.New.String()
		if r.New.Version == "" && !filepath.IsAbs(target) {
			target = filepath.Join(root, target)
		}
		if r.Old.Path != Module {
			args = append(args, "-replace="+r.Old.String()+"="+target)
		}
	}
	_, err := w.Go(ctx, args...)
	return err
}
