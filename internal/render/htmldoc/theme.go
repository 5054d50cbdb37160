package htmldoc

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/input/textfile"
	"github.com/crab/crab/templates"
)

// Theme is a parsed set of templates.
type Theme struct {
	templates *template.Template
	files     map[string]string
	isFormat1 bool
}

// Default is the built-in theme.
var Default = sync.OnceValue(func() *Theme {
	theme, err := Load("")
	if err != nil {
		panic("the built-in templates are wrong: " + err.Error())
	}
	return theme
})

// format1 holds the templates of version 0.1.0. Never change them: users' files rely on them.
//
//go:embed format1
var format1 embed.FS

// formatMark is in the first line of each of today's scripts, and of the explorer's HTML and CSS.
// Those files work only with others of their format.
const formatMark = "format 2"

// Load reads the built-in templates, and then those files of dir that have the same names. So a file there need
// define only the blocks that it changes. If one is of format 1, the built-in ones of that format come between.
func Load(dir string) (*Theme, error) {
	names, _ := fs.Glob(templates.Files, "*") // the pattern is valid
	builtIn, err := readFiles(templates.Files, names)
	if err != nil {
		return nil, err
	}
	if dir == "" {
		return parse(builtIn)
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("the folder of templates %s does not exist", dir)
	}
	theme, err := loadOver(builtIn, os.DirFS(dir), names)
	if err != nil {
		return nil, fmt.Errorf("the templates in %s: %w", dir, err)
	}
	return theme, nil
}

// fileSet holds the texts of files by their names.
type fileSet = map[string]string

func loadOver(builtIn fileSet, folder fs.FS, names []string) (*Theme, error) {
	yours, err := readFiles(folder, names)
	if err != nil {
		return nil, err
	}
	if len(yours) == 0 {
		return nil, errors.New("it holds none of blocks.html, report.html, style.css or the other templates")
	}
	firstFolder, _ := fs.Sub(format1, "format1") // the name is valid
	first, err := readFiles(firstFolder, names)
	if err != nil {
		return nil, err
	}
	isFormat1 := func(name string) bool {
		_, existed := first[name]
		return existed && hasFormatMark(builtIn[name]) && !hasFormatMark(yours[name])
	}
	yourNames := slices.Sorted(maps.Keys(yours))
	old := slices.IndexFunc(yourNames, isFormat1)
	if old < 0 {
		return parse(builtIn, yours)
	}
	isCurrent := func(name string) bool { return hasFormatMark(yours[name]) }
	if current := slices.IndexFunc(yourNames, isCurrent); current >= 0 {
		return nil, fmt.Errorf("%s has %q in its first line and %s has not, so they cannot work together",
			yourNames[current], formatMark, yourNames[old])
	}
	theme, err := parse(builtIn, first, yours)
	if err == nil {
		theme.isFormat1 = true
	}
	return theme, err
}

func hasFormatMark(text string) bool {
	firstLine, _, _ := strings.Cut(text, "\n")
	return strings.Contains(firstLine, formatMark)
}

// readFiles reads those of the named files that exist.
func readFiles(folder fs.FS, names []string) (fileSet, error) {
	texts := fileSet{}
	for _, name := range names {
		file, err := folder.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		texts[name], err = textfile.Read(context.Background(), file)
		file.Close()
		if err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// parse lays each set of files over those before it.
func parse(sets ...fileSet) (*Theme, error) {
	t := &Theme{files: fileSet{}}
	t.templates = template.New("").Funcs(template.FuncMap{
		"text":   words.Visible,
		"show":   new(writing).show, // each writing puts its own here
		"svg":    svg,
		"style":  func(name string) template.CSS { return template.CSS(t.files[name]) },
		"script": func(name string) template.JS { return template.JS(t.files[name]) },
	})
	for _, files := range sets {
		maps.Copy(t.files, files)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if filepath.Ext(name) != ".html" {
				continue
			}
			if _, err := t.templates.New(name).Parse(files[name]); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}
