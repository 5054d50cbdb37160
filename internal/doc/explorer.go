package doc

import "slices"

// Explorer lets the reader play through a solution. Only a page with scripts can show it.
type Explorer struct {
	// Load does the work, so that the formats that have no explorer do not pay for it.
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

// Static is the document without the sections that hold only an explorer.
func (d *Document) Static() *Document {
	static := *d
	static.Sections = slices.DeleteFunc(slices.Clone(d.Sections), func(s Section) bool {
		return len(s.Blocks) == 1 && s.Blocks[0].Kind() == Explorer{}.Kind()
	})
	return &static
}
