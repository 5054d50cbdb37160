package notebook

import (
	"bytes"
	"cmp"
	"html"
	"html/template"
	"iter"
	"mime"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// prose turns the Markdown of one notebook into HTML that fetches and runs nothing.
type prose struct {
	markdown goldmark.Markdown
	dir      string
	// title is the first heading that was rendered.
	title       string
	attachments map[string]fields
}

func newProse(dir string) *prose {
	const priority = 50 // ahead of goldmark's own
	p := &prose{dir: dir}
	p.markdown = goldmark.New(
		goldmark.WithExtensions(extension.GFM),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(formulaParser{}, priority))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(p, priority))))
	return p
}

func (p *prose) parse(source []byte) ast.Node {
	return p.markdown.Parser().Parse(text.NewReader(source))
}

func onTheWeb(address string) bool {
	return strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")
}

func (p *prose) render(markdown string, attachments map[string]fields) template.HTML {
	p.attachments = attachments
	source := []byte(markdown)
	tree := p.parse(source)
	for block := range children(tree) {
		if block.Kind() == ast.KindHeading {
			heading := wordsOf(block, source)
			p.title = cmp.Or(p.title, heading)
			block.SetAttributeString("id", strings.ReplaceAll(heading, " ", "-")) // as Jupyter links to it
		}
	}
	var out strings.Builder
	_ = p.markdown.Renderer().Render(&out, source, tree) // neither the writer nor a renderer fails
	return template.HTML(out.String())
}

func children(parent ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
			if !yield(child) {
				return
			}
		}
	}
}

// wordsOf is the text in a node, without its formatting.
func wordsOf(node ast.Node, source []byte) (words string) {
	if leaf, ok := node.(*ast.Text); ok {
		return html.UnescapeString(string(util.UnescapePunctuations(leaf.Value(source))))
	}
	for child := range children(node) {
		words += wordsOf(child, source)
	}
	return words
}

// RegisterFuncs takes over pictures and HTML from goldmark.
func (p *prose) RegisterFuncs(funcs renderer.NodeRendererFuncRegisterer) {
	render := func(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
		if entering {
			_, err = w.WriteString(p.markup(node, source))
		}
		return ast.WalkSkipChildren, err
	}
	for _, kind := range []ast.NodeKind{ast.KindImage, ast.KindRawHTML, ast.KindHTMLBlock} {
		funcs.Register(kind, render)
	}
}

func (p *prose) markup(node ast.Node, source []byte) string {
	switch node := node.(type) {
	case *ast.Image:
		return p.picture(string(node.Destination), wordsOf(node, source))
	case *ast.RawHTML:
		return p.sanitize(string(node.Segments.Value(source)))
	case *ast.HTMLBlock:
		written := string(node.Lines().Value(source))
		if node.HasClosure() {
			written += string(node.ClosureLine.Value(source))
		}
		return p.sanitize(written)
	}
	return ""
}

var (
	tagOrComment = regexp.MustCompile(`(?s)<!--.*?-->|<[^<>]*>|[^<]+|<`)
	plainTag     = regexp.MustCompile(`(?is)^(</?(?:[bipsu]|br|hr|em|strong|su[bp]|kbd|code|pre|small|mark|span|` +
		`center|details|summary|h[1-6]|[ou]l|li|table|thead|tbody|t[rdh]|blockquote))(?:\s.*)?/?>$`)
	divTag   = regexp.MustCompile(`(?is)^</?(?:div|font)(?:\s.*)?>$`)
	imageTag = regexp.MustCompile(`(?is)^<img\s(?:.*\s)?src=["']([^"']*)`)
)

// sanitize keeps the pictures and the formatting tags of some HTML, without their
// attributes. Any other tag, such as a script or the <T> of a sentence, stays text.
func (p *prose) sanitize(written string) string {
	return tagOrComment.ReplaceAllStringFunc(written, func(part string) string {
		if tag := plainTag.FindStringSubmatch(part); tag != nil {
			return tag[1] + ">"
		}
		if tag := imageTag.FindStringSubmatch(part); tag != nil {
			return p.picture(html.UnescapeString(tag[1]), "")
		}
		if divTag.MatchString(part) || strings.HasPrefix(part, "<!--") {
			return ""
		}
		return html.EscapeString(html.UnescapeString(part))
	})
}

// picture embeds an attachment or a file. One on the web becomes a link.
func (p *prose) picture(address, alt string) string {
	name := html.EscapeString(cmp.Or(alt, address))
	if data := p.embed(address); data != "" {
		return `<img src="` + html.EscapeString(data) + `" alt="` + html.EscapeString(alt) + `">`
	}
	if onTheWeb(address) {
		return `<a href="` + html.EscapeString(address) + `">` + name + `</a>`
	}
	return `<span class="note">[missing picture: ` + name + `]</span>`
}

func (p *prose) embed(address string) string {
	if strings.HasPrefix(address, "data:image/") {
		return address
	}
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = unescaped
	}
	if name, ok := strings.CutPrefix(address, "attachment:"); ok {
		_, data := pictureIn(p.attachments[name])
		return data
	}
	if mimeType := mime.TypeByExtension(filepath.Ext(address)); strings.HasPrefix(mimeType, "image/") {
		if content, err := os.ReadFile(filepath.Join(p.dir, filepath.FromSlash(address))); err == nil {
			return dataURL(mimeType, content)
		}
	}
	return ""
}

// formulaParser keeps $a*b*c$ as it is written, where Markdown would find emphasis.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte("$") }

var formula = regexp.MustCompile(`^(?:\$\$[^$]+\$\$|\$[^$\s](?:[^$]*[^$\s])?\$)`)

func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	length := len(formula.Find(bytes.TrimRight(line, "\n")))
	if length == 0 {
		return nil
	}
	block.Advance(length)
	span := ast.NewCodeSpan()
	span.AppendChild(span, ast.NewRawTextSegment(segment.WithStop(segment.Start+length)))
	return span
}
