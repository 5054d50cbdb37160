// Package textdoc writes a document as text for a terminal, or as Markdown.
package textdoc

import (
	"bufio"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"strings"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/textgrid"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/fonts"
)

const lineWidth = 100

// Text writes plain text.
func Text(ctx context.Context, w io.Writer, d *doc.Document) error {
	return (&writer{ctx: ctx, out: bufio.NewWriter(w)}).document(d)
}

// Markdown writes GitHub's kind of Markdown. Pictures are inside the file.
func Markdown(ctx context.Context, w io.Writer, d *doc.Document) error {
	return (&writer{ctx: ctx, out: bufio.NewWriter(w), markdown: true}).document(d)
}

type writer struct {
	ctx      context.Context
	out      *bufio.Writer
	markdown bool
	started  bool
	pictures []string
	err      error
}

// put writes one block, set off from the one before.
func (w *writer) put(block string) {
	block = strings.TrimRight(block, "\n")
	if block == "" || w.err != nil {
		return
	}
	if w.started {
		w.out.WriteByte('\n')
	}
	w.started = true
	w.out.WriteString(block + "\n")
}

func (w *writer) document(d *doc.Document) error {
	w.heading(1, d.Title)
	w.paragraph(d.Subtitle)
	for _, section := range d.Static().Sections {
		w.heading(2, section.Title)
		for _, block := range section.Blocks {
			w.block(block)
		}
	}
	w.paragraph(d.Footer)
	for i, svg := range w.pictures {
		encoded := base64.StdEncoding.EncodeToString([]byte(svg))
		w.put(fmt.Sprintf("[figure-%d]: data:image/svg+xml;base64,%s", i+1, encoded))
	}
	return cmp.Or(w.err, w.out.Flush())
}

func (w *writer) block(block doc.Block) {
	switch b := block.(type) {
	case doc.Paragraph:
		w.paragraph(b.Text)
	case doc.Heading:
		w.heading(3, b.Text)
	case doc.Verdict:
		w.verdict(b)
	case doc.Facts:
		w.facts(b)
	case doc.Table:
		w.table(b)
	case doc.Boards:
		w.verbatim(sideBySide(b))
	case doc.Figure:
		if w.markdown {
			w.pictures = append(w.pictures, b.Drawing.SVG())
			w.put(fmt.Sprintf("![%s][figure-%d]", w.escape(b.Drawing.Alt), len(w.pictures)))
		}
		w.paragraph(b.Caption)
		w.table(b.Twin)
	}
}

func (w *writer) heading(level int, text string) {
	text = w.escape(text)
	switch {
	case text == "":
	case w.markdown:
		w.put(strings.Repeat("#", level) + " " + text)
	case level == 3:
		w.put(text + ":")
	default:
		underlines := [...]string{1: "=", 2: "-"}
		w.put(text + "\n" + strings.Repeat(underlines[level], min(textgrid.Width(text), lineWidth)))
	}
}

func (w *writer) paragraph(text string) {
	if w.markdown {
		w.put(escapeLineStart(w.escape(text)))
		return
	}
	w.put(strings.Join(wrap(w.escape(text), lineWidth), "\n"))
}

func wrap(text string, width int) []string {
	return fonts.Wrap(text, float64(width), func(s string) float64 { return float64(textgrid.Width(s)) })
}

func (w *writer) verdict(v doc.Verdict) {
	headline := w.escape(v.Headline)
	if w.markdown {
		headline = "**" + headline + "**"
	}
	w.put(headline)
	if v.Board != nil {
		w.verbatim(strings.Join(card(*v.Board, lineWidth), "\n"))
	}
	w.paragraph(strings.Join(v.Reasons, " "))
}

func (w *writer) facts(facts doc.Facts) {
	width := 0
	for _, fact := range facts {
		width = max(width, textgrid.Width(w.escape(fact.Name)))
	}
	var list strings.Builder
	for _, fact := range facts {
		name, value := w.escape(fact.Name), w.escape(fact.Value)
		if w.markdown {
			fmt.Fprintf(&list, "- **%s:** %s\n", name, value)
			continue
		}
		for _, line := range wrap(value, max(lineWidth-width-2, 40)) {
			list.WriteString(pad(name, width+2) + line + "\n")
			name = ""
		}
	}
	w.put(list.String())
}

func (w *writer) verbatim(text string) {
	if !w.markdown || text == "" {
		w.put(text)
		return
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	w.put(fence + "text\n" + strings.TrimRight(text, "\n") + "\n" + fence)
}

var markdownEscapes = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`,
	"[", `\[`, "]", `\]`, "|", `\|`, "#", `\#`, "~", `\~`, "$", `\$`,
)

func (w *writer) escape(text string) string {
	text = words.Visible(text)
	if w.markdown {
		return markdownEscapes.Replace(text)
	}
	return text
}

// escapeLineStart keeps a paragraph from being read as a list or as code.
func escapeLineStart(text string) string {
	text = strings.TrimLeft(text, " ")
	rest := strings.TrimLeft(text, "0123456789")
	number := text[:len(text)-len(rest)]
	markers := "+-="
	if number != "" {
		markers = ".)"
	}
	if strings.IndexAny(rest, markers) == 0 {
		return number + `\` + rest
	}
	return text
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-textgrid.Width(text), 0))
}
