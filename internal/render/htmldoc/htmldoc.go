// Package htmldoc writes a document as HTML, through the files of package templates.
package htmldoc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/input/textfile"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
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
		"show":   new(writing).show, // each writing puts its own here
		"svg":    svg,
		"style":  func(name string) template.CSS { return template.CSS(t.files[name]) },
		"script": func(name string) template.JS { return template.JS(t.files[name]) },
	})
	names, _ := fs.Glob(templates.Files, "*") // the pattern is valid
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

// read takes in those of the named files that exist, and counts them.
func (t *Theme) read(files fs.FS, names []string) (found int, err error) {
	for _, name := range names {
		file, err := files.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return 0, err
		}
		t.files[name], err = textfile.Read(context.Background(), file)
		file.Close()
		if err == nil && filepath.Ext(name) == ".html" {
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
func (t *Theme) Page(ctx context.Context, w io.Writer, d *doc.Document) error {
	page := *d
	page.Sections = slices.Clone(d.Sections)
	for i := range page.Sections {
		page.Sections[i].Blocks = withLoaders(ctx, page.Sections[i].Blocks)
	}
	return t.write(ctx, w, "report.html", &page)
}

// withLoaders is a copy of the blocks in which each explorer loads under ctx.
func withLoaders(ctx context.Context, blocks []doc.Block) []doc.Block {
	blocks = slices.Clone(blocks)
	for i, block := range blocks {
		if explorer, ok := block.(doc.Explorer); ok {
			explorer.Load = func() (doc.ExplorerData, error) { return explorer.Fill(ctx) }
			blocks[i] = explorer
		}
	}
	return blocks
}

// Fragment writes the document for a place inside another page, with no script.
func (t *Theme) Fragment(ctx context.Context, w io.Writer, d *doc.Document) error {
	return t.write(ctx, w, "fragment.html", d.Static())
}

// writing is one use of a theme.
type writing struct {
	templates *template.Template
	meter     *progress.Meter
}

func (t *Theme) write(ctx context.Context, w io.Writer, name string, d *doc.Document) error {
	templates, err := t.templates.Clone()
	if err != nil {
		return err
	}
	use := &writing{templates, progress.Start(ctx, "writing the page", 0)}
	err = templates.Funcs(template.FuncMap{"show": use.show}).ExecuteTemplate(w, name, d)
	// Which template was being run when a limit was reached is of no interest.
	if err != nil {
		return cmp.Or(use.meter.Err(), limit.Cause(err))
	}
	return nil
}

func (w *writing) show(block doc.Block) (template.HTML, error) {
	out := &blockText{meter: w.meter}
	if err := w.templates.ExecuteTemplate(out, block.Kind(), block); err != nil {
		return "", err
	}
	// The template that asked for the text copies it once more.
	if err := w.meter.Reserve(2 * int64(len(out.text))); err != nil {
		return "", err
	}
	return template.HTML(out.text), nil
}

// blockText collects a block within the limits.
type blockText struct {
	text  []byte
	meter *progress.Meter
}

func (b *blockText) Write(p []byte) (_ int, err error) {
	if b.text, err = progress.Grow(b.meter, b.text, len(p)); err != nil {
		return 0, err
	}
	b.text = append(b.text, p...)
	return len(p), b.meter.Update(int64(len(b.text)))
}

func svg(d *drawing.Drawing) template.HTML {
	if d == nil {
		return ""
	}
	return template.HTML(d.SVG())
}
