package texdoc

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/testutil/oracle"
)

func documentOf(blocks ...doc.Block) *doc.Document {
	return &doc.Document{Sections: []doc.Section{{Blocks: blocks}}}
}

func written(t *testing.T, blocks ...doc.Block) (source string, warnings []string) {
	t.Helper()
	var out strings.Builder
	warnings, err := Write(t.Context(), &out, documentOf(blocks...), oracle.Must(fonts.NewSet()))
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), warnings
}

func drawn(t *testing.T, d *drawing.Drawing) (source string, warnings []string) {
	t.Helper()
	var out strings.Builder
	warnings, err := WriteDrawing(t.Context(), &out, d, oracle.Must(fonts.NewSet()))
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), warnings
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("the output lacks %q", part)
		}
	}
}

var board = &games.Picture{Cells: [][]string{{"x", "♔"}, {"o", "50%"}}}

// tableOf has a column of boards, one of numbers, and one for each text.
func tableOf(rows int, texts ...string) doc.Table {
	t := doc.Table{Columns: []doc.Column{{Title: "Board", Pictures: true}, {Title: "N", Numeric: true}}}
	var cells []doc.Cell
	for _, text := range texts {
		t.Columns = append(t.Columns, doc.Column{Title: "Text"})
		cells = append(cells, doc.Cell{Text: text})
	}
	for i := range rows {
		t.Rows = append(t.Rows, append([]doc.Cell{{Picture: board}, {Text: strconv.Itoa(i)}}, cells...))
	}
	return t
}

func TestTheKindOfTable(t *testing.T) {
	wide := slices.Repeat([]string{"unbreakable"}, 12)
	for name, c := range map[string]struct {
		table                        doc.Table
		tabulars, longtables, boards int
	}{
		"empty":         {tableOf(0), 0, 0, 0},
		"short":         {tableOf(3), 1, 0, 3},
		"tall":          {tableOf(30), 2, 0, 30},
		"long":          {tableOf(60), 0, 1, 0},
		"long and wide": {tableOf(60, wide...), 2, 0, 0},
	} {
		source, _ := written(t, c.table)
		count := func(environment string) int { return strings.Count(source, `\begin{`+environment+"}") }
		got := []int{count("tabular"), count("longtable"), count("tikzpicture")}
		if want := []int{c.tabulars, c.longtables, c.boards}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v tabulars, longtables and boards, want %v", name, got, want)
		}
		if asks := strings.Contains(source, ",longtable}"); asks != (c.longtables > 0) {
			t.Errorf("%s: it asks for the package longtable: %v", name, asks)
		}
	}
}

func TestShapesKeepTheirNames(t *testing.T) {
	pen := drawing.Style{Stroke: drawing.Ink, Width: 0.6, Dashed: true}
	source, _ := drawn(t, &drawing.Drawing{Width: 50, Height: 40, Shapes: []drawing.Shape{
		drawing.Rect{X: 1.04, Y: 2, Width: 3, Height: 4, Style: drawing.Style{Fill: 0x123456}},
		drawing.Circle{Center: drawing.Point{X: 9, Y: 8}, Radius: 2.5, Style: pen},
		drawing.Line(0, 0, 5, 5, pen),
		drawing.Text{Text: "a&b", Size: 16, Color: drawing.Ink, Anchor: drawing.End, Bold: true},
	}})
	mustHold(t, source,
		`\definecolor{crab123456}{HTML}{123456}`,
		`\path[fill=crab123456] (1,2) rectangle (4,6);`,
		`\path[draw=crabInk,line width=0.6,crab dashed] (9,8) circle (2.5pt);`,
		`(0,0) -- (5,5);`,
		`\node[text=crabInk,anchor=base east,scale=2] at (0,5.8) {\textbf{a\&b}};`)
}

func TestAGlyphIsDefinedOnce(t *testing.T) {
	source, warnings := written(t, doc.Paragraph{Text: "♔♔"}, doc.Heading{Text: "♔"})
	defined, used := strings.Count(source, `\crabnewglyph{♔}`), strings.Count(source, `\crabglyph{♔}`)
	if defined != 1 || used != 3 || warnings != nil {
		t.Errorf("it is defined %d times and used %d times, with the warnings %q", defined, used, warnings)
	}
}

func TestWarnings(t *testing.T) {
	_, warnings := written(t, doc.Paragraph{Text: "\U0003FFF0"}, tableOf(1, strings.Repeat("x", 2000)))
	mustHold(t, strings.Join(warnings, "\n"), "U+3FFF0", "cut to 1000 characters")

	line := drawing.Line(0, 0, 9, 9, drawing.Style{Stroke: drawing.Ink, Width: 1})
	huge := &drawing.Drawing{Width: 70_000, Height: 50, Shapes: slices.Repeat([]drawing.Shape{line}, 30_000)}
	source, warnings := drawn(t, huge)
	mustHold(t, strings.Join(warnings, "\n"), "largest page", "pdflatex's memory")
	mustHold(t, source, "rectangle (14000,10);")
}

func TestWritingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Write(ctx, io.Discard, documentOf(tableOf(5000)), oracle.Must(fonts.NewSet()))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
