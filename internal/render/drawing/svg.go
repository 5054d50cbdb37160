package drawing

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/base/words"
)

// SVG is the drawing as an element, for a page or as a file of its own.
func (d *Drawing) SVG() string {
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %s %s" `+
		`role="img" aria-label="%s" font-family="DejaVu Sans,Verdana,sans-serif" text-anchor="middle" fill="none">`,
		number(d.Width*pixels), number(d.Height*pixels), number(d.Width), number(d.Height), escape(d.Alt))
	writeShapes(&b, d.Shapes)
	b.WriteString("</svg>")
	return b.String()
}

// SVGOf is shapes as the content of an svg element.
func SVGOf(shapes []Shape) string {
	var b strings.Builder
	writeShapes(&b, shapes)
	return b.String()
}

const pixels = 4.0 / 3 // to a point

// number writes a length to one decimal. Adding 0 turns -0 into 0.
func number(x float64) string { return strconv.FormatFloat(math.Round(x*10)/10+0, 'f', -1, 64) }

func escape(text string) string { return html.EscapeString(words.Visible(text)) }

func writeShapes(b *strings.Builder, shapes []Shape) {
	for _, shape := range shapes {
		switch s := shape.(type) {
		case Rect:
			fmt.Fprintf(b, `<rect x="%s" y="%s" width="%s" height="%s"%s/>`,
				number(s.X), number(s.Y), number(s.Width), number(s.Height), s.Style.svg())
		case Circle:
			fmt.Fprintf(b, `<circle cx="%s" cy="%s" r="%s"%s/>`,
				number(s.Center.X), number(s.Center.Y), number(s.Radius), s.Style.svg())
		case Path:
			fmt.Fprintf(b, `<path d="%s"%s/>`, s.svg(), s.Style.svg())
		case Text:
			anchors := [...]string{Middle: "", Start: "start", End: "end"}
			fmt.Fprintf(b, `<text x="%s" y="%s" font-size="%s" fill="%v"%s%s>%s</text>`,
				number(s.At.X), number(s.Baseline()), number(s.Size), s.Color,
				attribute("text-anchor", anchors[s.Anchor]), when(s.Bold, ` font-weight="bold"`), escape(s.Text))
		case Group:
			fmt.Fprintf(b, `<g%s%s%s>%s`, attribute("class", s.Class), attribute("data-key", s.Key),
				when(s.Offset != Point{}, ` transform="translate(`+number(s.Offset.X)+" "+number(s.Offset.Y)+`)"`),
				when(s.Title != "", "<title>"+escape(s.Title)+"</title>"))
			writeShapes(b, s.Shapes)
			b.WriteString("</g>" + when(s.Class != "", "\n"))
		}
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func attribute(name, value string) string { return when(value != "", " "+name+`="`+escape(value)+`"`) }

func (p Path) svg() string {
	var d strings.Builder
	for i, point := range p.Points {
		switch {
		case i == 0:
			d.WriteByte('M')
		case i == 1 && p.Curved:
			d.WriteByte('C')
		default:
			d.WriteByte(' ')
		}
		d.WriteString(number(point.X) + "," + number(point.Y))
	}
	return d.String() + when(p.Style.Fill != 0, "Z")
}

func (s Style) svg() string {
	return when(s.Fill != 0, attribute("fill", s.Fill.String())) +
		when(s.Stroke != 0, attribute("stroke", s.Stroke.String())+attribute("stroke-width", number(s.Width))) +
		when(s.Dashed, ` stroke-dasharray="4 3"`)
}
