package doc

import (
	"context"
	"slices"
)

// Explorer lets the reader play through a solution. Only a page with scripts can show it.
type Explorer struct {
	// Fill does the work, so that the formats that have no explorer do not pay for it.
	Fill func(context.Context) (ExplorerData, error)
	// Load is Fill under the context of the writing. The writer sets it, for templates to call.
	Load func() (ExplorerData, error)
}

// ExplorerData is what an explorer's scripts work from.
type ExplorerData struct {
	// Extent says how much of the game is held.
	Extent string
	// Packed is JSON, gzipped, in the base64 of URLs.
	Packed string
}

func (Explorer) Kind() string { return "explorer" }

// Static is the document without its explorers, and without the sections that hold nothing else.
func (d *Document) Static() *Document {
	static := *d
	static.Sections = nil
	for _, s := range d.Sections {
		s.Blocks = slices.DeleteFunc(slices.Clone(s.Blocks), isExplorer)
		if len(s.Blocks) > 0 {
			static.Sections = append(static.Sections, s)
		}
	}
	return &static
}

func isExplorer(b Block) bool { return b.Kind() == Explorer{}.Kind() }
