package htmldoc

// JupyterLab's export to HTML has nbconvert sanitize every HTML output, unless the user says no. That drops comments
// and all attributes but class and id, keeps div, span, b, code and a few more, and shows any other tag as text:
// img, p and the tbody of a table too. Only an output that is itself a picture stays one.
// So a document is there a second time, as plain text and pictures, which nothing else shows.

import (
	"context"
	"html"
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/textdoc"
)

var withoutCommentEnds = strings.NewReplacer("-->", "--&gt;", "--!>", "--!&gt;")

// notExported puts HTML between two style sheets, which are empty to a browser and the ends of a comment to
// nbconvert. The classes are those by which the exported page hides what is left of the two.
func notExported(markup string) string {
	const before, after = `<span class="lm-Widget lm-mod-hidden"><style>`, `</style></span>`
	return before + "<!--" + after + withoutCommentEnds.Replace(markup) + before + "-->" + after
}

// onlyExported hides HTML by attributes that nbconvert drops. JupyterLab drops one that has no value.
func onlyExported(markup string) string {
	if markup == "" {
		return ""
	}
	return `<div hidden="hidden" style="display:none" class="tex2jax_ignore mathjax_ignore">` + markup + "</div>"
}

// exportedSVG begins with the class by which cell.css knows it as an img. Set into a page, it hides itself.
func exportedSVG(d *drawing.Drawing) string {
	svg := strings.TrimSuffix(strings.TrimPrefix(OnPaper(d).SVG(), "<svg"), "</svg>")
	return `<svg class="crab-export"` + svg + `<style>.crab-export:not(:root){display:none}</style></svg>`
}

// JupyterLab folds a cell's outputs after the 50th, even those that show nothing. So pictures share an output where
// they can: boards wait for the end of a short document, and all wait once there are many outputs.
const (
	maxShortSections = 3
	manyOutputs      = 24
)

func isShort(d *doc.Document) bool {
	isFigure := func(b doc.Block) bool { return b.Kind() == doc.Figure{}.Kind() }
	hasFigure := func(s doc.Section) bool { return slices.ContainsFunc(s.Blocks, isFigure) }
	return len(d.Sections) <= maxShortSections && !slices.ContainsFunc(d.Sections, hasFigure)
}

// export collects the outputs of a document.
type export struct {
	ctx     context.Context
	outputs []Output
	// text and pictures wait for their outputs.
	text     strings.Builder
	pictures []*drawing.Drawing
	err      error
}

// exported is the document for a sanitized export. The first output is HTML, even if it is empty.
func exported(ctx context.Context, d *doc.Document) ([]Output, error) {
	e, short := &export{ctx: ctx}, isShort(d)
	e.heading(d.Title)
	e.paragraph(d.Subtitle)
	for _, section := range d.Sections {
		e.heading(section.Title)
		e.blocks(section.Blocks)
		if !short {
			e.placePictures()
		}
	}
	e.flush()
	return e.outputs, e.err
}

func (e *export) blocks(blocks []doc.Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case doc.Live:
			e.blocks(standIn(b))
		case doc.Heading:
			e.heading(b.Text)
		case doc.Paragraph:
			e.paragraph(b.Text)
		case doc.Verdict:
			e.verdict(b)
		case doc.Figure:
			e.picture(captioned(b))
			e.placePictures()
		case doc.Boards:
			if slices.ContainsFunc(b, func(board doc.Board) bool { return board.Picture != nil }) {
				e.picture(boardSheet(b))
			} else {
				e.plain(b)
			}
		case doc.Table:
			e.plain(b)
			e.picture(tableSheet(b))
		default:
			e.plain(b)
		}
	}
}

func (e *export) verdict(v doc.Verdict) {
	e.heading(v.Headline)
	if b := v.Board; b != nil {
		if b.Picture == nil {
			e.paragraph(b.Position)
		}
		e.picture(b.Drawing(verdictSide))
		e.paragraph(labelled(*b))
	}
	for _, reason := range v.Reasons {
		e.paragraph(reason)
	}
}

func (e *export) heading(text string)   { e.add("<div><b>", text, "</b></div>") }
func (e *export) paragraph(text string) { e.add("<div>", text, "</div>") }

func (e *export) add(before, text, after string) {
	if text != "" {
		e.text.WriteString(before + html.EscapeString(words.Visible(text)) + after)
	}
}

// plain adds a block as a terminal shows it.
func (e *export) plain(block doc.Block) {
	var text strings.Builder
	if e.err == nil {
		e.err = textdoc.Text(e.ctx, &text, &doc.Document{Sections: []doc.Section{{Blocks: []doc.Block{block}}}})
	}
	// The exported page sets a pre in the font of prose.
	e.text.WriteString("<pre><code>" + html.EscapeString(strings.Trim(text.String(), "\n")) + "</code></pre>")
}

func (e *export) picture(d *drawing.Drawing) {
	if d != nil {
		e.pictures = append(e.pictures, d)
	}
}

func (e *export) placePictures() {
	if len(e.pictures) > 0 && len(e.outputs) < manyOutputs {
		e.flush()
	}
}

func (e *export) flush() {
	if e.text.Len() > 0 || len(e.outputs) == 0 {
		e.outputs = append(e.outputs, Output{HTML: onlyExported(e.text.String())})
	}
	if len(e.pictures) > 0 {
		e.outputs = append(e.outputs, Output{SVG: exportedSVG(inRows(e.pictures, 0))})
	}
	e.text.Reset()
	e.pictures = nil
}
