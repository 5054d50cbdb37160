package htmldoc_test

import (
	"context"
	"encoding/base64"
	"encoding/xml"
	"html"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/htmldoc"
	"github.com/crab/crab/internal/testutil/oracle"
)

// awkward is text that could end an attribute, a comment or an address.
const awkward = `a'b"c&amp;<i>--> --!> 5%20 #é`

var (
	srcdoc   = regexp.MustCompile(` srcdoc='([^']*)'></iframe>\s*<div class="crab-still">`)
	imageSrc = regexp.MustCompile(`<img [^>]*src="data:image/svg\+xml,([^"#&]*)">`)
	comment  = regexp.MustCompile(`(?s)<!--.*?--!?>`)
	tagName  = regexp.MustCompile(`</?([a-z0-9]+)`)
)

func explorer(standIn ...doc.Block) doc.Explorer {
	fill := func(context.Context, doc.ExplorerUse) (doc.ExplorerData, error) {
		return doc.ExplorerData{Packed: "PackedIslands", Extent: awkward}, nil
	}
	return doc.Explorer{Fill: fill, StandIn: standIn}
}

func boards() doc.Boards {
	return doc.Boards{{Title: awkward, Picture: new(games.Grid("x.", ".o")), Label: "P1", Result: games.BlackWins}}
}

func figure() doc.Figure {
	text := drawing.Text{Text: awkward, Size: 9, Color: drawing.Ink}
	return doc.Figure{Drawing: &drawing.Drawing{Width: 90, Height: 20, Alt: awkward, Shapes: []drawing.Shape{text}}}
}

func cell(t *testing.T, blocks ...doc.Block) []htmldoc.Output {
	return oracle.Must(htmldoc.Default().Cell(t.Context(), document(blocks...)))
}

func TestALiveBlockIsItsPageInAFrameAndThenItsStillForm(t *testing.T) {
	for want, live := range map[string]doc.Live{
		"<p>stands in</p>":         explorer(doc.Paragraph{Text: "stands in"}),
		"needs a trusted notebook": explorer(),
		"<img ":                    doc.Puzzles{Boards: boards()},
	} {
		var page strings.Builder
		if err := htmldoc.Default().LivePage(t.Context(), &page, "", live); err != nil {
			t.Fatal(err)
		}
		text := cell(t, live)[0].HTML
		at := srcdoc.FindStringSubmatchIndex(text)
		if at == nil || html.UnescapeString(text[at[2]:at[3]]) != page.String() {
			t.Fatalf("the %s's page is not in a frame", live.Kind())
		}
		if size := at[3] - at[2]; size > page.Len()*103/100 {
			t.Errorf("a page of %d bytes takes %d", page.Len(), size)
		}
		if !strings.Contains(text[at[1]:], want) {
			t.Errorf("%q is not in the still form %s", want, text[at[1]:])
		}
	}
}

func TestAPictureIsAnImageOfTheSameSVG(t *testing.T) {
	text := cell(t, figure())[0].HTML
	found := imageSrc.FindAllStringSubmatch(text, -1)
	if len(found) != 1 || strings.Contains(text, "<svg") {
		t.Fatalf("want one img and no svg in %s", text)
	}
	var svg struct {
		Alt  string `xml:"aria-label,attr"`
		Text string `xml:"text"`
	}
	err := xml.Unmarshal([]byte(oracle.Must(url.PathUnescape(found[0][1]))), &svg)
	if err != nil || svg.Alt != awkward || svg.Text != awkward {
		t.Errorf("got %q, %v", svg, err)
	}
}

func TestABadgeHasItsColoursWithNoStyleSheet(t *testing.T) {
	want := regexp.MustCompile(`<span data-still style="[^"]*background:#14508c;color:#fefefe"[^>]*>P1<`)
	if text := cell(t, boards())[0].HTML; !want.MatchString(text) {
		t.Errorf("no such badge in %s", text)
	}
}

func TestASanitizedExportHasTheTextAndThePictures(t *testing.T) {
	table := doc.Table{
		Columns: []doc.Column{{Title: "Move"}, {Title: "Board", Pictures: true}},
		Rows:    [][]doc.Cell{{{Text: "a move"}, {Picture: new(games.Grid("●"))}}},
	}
	verdict := doc.Verdict{Headline: awkward, Board: &boards()[0]}
	outputs := cell(t, explorer(verdict, table), boards(), doc.Facts{{Name: "fact", Value: awkward}}, figure())
	if len(outputs) != 2 {
		t.Fatalf("got %d outputs", len(outputs))
	}
	const remnant = `<span class="lm-Widget lm-mod-hidden"><style></style></span>`
	text, ok := strings.CutPrefix(comment.ReplaceAllString(outputs[0].HTML, ""), remnant)
	if !ok {
		t.Fatalf("outside comments there is %.200s", text)
	}
	for _, tag := range tagName.FindAllStringSubmatch(text, -1) {
		if !slices.Contains([]string{"div", "b", "pre", "code"}, tag[1]) {
			t.Errorf("nbconvert would show the tag %s", tag[1])
		}
	}
	if strings.Count(text, html.EscapeString(awkward)) != 2 || !strings.Contains(text, "a move") {
		t.Errorf("text is missing from %s", text)
	}
	svg := outputs[1].SVG
	if xml.Unmarshal([]byte(svg), new(struct{})) != nil || strings.Count(svg, "<circle") != 3 ||
		!strings.Contains(svg, ">a move<") || !strings.Contains(svg, html.EscapeString(awkward)) {
		t.Errorf("a picture is missing from %s", svg)
	}
	if start := base64.StdEncoding.EncodeToString([]byte(svg[:24])); !strings.Contains(outputs[0].HTML, start+`"]`) {
		t.Errorf("no rule hides an image that begins with %s", start)
	}
}

func TestALongDocumentIsExportedSectionBySection(t *testing.T) {
	words := doc.Section{Title: "Words", Blocks: []doc.Block{doc.Paragraph{Text: "text"}}}
	line := doc.Section{Title: "Line", Blocks: []doc.Block{boards()}}
	d := &doc.Document{Sections: []doc.Section{words, line, line, words}}
	var isPicture []bool
	for _, output := range oracle.Must(htmldoc.Default().Cell(t.Context(), d)) {
		isPicture = append(isPicture, output.SVG != "")
	}
	if !slices.Equal(isPicture, []bool{false, true, false, true, false}) {
		t.Errorf("which outputs are pictures: %v", isPicture)
	}
}

func TestFiguresAreExportedInTheirPlacesUnlessTheyAreMany(t *testing.T) {
	headed := []doc.Block{doc.Heading{Text: "Rule"}, figure()}
	if outputs := cell(t, slices.Repeat(headed, 3)...); len(outputs) != 6 {
		t.Errorf("3 figures under headings make %d outputs", len(outputs))
	}
	outputs, figures := cell(t, slices.Repeat(headed, 100)...), 0
	for _, output := range outputs {
		figures += strings.Count(output.SVG, "<text")
	}
	if len(outputs) > 30 || figures != 100 {
		t.Errorf("100 figures make %d outputs, which hold %d", len(outputs), figures)
	}
}

func TestTheReleasesTemplatesStillMakeACell(t *testing.T) {
	old := string(oracle.Must(os.ReadFile("format1/fragment.html")))
	for _, dir := range []string{"format1", folderWith(t, "fragment.html", old)} {
		var out strings.Builder
		d := document(explorer(doc.Paragraph{Text: "stands in"}), figure())
		if err := oracle.Must(htmldoc.Load(dir)).Fragment(t.Context(), &out, d); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{`class="untrusted"`, "<iframe ", "PackedIslands", "<p>stands in</p>", "<img "} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("with %s there is no %s", dir, want)
			}
		}
	}
}
