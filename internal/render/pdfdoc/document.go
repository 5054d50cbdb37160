package pdfdoc

import (
	"context"
	"io"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

// MinContents is how many headings make a table of contents worth its room.
const MinContents = 3

// Write writes a whole document. Its contents come after the untitled sections that open it.
func Write(ctx context.Context, out io.Writer, d *doc.Document, set *fonts.Set) (warnings []string, err error) {
	w := New(ctx, set)
	w.Title = d.Title
	if d.Title != "" {
		w.Heading(0, d.Title)
	}
	sections := d.Static().Sections
	titled := 0
	for _, section := range sections {
		if section.Title != "" {
			titled++
		}
	}
	w.subtitle(d.Subtitle)
	for _, section := range sections {
		if section.Title != "" {
			if titled >= MinContents {
				w.Contents(titled)
			}
			titled = 0 // the contents come only once
			w.Heading(1, section.Title)
		}
		w.blocks(section.Blocks, func(text string) { w.Heading(2, text) })
	}
	w.footer(d.Footer)
	return w.Finish(out)
}

// footer lets its last line hang into the margin, rather than begin a page.
func (w *Writer) footer(text string) {
	if text == "" {
		return
	}
	if len(w.pages) > 0 {
		w.paper = w.pages[len(w.pages)-1].paper
	}
	strips := w.text(noteSize, 0, muted(text))
	strips[len(strips)-1].height = -heightOf(w.held)
	w.add(strips...)
}

// Fragment adds a document as a part of another, whose outline it stays out of.
func (w *Writer) Fragment(d *doc.Document) {
	heading := func(text string) {
		if text != "" {
			w.lead(10, Span{Text: text, Bold: true})
			w.Gap(3)
		}
	}
	heading(d.Title)
	w.subtitle(d.Subtitle)
	for _, section := range d.Static().Sections {
		heading(section.Title)
		w.blocks(section.Blocks, heading)
	}
	w.add(w.note(d.Footer)...)
}

func (w *Writer) subtitle(text string) {
	if text != "" {
		w.lead(bodySize, muted(text))
		w.Gap(blockGap)
	}
}

func (w *Writer) blocks(blocks []doc.Block, heading func(string)) {
	for i, block := range blocks {
		switch b := block.(type) {
		case doc.Heading:
			heading(b.Text)
			continue
		case doc.Paragraph:
			w.paragraph(b, i+1 < len(blocks) && isIntroduced(blocks[i+1]))
		case doc.Verdict:
			w.verdict(b)
		case doc.Facts:
			w.facts(b)
		case doc.Table:
			w.Table(b)
		case doc.Boards:
			w.boards(b)
		case doc.Figure:
			w.figure(b)
		}
		w.Gap(blockGap)
	}
}

// isIntroduced holds for a block that stays on one page with the paragraph before it.
func isIntroduced(block doc.Block) bool {
	switch block.(type) {
	case doc.Paragraph, doc.Heading:
		return false
	}
	return true
}

func (w *Writer) paragraph(p doc.Paragraph, introduces bool) {
	span := Span{Text: p.Text}
	size := bodySize
	if p.Alert {
		span.Bold, span.Color = true, Alarm
	} else if p.Note {
		span.Color, size = drawing.Muted, noteSize
	}
	strips := w.text(size, 0, span)
	if introduces {
		strips = kept(strips)
	}
	w.add(strips...)
}

// Alarm is the colour of text that warns.
const Alarm drawing.Color = 0xa4161a

func (w *Writer) facts(facts doc.Facts) {
	const size = 9
	indent := 0.0
	for _, fact := range facts {
		indent = min(max(indent, w.fonts.Width(fonts.Regular, fact.Name, size)+14), portrait.textWidth()/2)
	}
	for _, fact := range facts {
		names := w.text(size, 0, muted(fact.Name))
		if w.fonts.Width(fonts.Regular, fact.Name, size) < indent-6 {
			names[0].height = 0 // the value goes beside it
		}
		w.add(append(kept(names), w.text(size, indent, Span{Text: fact.Value})...)...)
		w.Gap(2)
	}
}
