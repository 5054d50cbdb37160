package texdoc

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

// boards sets cards as the words of a paragraph, so that a line takes as many as fit.
func (w *writer) boards(boards doc.Boards) {
	const side, leastWidth, loneWidth = 66, 74.0, 160.0
	// TeX holds a whole paragraph in memory. This many cards fill lines of 2, 3, 4 or 6.
	const toParagraph = 12
	for some := range slices.Chunk(boards, toParagraph) {
		width := leastWidth
		if len(boards) == 1 {
			width = loneWidth
		}
		drawings := make([]*drawing.Drawing, len(some))
		for i, b := range some {
			if drawings[i] = b.Drawing(side); drawings[i] != nil {
				width = max(width, min(drawings[i].Width, widestPicture))
			}
		}
		w.printf("\\begin{crabboards}\n")
		for i, b := range some {
			w.card(b, drawings[i], number(width)+"pt")
		}
		w.printf("\\end{crabboards}\n\n")
		w.memory.release()
	}
}

// card is a position, with its title above and its label and caption below. Its drawing may be nil.
func (w *writer) card(b doc.Board, d *drawing.Drawing, width string) {
	const longestName = 400
	w.printf("\\begin{crabcard}{%s}\n", width)
	if b.Title != "" {
		w.printf("%s\\strut\\par\n", fold(w.text(b.Title, bold)))
	} else {
		w.printf("\\strut\\par\n") // cards line up by their first lines
	}
	if d != nil {
		w.printf("%s\\par\n", w.fittedPicture(d))
	} else {
		w.printf("%s\\par\n", fold(w.text(drawing.Shorten(b.Position, longestName), code)))
	}
	if b.Label != "" {
		w.printf("%s\\par\n", w.badge(b.Label, b.Result))
	}
	if b.Caption != "" {
		w.printf("\\crabcaption{%s}\n", fold(w.text(b.Caption, plain)))
	}
	w.printf("\\end{crabcard}\n")
}

// badge sets text on the colour of a result. A badge cannot wrap, so long text goes without one.
func (w *writer) badge(text string, result games.Result) string {
	if text == "" || w.ems(shown(text), bold) > longWord {
		return w.text(text, bold)
	}
	fill, ink := drawing.Outcome(result)
	return `\crabbadge{` + w.color(fill) + "}{" + w.color(ink) + "}{" + w.line(text, plain) + "}"
}
