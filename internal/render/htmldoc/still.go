package htmldoc

// A notebook that is not trusted drops style sheets and svg, but keeps img and the attribute style.
// Where scripts run, cell.html takes back what is added here, so that style.css alone decides.

import (
	"fmt"
	"html"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/drawing"
)

// inDataAddress is shorter than base64. It can swap the quotes because those in a drawing's text are escaped.
var inDataAddress = strings.NewReplacer(
	`"`, "'", "%", "%25", "#", "%23", "&", "%26", "<", "%3C", ">", "%3E", "\n", "",
)

// image is the drawing as an img. No style sheet reaches into one, so it lies on white on any page.
func image(d *drawing.Drawing) template.HTML {
	if d == nil {
		return ""
	}
	const tag = `<img class="crab-drawing" style="background:%v;margin:0;max-width:100%%" alt="%s" src="%s">`
	address := "data:image/svg+xml," + inDataAddress.Replace(d.SVG())
	return template.HTML(fmt.Sprintf(tag, drawing.Paper, html.EscapeString(words.Visible(d.Alt)), address))
}

// stillStyles is the least of style.css that the blocks need, by tag and by class. Only a badge sets colours,
// for the rest must suit a light page and a dark one.
var stillStyles = map[string]string{
	"th":     "text-align:left",
	"td":     "text-align:left",
	"table":  "margin:.6em 0",
	"figure": "margin:.6em 0",
	"dt":     "font-weight:bold;float:left;clear:left;width:11em",
	"dd":     "float:none;width:auto;margin:0 0 .25em 12em",

	".number":   "text-align:right",
	".strong":   "font-weight:bold",
	".note":     "font-size:.88em",
	".alert":    "font-weight:bold;border-left:4px solid #c9372c;padding-left:.7em",
	".headline": "font-size:1.55em;font-weight:bold;margin:0 0 .3em",
	".verdict":  "display:flex;flex-wrap:wrap;align-items:center;margin:.6em 0",
	".boards":   "display:flex;flex-wrap:wrap",
	".board":    "display:flex;flex-direction:column;align-items:flex-start;margin:.6em 1.6em .6em 0",
	".table":    "overflow-x:auto",
	".badge":    "padding:0 .4em;border:1px solid #888;border-radius:4px;font-weight:bold;white-space:nowrap",
}

var (
	// startTag can be so simple because html/template escapes the brackets in text and in attributes.
	startTag       = regexp.MustCompile(`<[a-z][a-z0-9]*(?: [^<>]*)?>`)
	classAttribute = regexp.MustCompile(` class="([^"]*)"`)
)

// withStillStyles gives each element of a block its style as an attribute, unless it has one.
func withStillStyles(block template.HTML) template.HTML {
	return template.HTML(startTag.ReplaceAllStringFunc(string(block), func(tag string) string {
		name, _, _ := strings.Cut(tag[1:len(tag)-1], " ")
		var classes []string
		if found := classAttribute.FindStringSubmatch(tag); found != nil {
			classes = strings.Fields(found[1])
		}
		style := stillStyle(name, classes)
		if style == "" || strings.Contains(tag, ` style="`) {
			return tag
		}
		return "<" + name + ` data-still style="` + style + `"` + tag[1+len(name):]
	}))
}

func stillStyle(tag string, classes []string) string {
	style := stillStyles[tag]
	for _, class := range classes {
		if own, ok := stillStyles["."+class]; ok {
			style = own
		}
	}
	if !slices.Contains(classes, "badge") {
		return style
	}
	for _, result := range []games.Result{games.Ongoing, games.WhiteWins, games.BlackWins, games.Draw} {
		if slices.Contains(classes, result.String()) {
			fill, text := drawing.Outcome(result)
			style += fmt.Sprintf(";background:%v;color:%v", fill, text)
		}
	}
	return style
}
