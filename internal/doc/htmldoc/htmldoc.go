// Package htmldoc writes a document as HTML, through the files of package templates.
package htmldoc

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/crab/crab/internal/doc"
	"github.com/crab/crab/internal/drawing"
	"github.com/crab/crab/internal/textfile"
	"github.com/crab/crab/internal/words"
	"github.com/crab/crab/templates"
)

// Theme is a parsed set of templates.
type Theme struct {
	templates *template.Template
	files     map[string]string
}

// Default is the built-in theme.
var Default = sync.OnceValue(func() *Theme {
	theme, err := Load("")
	if err != nil {
		panic("the built-in templates are wrong: " + err.Error())
	}
	return theme
})

// Load reads the built-in templates, and then those files of dir that have the
// same names. So a file there need define only the blocks that it changes.
func Load(dir string) (*Theme, error) {
	t := &Theme{files: map[string]string{}}
	t.templates = template.New("").Funcs(template.FuncMap{
		"text":   words.Visible,
		"show":   t.show,
		"svg":    svg,
		"style":  func(name string) template.CSS { return template.CSS(t.files[name]) },
		"script": func(name string) template.JS { return template.JS(t.files[name]) },
	})
	entries, err := templates.Files.ReadDir(".")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if _, err := t.read(templates.Files, names); err != nil || dir == "" {
		return t, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("the folder of templates %s does not exist", dir)
	}
	found, err := t.read(os.DirFS(dir), names)
	if err == nil && found == 0 {
		err = fmt.Errorf("it holds none of %s", strings.Join(names, ", "))
	}
	if err != nil {
		return nil, fmt.Errorf("the templates in %s: %w", dir, err)
	}
	return t, nil
}

func (t *Theme) read(files fs.FS, names []string) (found int, err error) {
	for _, name := range names {
		file, err := files.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return 0, err
		}
		t.files[name], err = textfile.Read(context.Background(), file)
		if _ = file.Close(); err == nil && filepath.Ext(name) == ".html" {
			_, err = t.templates.New(name).Parse(t.files[name])
		}
		if err != nil {
			return 0, err
		}
		found++
	}
	return found, nil
}

// Page writes a whole page that needs no other file.
func (t *Theme) Page(w io.Writer, d *doc.Document) error {
	return t.templates.ExecuteTemplate(w, "report.html", d)
}

// Fragment writes the document for a place inside another page, with no script.
func (t *Theme) Fragment(w io.Writer, d *doc.Document) error {
	return t.templates.ExecuteTemplate(w, "fragment.html", d.Static())
}

func (t *Theme) show(block doc.Block) (template.HTML, error) {
	var out strings.Builder
	err := t.templates.ExecuteTemplate(&out, block.Kind(), block)
	return template.HTML(out.String()), err
}

func svg(d *drawing.Drawing) template.HTML {
	if d == nil {
		return ""
	}
	return template.HTML(d.SVG())
}
