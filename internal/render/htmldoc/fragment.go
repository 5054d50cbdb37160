package htmldoc

import (
	"cmp"
	"context"
	"html/template"
	"io"
	"strings"

	"github.com/crab/crab/internal/render/doc"
)

// Fragment writes the document for a place inside another page. It is the outputs of [Theme.Cell] as one, and so
// lacks its pictures in a sanitized export.
func (t *Theme) Fragment(ctx context.Context, w io.Writer, d *doc.Document) error {
	outputs, err := t.Cell(ctx, d)
	if err != nil {
		return err
	}
	for _, output := range outputs {
		if _, err := io.WriteString(w, output.HTML); err != nil {
			return err
		}
	}
	return nil
}

// Output is one output of a notebook's cell. It has either HTML or SVG.
type Output struct{ HTML, SVG string }

// Cell is the document as a notebook holds it. The first output is HTML, and is all that the notebook shows.
// The others are seen only in a sanitized export.
func (t *Theme) Cell(ctx context.Context, d *doc.Document) ([]Output, error) {
	use, err := t.begin(ctx)
	if err != nil {
		return nil, err
	}
	cell := &cellWriting{use, ctx, t}
	use.templates.Funcs(template.FuncMap{"show": cell.show, "svg": image})
	fragment, err := use.text("fragment.html", d)
	if err == nil {
		fragment, err = use.text("cell.html", fragment)
	}
	if err != nil {
		return nil, use.cause(err)
	}
	outputs, err := exported(ctx, d)
	if err != nil {
		return nil, err
	}
	outputs[0].HTML = notExported(string(fragment)) + outputs[0].HTML
	return outputs, nil
}

// cellWriting shows blocks as a notebook needs them.
type cellWriting struct {
	*writing
	ctx   context.Context
	theme *Theme
}

// frame is the data of the template of that name.
type frame struct {
	Title  string
	Srcdoc template.HTMLAttr
	Still  template.HTML
}

var frameTitles = map[string]string{
	"explorer": "Explorer of the game", "puzzles": "Puzzles", "trace": "What each solver visits",
}

// inSingleQuotes escapes less than html/template, which would make a page of scripts a fifth longer.
var inSingleQuotes = strings.NewReplacer("&", "&amp;", "'", "&#39;")

func (c *cellWriting) show(block doc.Block) (template.HTML, error) {
	if figure, ok := block.(doc.Figure); ok {
		figure.Narrow = nil // only a page's style sheet shows it
		block = figure
	}
	live, ok := block.(doc.Live)
	if !ok {
		text, err := c.writing.show(block)
		return withStillStyles(text), err
	}
	var page, still strings.Builder
	if err := c.theme.LivePage(c.ctx, &page, "", live); err != nil {
		return "", err
	}
	for _, block := range standIn(live) {
		text, err := c.show(block)
		if err != nil {
			return "", err
		}
		still.WriteString(string(text))
	}
	return c.text("frame", frame{
		Title:  cmp.Or(frameTitles[live.Kind()], live.Kind()),
		Srcdoc: template.HTMLAttr("srcdoc='" + inSingleQuotes.Replace(page.String()) + "'"),
		Still:  template.HTML(still.String()),
	})
}

// standIn is what is shown where a live block cannot run. It is never empty.
func standIn(live doc.Live) []doc.Block {
	blocks := live.Still()
	if explorer, ok := live.(doc.Explorer); ok {
		blocks = explorer.StandIn
	}
	if len(blocks) == 0 {
		const notice = "The explorer needs a trusted notebook, or a page that runs scripts."
		return []doc.Block{doc.Paragraph{Text: notice, Note: true}}
	}
	return blocks
}
