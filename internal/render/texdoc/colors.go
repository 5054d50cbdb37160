package texdoc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crab/crab/internal/render/drawing"
)

// colorNames are for the colours that an author is likely to change. The others go by their numbers.
var colorNames = map[drawing.Color]string{
	drawing.Ink: "Ink", drawing.Muted: "Muted", drawing.Rule: "Rule", drawing.Paper: "Paper",
	drawing.WhiteWins: "WhiteWins", drawing.BlackWins: "BlackWins", drawing.Drawn: "Drawn",
	drawing.Dark: "Dark", drawing.Light: "Light", drawing.Highlight: "Highlight",
	drawing.LightSquare: "LightSquare", drawing.DarkSquare: "DarkSquare",
}

func hex(c drawing.Color) string { return fmt.Sprintf("%06X", uint32(c)) }

// color names a colour, and sees that it is defined.
func (w *writer) color(c drawing.Color) string {
	w.colors[c] = true
	return "crab" + cmp.Or(colorNames[c], hex(c))
}

func (w *writer) colorDefinitions() string {
	var out strings.Builder
	for _, c := range slices.Sorted(maps.Keys(w.colors)) {
		fmt.Fprintf(&out, "\\definecolor{%s}{HTML}{%s}%%\n", w.color(c), hex(c))
	}
	return out.String()
}
