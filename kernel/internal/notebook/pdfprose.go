package notebook

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/pdfdoc"
)

// passage is some Markdown that is being printed.
type passage struct {
	*printer
	source []byte
	// outlined is set for a text cell, whose headings are those of the contents.
	outlined bool
	depth    int
	// marker and spans are those of the paragraph so far.
	marker string
	spans  []pdfdoc.Span
}

func (p *printer) markdown(source string, attachments map[string]fields, outlined bool) {
	p.prose.attachments = attachments
	s := &passage{printer: p, source: []byte(source), outlined: outlined}
	s.blocks(p.prose.parse(s.source))
}

func (s *passage) blocks(parent ast.Node) {
	for node := range children(parent) {
		s.block(node)
	}
}

func (s *passage) block(node ast.Node) {
	switch node := node.(type) {
	case *ast.Heading:
		s.heading(node)
	case *ast.List:
		s.depth++
		for i, item := range slices.Collect(children(node)) {
			s.marker = "•"
			if node.IsOrdered() {
				s.marker = fmt.Sprintf("%d.", node.Start+i)
			}
			s.blocks(item)
		}
		s.depth--
		s.Gap(cellGap / 2)
	case *ast.Blockquote:
		s.depth++
		s.blocks(node)
		s.depth--
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		s.Listing("", drawing.Shade, codeLines(string(node.Lines().Value(s.source))))
		s.Gap(cellGap)
	case *ast.HTMLBlock:
		s.markup(string(node.Lines().Value(s.source)), pdfdoc.Span{})
		s.flush()
		s.Gap(cellGap)
	case *gfm.Table:
		s.table(node)
	default:
		s.inline(node, pdfdoc.Span{})
		s.flush()
		if node.Kind() != ast.KindTextBlock {
			s.Gap(cellGap)
		}
	}
}

func (s *passage) heading(node *ast.Heading) {
	text, level := wordsOf(node, s.source), node.Level-1
	if !s.outlined || node.Parent().Kind() != ast.KindDocument {
		level = max(level, 2)
	}
	if level == 1 {
		if s.unlisted >= pdfdoc.MinContents {
			s.Contents(s.unlisted)
		}
		s.unlisted = 0
	}
	s.prose.title = cmp.Or(s.prose.title, text)
	s.Heading(level, text)
}

func (s *passage) table(node *gfm.Table) {
	var table doc.Table
	for row := range children(node) {
		var cells []doc.Cell
		for cell := range children(row) {
			code := cell.ChildCount() == 1 && cell.FirstChild().Kind() == ast.KindCodeSpan
			cells = append(cells, doc.Cell{Text: wordsOf(cell, s.source), Code: code})
		}
		table.Rows = append(table.Rows, cells)
	}
	for i, cell := range table.Rows[0] {
		column := doc.Column{Title: cell.Text, Numeric: node.Alignments[i] == gfm.AlignRight}
		table.Columns = append(table.Columns, column)
	}
	table.Rows = table.Rows[1:]
	s.Table(table)
	s.Gap(cellGap)
}

func (s *passage) add(text string, style pdfdoc.Span) {
	style.Text = strings.NewReplacer("\r", "", "\n", " ", "\t", " ").Replace(text)
	s.spans = append(s.spans, style)
}

func (s *passage) flush() {
	if len(s.spans) > 0 {
		s.Prose(s.depth, s.marker, s.spans...)
		s.marker, s.spans = "", nil
	}
}

func linked(style pdfdoc.Span, address string) pdfdoc.Span {
	if onTheWeb(address) {
		style.Link, style.Color = address, drawing.BlackWins
	}
	return style
}

func (s *passage) inline(node ast.Node, style pdfdoc.Span) {
	switch node := node.(type) {
	case *ast.Text:
		if style.Code {
			s.add(string(node.Value(s.source)), style)
		} else {
			s.add(wordsOf(node, s.source), style)
		}
		if node.HardLineBreak() {
			s.flush()
		} else if node.SoftLineBreak() {
			s.add(" ", style)
		}
	case *ast.CodeSpan:
		style.Code = true
	case *ast.Emphasis:
		style.Bold = style.Bold || node.Level > 1
		style.Italic = style.Italic || node.Level == 1
	case *gfm.Strikethrough:
		s.add("~~", style)
		defer s.add("~~", style)
	case *ast.Link:
		style = linked(style, string(node.Destination))
	case *ast.AutoLink:
		s.add(string(node.Label(s.source)), linked(style, string(node.URL(s.source))))
	case *gfm.TaskCheckBox:
		box := "☐ "
		if node.IsChecked {
			box = "☑ "
		}
		s.add(box, style)
	case *ast.RawHTML:
		s.markup(string(node.Segments.Value(s.source)), style)
	case *ast.Image:
		s.picture(string(node.Destination), wordsOf(node, s.source))
		return
	}
	for child := range children(node) {
		s.inline(child, style)
	}
}

// markup prints the pictures of some HTML, and the words that the HTML page would show.
func (s *passage) markup(written string, style pdfdoc.Span) {
	for _, part := range tagOrComment.FindAllString(written, -1) {
		if tag := imageTag.FindStringSubmatch(part); tag != nil {
			s.picture(html.UnescapeString(tag[1]), "")
		} else if endOfLine.MatchString(part) {
			s.flush()
		} else if text := textIn(s.prose.sanitize(part)); strings.TrimSpace(text) != "" || len(s.spans) > 0 {
			s.add(text, style)
		}
	}
}

func (s *passage) picture(address, alt string) {
	const maxName = 80
	name := drawing.Shorten(cmp.Or(alt, address), maxName)
	if onTheWeb(address) {
		s.add(name, linked(pdfdoc.Span{}, address))
		return
	}
	s.flush()
	_, content, _ := strings.Cut(s.prose.embed(address), ";base64,")
	if s.Image(decoded(content), 0) != nil {
		s.add("[missing picture: "+name+"]", pdfdoc.Span{Color: drawing.Muted})
		s.Warn(fmt.Sprintf("%s: the PDF lacks the picture %q, which must be a PNG, JPEG or GIF file", s.place, name))
	}
}
