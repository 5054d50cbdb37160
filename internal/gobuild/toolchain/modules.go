package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// localModules lists the modules around a folder: those in the folders above it
// and beside it, its own, and those up to two folders below.
func localModules(dir string) (files []*modfile.File) {
	dirs := []string{dir}
	for above := dir; filepath.Dir(above) != above; {
		above = filepath.Dir(above)
		dirs = append(dirs, above)
	}
	children := func(dir string) (list []string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
				list = append(list, filepath.Join(dir, entry.Name()))
			}
		}
		return list
	}
	for _, child := range children(dir) {
		dirs = append(append(dirs, child), children(child)...)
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

// UseLocal lets the workspace import a package as the user's own modules around
// dir have it: from their folders, or at the versions that they require.
func (w *Workspace) UseLocal(ctx context.Context, dir, importPath string) error {
	if within(importPath, Module) {
		return nil
	}
	var chosen *modfile.File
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
	if chosen == nil {
		return nil
	}
	root, path := filepath.Dir(chosen.Syntax.Name), chosen.Module.Mod.Path
	version := "v0.0.0"
	if major := path[strings.LastIndexByte(path, '/')+1:]; len(major) > 1 && major[0] == 'v' && strings.Trim(major[1:], "0123456789") == "" {
		version = major + ".0.0"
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
