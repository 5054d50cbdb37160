package htmldoc

import (
	"context"
	"io"
	"slices"

	"github.com/crab/crab/internal/render/doc"
)

// Page writes a whole page that needs no other file.
func (t *Theme) Page(ctx context.Context, w io.Writer, d *doc.Document) error {
	use := doc.InReport
	if t.isFormat1 {
		use = doc.InFormat1
	}
	page := *d
	page.Sections = slices.Clone(d.Sections)
	for i, section := range page.Sections {
		page.Sections[i].Blocks = slices.Clone(section.Blocks)
		for j, block := range section.Blocks {
			page.Sections[i].Blocks[j] = withLoader(ctx, block, use)
		}
	}
	return t.write(ctx, w, "report.html", &page)
}

// livePage is the data of live.html.
type livePage struct {
	// Title is empty for a page in a frame.
	Title string
	Block doc.Block
}

// LivePage writes a whole page that holds one live block: for a frame in a notebook's cell, which
// has no title, or for a server. Format 1 had no such page, so a theme of that format is set aside.
func (t *Theme) LivePage(ctx context.Context, w io.Writer, title string, block doc.Live) error {
	if t.isFormat1 {
		t = Default()
	}
	return t.write(ctx, w, "live.html", livePage{title, withLoader(ctx, block, doc.InCell)})
}

// withLoader lets an explorer load under ctx, and leaves any other block as it is.
func withLoader(ctx context.Context, block doc.Block, use doc.ExplorerUse) doc.Block {
	explorer, ok := block.(doc.Explorer)
	if !ok {
		return block
	}
	explorer.Load = func() (doc.ExplorerData, error) { return explorer.Fill(ctx, use) }
	return explorer
}
