package toolchain

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// project is what the go command would build together: a module of the user's, or those of a go.work.
type project struct {
	root    string
	modules []*modfile.File
	// work is nil for a module on its own.
	work *modfile.WorkFile
}

// projectFor finds the project around dir that has the package or requires it, under the longest path; or nil.
func projectFor(dir, importPath string) (chosen *project, err error) {
	projects, err := projectsAround(dir)
	longest := 0
	for _, p := range projects {
		for _, path := range p.paths() {
			if within(importPath, path) && len(path) > longest {
				chosen, longest = p, len(path)
			}
		}
	}
	return chosen, err
}

// paths lists the modules that the project has, requires or replaces.
func (p *project) paths() (paths []string) {
	for _, file := range p.modules {
		paths = append(paths, file.Module.Mod.Path)
		for _, required := range file.Require {
			paths = append(paths, required.Mod.Path)
		}
	}
	for _, r := range p.replacements() {
		paths = append(paths, r.Old.Path)
	}
	return paths
}

func within(importPath, module string) bool {
	return importPath == module || strings.HasPrefix(importPath, module+"/")
}

// projectsAround looks in a folder, in those above it, and up to two folders below.
func projectsAround(dir string) ([]*project, error) {
	above := []string{dir}
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		above = append(above, filepath.Dir(dir))
	}
	var below []string
	for _, child := range subfolders(above[0]) {
		below = append(below, child)
		below = append(below, subfolders(child)...)
	}
	projects, err := workProjects(above, below)
	if err != nil {
		return nil, fmt.Errorf("cannot read the go.work file: %w", err)
	}
	used := map[string]bool{}
	for _, p := range projects {
		for _, file := range p.modules {
			used[folderOf(file)] = true
		}
	}
	for _, dir := range slices.Concat(above, below) {
		if file := readModule(dir); file != nil && !used[dir] {
			projects = append(projects, &project{root: dir, modules: []*modfile.File{file}})
		}
	}
	return projects, nil
}

// workProjects reads the go.work that GOWORK names, or else the nearest above and all below.
func workProjects(above, below []string) (projects []*project, err error) {
	switch setting := os.Getenv("GOWORK"); setting {
	case "off":
		return nil, nil
	case "", "auto":
	default:
		if !filepath.IsAbs(setting) {
			return nil, fmt.Errorf("GOWORK is %s, which is not an absolute path", setting)
		}
		p, err := readWork(setting)
		return []*project{p}, err
	}
	for _, dir := range above {
		p, err := readWork(filepath.Join(dir, "go.work"))
		if err == nil {
			projects = append(projects, p)
			break
		}
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return nil, err
		}
	}
	for _, dir := range below { // a faulty one here need have nothing to do with the import
		if p, err := readWork(filepath.Join(dir, "go.work")); err == nil {
			projects = append(projects, p)
		}
	}
	return projects, nil
}

func readWork(name string) (*project, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(name, data, nil)
	if err != nil {
		return nil, err
	}
	p := &project{root: filepath.Dir(name), work: work}
	for _, use := range work.Use {
		if file := readModule(resolve(p.root, use.Path)); file != nil {
			p.modules = append(p.modules, file)
		}
	}
	return p, nil
}

// readModule is nil if the folder has no module, or has one of crab's own.
func readModule(dir string) *modfile.File {
	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	file, err := modfile.Parse(name, data, nil)
	if err != nil { // it may have a directive of a later Go, which the go command will tell
		file, err = modfile.ParseLax(name, data, nil)
	}
	if err != nil || file.Module == nil || IsOurs(file.Module.Mod.Path) {
		return nil
	}
	return file
}

// replacements have absolute folders. Each overrides those before it.
func (p *project) replacements() (list []modfile.Replace) {
	add := func(dir string, written []*modfile.Replace) {
		var general, particular []modfile.Replace
		for _, r := range written {
			resolved := *r
			if r.New.Version == "" {
				resolved.New.Path = resolve(dir, r.New.Path)
			}
			if r.Old.Version == "" {
				general = append(general, resolved)
			} else {
				particular = append(particular, resolved)
			}
		}
		list = slices.Concat(list, general, particular)
	}
	for _, file := range p.modules {
		add(folderOf(file), file.Replace)
	}
	if p.work != nil {
		add(p.root, p.work.Replace)
	}
	return list
}

// checksums is the text of all the project's files of them.
func (p *project) checksums() (text string) {
	var names []string
	for _, file := range p.modules {
		names = append(names, filepath.Join(folderOf(file), "go.sum"))
	}
	if p.work != nil {
		names = append(names, p.work.Syntax.Name+".sum")
	}
	for _, name := range names {
		data, _ := os.ReadFile(name) // there may be none
		text += string(data) + "\n"
	}
	return text
}

func folderOf(file *modfile.File) string { return filepath.Dir(file.Syntax.Name) }

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// subfolders lists what may be folders in a folder, less the hidden ones and vendor.
func subfolders(dir string) (list []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "vendor" {
			list = append(list, filepath.Join(dir, entry.Name()))
		}
	}
	return list
}
