package texdoc

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crab/crab/internal/render/fonts"
)

// glyph is the source that draws a character as an outline.
func (w *writer) glyph(r rune) string {
	w.glyphs[r] = true
	return `\crabglyph{` + string(r) + "}"
}

// glyphDefinitions traces each character that was used.
func (w *writer) glyphDefinitions() string {
	if len(w.glyphs) == 0 {
		return ""
	}
	const em = 1000
	var out strings.Builder
	out.WriteString(glyphMacros)
	w.meter.Stage("tracing characters", int64(len(w.glyphs)))
	for i, r := range slices.Sorted(maps.Keys(w.glyphs)) {
		if !w.goesOn(i) {
			break
		}
		shape := path{wholeNumbers: true}
		w.fonts.Trace(&shape, fonts.Regular, string(r), 0, 0, em)
		width := w.fonts.Width(fonts.Regular, string(r), em)
		fmt.Fprintf(&out, "\\crabnewglyph{%c}{%.0f}{%s}%%\n", r, width, fold(shape.String()))
		w.memory.glyphs += shape.words()
	}
	return out.String()
}
