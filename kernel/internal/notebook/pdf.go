package notebook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/crab/crab/internal/gamekit/textgrid"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/render/pdfdoc"
)

const cellGap = 6

// printer lays a notebook out as a PDF.
type printer struct {
	*pdfdoc.Writer
	prose *prose
	// place names the cell that is being printed.
	place string
	// unlisted is how many headings wait for a table of contents.
	unlisted int
}

// WritePDF writes the notebook for print, and tells what it could not show.
func WritePDF(ctx context.Context, w io.Writer, n *Notebook, set *fonts.Set) (warnings []string, err error) {
	p := &printer{Writer: pdfdoc.New(ctx, set), prose: newProse(filepath.Dir(n.Path))}
	for _, cell := range n.Cells {
		if cell.Kind != Markdown {
			continue
		}
		for block := p.prose.parse([]byte(cell.Source)).FirstChild(); block != nil; block = block.NextSibling() {
			if heading, ok := block.(*ast.Heading); ok && heading.Level == 2 {
				p.unlisted++
			}
		}
	}
	for i, cell := range n.Cells {
		if strings.TrimSpace(cell.Source) == "" {
			continue
		}
		p.place = fmt.Sprintf("cell %d", i+1)
		switch cell.Kind {
		case Markdown:
			p.markdown(cell.Source, cell.Attachments, true)
		case Code:
			p.Listing(fmt.Sprintf("[%d]", cell.Count), drawing.Shade, codeLines(cell.Source))
			p.Gap(cellGap)
		default:
			p.plain(cell.Source, 0)
		}
		for _, o := range cell.Outputs {
			p.output(o)
		}
	}
	p.Title = n.title(p.prose)
	return p.Finish(w)
}

var codeColors = map[string]drawing.Color{"go-keyword": 0x8b1a6b, "go-comment": drawing.Muted, "go-string": 0x17622e, "go-number": drawing.BlackWins}

// listing gathers text into lines, with tabs as spaces.
type listing struct {
	lines  [][]pdfdoc.Span
	column int
}

func (l *listing) add(text string, color drawing.Color, tab int) {
	for i, part := range strings.Split(text, "\n") {
		if i > 0 || l.lines == nil {
			l.lines, l.column = append(l.lines, nil), 0
		}
		var spaced strings.Builder
		for j, piece := range strings.Split(part, "\t") {
			if j > 0 {
				piece = strings.Repeat(" ", tab-l.column%tab) + piece
			}
			spaced.WriteString(piece)
			l.column += textgrid.Width(piece)
		}
		l.lines[len(l.lines)-1] = append(l.lines[len(l.lines)-1], pdfdoc.Span{Text: spaced.String(), Code: true, Color: color})
	}
}

func codeLines(code string) [][]pdfdoc.Span {
	var l listing
	tokens(code, func(text, class string) { l.add(text, codeColors[class], 4) })
	return l.lines
}

func (p *printer) plain(text string, color drawing.Color) {
	var l listing
	l.add(strings.TrimRight(asShown(text), "\n"), color, 8)
	p.Listing("", 0, l.lines)
	p.Gap(cellGap)
}

var (
	unseenMarkup = regexp.MustCompile(`(?is)<script\b.*?</script>|<style\b.*?</style>|<!--.*?-->`)
	endOfLine    = regexp.MustCompile(`(?i)<br\b[^<>]*>|</(?:p|div|tr|li|h[1-6])>`)
	endOfCell    = regexp.MustCompile(`(?i)</t[dh]>`)
	anyTag       = regexp.MustCompile(`</?[A-Za-z!][^<>]*>`)
)

// textIn is the words of some HTML.
func textIn(markup string) string {
	markup = endOfLine.ReplaceAllString(unseenMarkup.ReplaceAllString(markup, ""), "\n")
	return html.UnescapeString(anyTag.ReplaceAllString(endOfCell.ReplaceAllString(markup, "\t"), ""))
}

// output prints the best form of an output that paper can show.
func (p *printer) output(o *Output) {
	if o.Kind == Stream {
		p.plain(string(o.Text), map[string]drawing.Color{"stderr": pdfdoc.Alarm}[o.Name])
		return
	}
	content := o.Data.Content
	if d, err := pdfdoc.Unpack(bytes.NewReader(decoded(textOf(content[pdfdoc.PackedType])))); err == nil {
		p.Fragment(d)
		return
	}
	for _, mimeType := range []string{"image/png", "image/jpeg", "image/gif"} {
		var size struct{ Width float64 }
		_ = json.Unmarshal(o.Data.Metadata[mimeType], &size) // a size is only a hint
		if p.Image(decoded(textOf(content[mimeType])), size.Width) == nil {
			p.Gap(cellGap)
			return
		}
	}
	if form := content["text/markdown"]; form != nil {
		p.markdown(textOf(form), nil, false)
		return
	}
	text := textOf(content["text/plain"])
	if markup := textOf(content["text/html"]); markup != "" && strings.HasPrefix(strings.TrimSpace(text), "<") {
		text = textIn(markup)
	}
	if mimeType, _ := pictureIn(content); mimeType != "" || content["application/pdf"] != nil {
		p.Warn(fmt.Sprintf("%s: the PDF has only the text of an output of type %s; display it as a valid PNG or JPEG, or write the notebook as HTML",
			p.place, cmp.Or(mimeType, "application/pdf")))
	}
	p.plain(text, 0)
}

// decoded is empty unless the text is base64.
func decoded(text string) []byte {
	content, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil
	}
	return content
}
