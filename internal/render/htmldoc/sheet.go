package htmldoc

// The pictures of a document, with the words that name them, are put together for a sanitized export.

import (
	"slices"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

// Lengths are in points.
const (
	verdictSide = 105
	boardSide   = 60
	sheetWidth  = 560
	sheetGap    = 12
	textSize    = 8.5
	lineHeight  = 12
)

// OnPaper is the drawing on white with a margin, so that it shows on a page of any colour.
func OnPaper(d *drawing.Drawing) *drawing.Drawing {
	const margin = 3
	paper := &drawing.Drawing{Width: d.Width + 2*margin, Height: d.Height + 2*margin, Alt: d.Alt}
	paper.Add(drawing.Rect{Width: paper.Width, Height: paper.Height, Style: drawing.Style{Fill: drawing.Paper}})
	paper.Add(d.At(margin, margin))
	return paper
}

func captioned(f doc.Figure) *drawing.Drawing {
	if f.Drawing == nil || f.Caption == "" {
		return f.Drawing
	}
	tile := &drawing.Drawing{Width: max(f.Drawing.Width, sheetWidth)}
	addPicture(tile, f.Drawing)
	addText(tile, f.Caption, false)
	return tile
}

func boardSheet(boards doc.Boards) *drawing.Drawing {
	const leastWidth = 90
	var tiles []*drawing.Drawing
	for _, b := range boards {
		tile, picture := &drawing.Drawing{Width: leastWidth}, b.Drawing(boardSide)
		if picture != nil {
			tile.Width = max(tile.Width, picture.Width)
		}
		addText(tile, b.Title, true)
		if picture != nil {
			addPicture(tile, picture)
		} else {
			addText(tile, b.Position, false)
		}
		addText(tile, labelled(b), false)
		tiles = append(tiles, tile)
	}
	return inRows(tiles, sheetWidth)
}

// labelled is a board's caption with its label.
func labelled(b doc.Board) string {
	if b.Label == "" || b.Caption == "" {
		return b.Caption + b.Label
	}
	return b.Caption + " (" + b.Label + ")"
}

// tableSheet is the pictures of a table, each above the first text of its row. It is nil if there are none,
// or if the table is too dense to have them on paper.
func tableSheet(t doc.Table) *drawing.Drawing {
	const leastWidth = 44
	if t.Dense {
		return nil
	}
	var tiles []*drawing.Drawing
	for _, row := range t.Rows {
		name := slices.IndexFunc(row, func(c doc.Cell) bool { return c.Picture == nil && c.Text != "" })
		for _, cell := range row {
			picture := cell.Drawing()
			if picture == nil {
				continue
			}
			tile := &drawing.Drawing{Width: max(picture.Width, leastWidth)}
			addPicture(tile, picture)
			if name >= 0 {
				addText(tile, row[name].Text, false)
			}
			tiles = append(tiles, tile)
		}
	}
	return inRows(tiles, sheetWidth)
}

func addPicture(tile, picture *drawing.Drawing) {
	const gap = 2
	tile.Add(picture.At(0, tile.Height+gap))
	tile.Height += picture.Height + 2*gap
}

func addText(tile *drawing.Drawing, text string, bold bool) {
	if text == "" {
		return
	}
	measure := func(line string) float64 { return fonts.Sans(bold).Width(line, textSize) }
	for _, line := range fonts.Wrap(words.Visible(text), tile.Width, measure) {
		tile.Add(drawing.Text{
			At:   drawing.Point{Y: tile.Height + lineHeight/2},
			Text: line, Size: textSize, Color: drawing.Ink, Anchor: drawing.Start, Bold: bold,
		})
		tile.Height += lineHeight
	}
}

// inRows sets tiles side by side in rows of a width, or of one tile if that is wider. It is nil if there are none.
func inRows(tiles []*drawing.Drawing, width float64) *drawing.Drawing {
	if len(tiles) == 0 {
		return nil
	}
	sheet := &drawing.Drawing{Alt: words.Count(len(tiles), "picture", "pictures")}
	var at drawing.Point
	for _, tile := range tiles {
		if at.X > 0 && at.X+tile.Width > width {
			at = drawing.Point{Y: sheet.Height + sheetGap}
		}
		sheet.Add(tile.At(at.X, at.Y))
		sheet.Width, sheet.Height = max(sheet.Width, at.X+tile.Width), max(sheet.Height, at.Y+tile.Height)
		at.X += tile.Width + sheetGap
	}
	return sheet
}
