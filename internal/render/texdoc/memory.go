package texdoc

// These are in words of TeX's main memory, and were fitted to the figures in pdflatex's logs.
const (
	// freeWords is what LaTeX and TikZ leave of TeX Live's 5,000,000, less a margin for the paper.
	freeWords    = 2_200_000
	wordsToPath  = 100
	wordsToPoint = 12
	wordsToText  = 250
	wordsToRune  = 3
)

// texMemory estimates how much pdflatex must hold at once.
type texMemory struct {
	// glyphs stay until the end.
	glyphs int
	// held is for the pictures since the last place where a page can end, and peak is its highest value.
	held, peak int
}

func (m *texMemory) hold(words int) {
	m.held += words
	m.peak = max(m.peak, m.held)
}

// release marks a place where a page can end.
func (m *texMemory) release() { m.held = 0 }

func (m *texMemory) isExceeded() bool { return m.glyphs+m.peak > freeWords }
