package fonts

import (
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// Wrap breaks text into lines no wider than width: after a space or a slash
// where it can, and else between any two characters.
func Wrap(text string, width float64, measure func(string) float64) []string {
	const tolerance = 1e-6 // for the rounding of sums
	var lines []string
	start, lastBreak, used := 0, 0, 0.0
	for g := graphemes.FromString(text); g.Next(); {
		advance := measure(g.Value())
		if used+advance > width+tolerance && g.Start() > start && g.Value() != " " {
			end := g.Start()
			if lastBreak > start {
				end = lastBreak
			}
			lines = append(lines, strings.TrimRight(text[start:end], " "))
			start = end
			used = measure(text[end:g.Start()])
		}
		used += advance
		if g.Value() == " " || g.Value() == "/" {
			lastBreak = g.End()
		}
	}
	return append(lines, text[start:])
}
