package textdoc

import (
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/textgrid"
	"github.com/crab/crab/internal/render/doc"
)

// card is the lines of a board with its title and caption, which wrap at width.
func card(b doc.Board, width int) []string {
	var lines []string
	if b.Title != "" {
		lines = wrap(words.Visible(b.Title), width)
	}
	if b.Picture != nil {
		lines = append(lines, strings.Split(textgrid.Picture(*b.Picture), "\n")...)
	} else {
		lines = append(lines, words.Visible(b.Position))
	}
	caption := b.Caption
	if b.Label != "" {
		caption = b.Label + ": " + caption
	}
	if caption != "" {
		lines = append(lines, wrap(words.Visible(caption), width)...)
	}
	return lines
}

// sideBySide sets boards in as many columns as fit on a line.
func sideBySide(boards doc.Boards) string {
	const gap = 3
	captionWidth := 17
	if len(boards) == 1 {
		captionWidth = lineWidth
	}
	cards := make([][]string, len(boards))
	width := gap
	for i, b := range boards {
		cards[i] = card(b, captionWidth)
		for _, line := range cards[i] {
			width = max(width, textgrid.Width(line)+gap)
		}
	}
	var out strings.Builder
	for row := range slices.Chunk(cards, max((lineWidth+gap)/width, 1)) {
		height := len(slices.MaxFunc(row, func(a, b []string) int { return len(a) - len(b) }))
		for y := range height {
			line := ""
			for _, lines := range row {
				text := ""
				if y < len(lines) {
					text = lines[y]
				}
				line += pad(text, width)
			}
			out.WriteString(strings.TrimRight(line, " ") + "\n")
		}
		out.WriteByte('\n')
	}
	return out.String()
}
