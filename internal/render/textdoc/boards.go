package textdoc

import (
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
	const gap, captionWidth = 3, 17
	cards, width := make([][]string, len(boards)), 0
	for i, b := range boards {
		if cards[i] = card(b, captionWidth); len(boards) == 1 {
			cards[i] = card(b, lineWidth)
		}
		for _, line := range cards[i] {
			width = max(width, textgrid.Width(line)+gap)
		}
	}
	var out strings.Builder
	for len(cards) > 0 {
		row := cards[:min(max((lineWidth+gap)/width, 1), len(cards))]
		cards = cards[len(row):]
		for y, more := 0, true; more; y++ {
			line := ""
			more = false
			for _, lines := range row {
				text := ""
				if y < len(lines) {
					text, more = lines[y], true
				}
				line += pad(text, width)
			}
			out.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	return out.String()
}
