package htmldoc_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/htmldoc"
)

func document(blocks ...doc.Block) *doc.Document {
	return &doc.Document{Title: "Title", Sections: []doc.Section{{Blocks: blocks}}}
}

func folderWith(t *testing.T, name, text string) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func page(t *testing.T, theme *htmldoc.Theme, d *doc.Document) string {
	t.Helper()
	var out strings.Builder
	if err := theme.Page(t.Context(), &out, d); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAThemeChangesOnlyTheBlocksThatItDefines(t *testing.T) {
	theme, err := htmldoc.Load(folderWith(t, "blocks.html", `{{define "heading"}}<h6>{{text .Text}}</h6>{{end}}`))
	if err != nil {
		t.Fatal(err)
	}
	d := document(doc.Heading{Text: "a<b"}, doc.Paragraph{Text: "text"})
	if got := page(t, theme, d); !strings.Contains(got, "<h6>a&lt;b</h6>") || !strings.Contains(got, "<p>text</p>") {
		t.Error("the page lacks the theme's heading or the built-in paragraph")
	}
	if !strings.Contains(page(t, htmldoc.Default(), d), "<h3>a&lt;b</h3>") {
		t.Error("the built-in theme was changed")
	}
}

func TestABadThemeIsRefused(t *testing.T) {
	for dir, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"):      "does not exist",
		folderWith(t, "other.html", ""):           "it holds none of blocks.html, ",
		folderWith(t, "report.html", "\n{{end}}"): "report.html:2",
	} {
		if _, err := htmldoc.Load(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnExplorerIsFilledUnderTheContextOfThePage(t *testing.T) {
	var filledUnder context.Context
	d := document(doc.Explorer{Fill: func(ctx context.Context, _ doc.ExplorerUse) (doc.ExplorerData, error) {
		filledUnder = ctx
		return doc.ExplorerData{Packed: "PackedIslands"}, nil
	}})
	if !strings.Contains(page(t, htmldoc.Default(), d), "PackedIslands") || filledUnder != t.Context() {
		t.Error("the page lacks the explorer's data, or got it under another context")
	}
	if d.Sections[0].Blocks[0].(doc.Explorer).Load != nil {
		t.Error("writing changed the document")
	}
}

func TestALimitIsToldWithoutTheTemplatesName(t *testing.T) {
	full := limit.Errorf("the memory is full")
	fill := func(context.Context, doc.ExplorerUse) (doc.ExplorerData, error) { return doc.ExplorerData{}, full }
	d := document(doc.Explorer{Fill: fill})
	err := htmldoc.Default().Page(t.Context(), new(strings.Builder), d)
	if !errors.Is(err, limit.ErrReached) || err.Error() != full.Error() {
		t.Errorf("got %v", err)
	}
}

func TestAScriptOfTheFirstFormatGetsTheOthersOfItsFormat(t *testing.T) {
	var use doc.ExplorerUse
	d := document(doc.Explorer{Fill: func(_ context.Context, asked doc.ExplorerUse) (doc.ExplorerData, error) {
		use = asked
		return doc.ExplorerData{}, nil
	}})
	for text, want := range map[string]doc.ExplorerUse{"// mine": doc.InFormat1, "// mine, format 2": doc.InReport} {
		theme, err := htmldoc.Load(folderWith(t, "board.js", text))
		if err != nil {
			t.Fatal(err)
		}
		got := page(t, theme, d)
		if isNew := strings.Contains(got, "class Match"); use != want || isNew != (want == doc.InReport) ||
			!strings.Contains(got, text) {
			t.Errorf("with %q the use is %v, and the scripts are new: %v", text, use, isNew)
		}
	}
	mixed := folderWith(t, "board.js", "// mine")
	if err := os.WriteFile(filepath.Join(mixed, "play.js"), []byte("// format 2"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := htmldoc.Load(mixed); err == nil || !strings.Contains(err.Error(), "and board.js has not") {
		t.Errorf("a folder of two formats gives %v", err)
	}
}
