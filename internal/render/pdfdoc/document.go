package pdfdoc

import (
	"context"
	"io"
	"strings"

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
	sections := appendicesLast(d.Static().Sections)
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
		}
		w.section(section)
	}
	w.footer(d.Footer)
	return w.Finish(out)
}

// appendicesLast moves the appendices to the end, and titles them as such.
func appendicesLast(sections []doc.Section) []doc.Section {
	var body, appendices []doc.Section
	for _, s := range sections {
		if !s.Appendix {
			body = append(body, s)
			continue
		}
		s.Title = strings.TrimSuffix("Appendix: "+s.Title, ": ")
		appendices = append(appendices, s)
	}
	return append(body, appendices...)
}

func (w *Writer) section(s doc.Section) {
	first := len(w.pieces)
	if s.Title != "" {
		w.Heading(1, s.Title)
	}
	w.blocks(s.Blocks, func(text string) { w.Heading(2, text) })
	added := w.pieces[first:]
	if len(added) == 0 {
		return
	}
	added[0].barrier = s.Appendix || s.Pinned || s.NewPage
	added[0].opens = s.NewPage
	// Only a whole section floats, so that no block is parted from its heading.
	_, isFigure := s.Blocks[0].(doc.Figure)
	added[0].floats = isFigure && len(s.Blocks) == 1 && len(added) == 1 && !added[0].barrier
}

// footer hangs into the margin, rather than begin a page.
func (w *Writer) footer(text string) {
	if text == "" {
		return
	}
	first := len(w.pieces)
	w.add(w.text(noteSize, 0, muted(text))...)
	w.pieces[first].barrier = true
	for i := range w.pieces[first:] {
		w.pieces[first+i].hangs = true
	}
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
			w.paragraph(b, i+1 < len(blocks) && doc.Introduces(b, blocks[i+1]))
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
	const few = 4 // short facts that stay together
	indent := 0.0
	for _, fact := range facts {
		indent = min(max(indent, w.fonts.Width(fonts.Regular, fact.Name, size)+14), portrait.textWidth()/2)
	}
	for i, fact := range facts {
		names := w.text(size, 0, muted(fact.Name))
		if w.fonts.Width(fonts.Regular, fact.Name, size) < indent-6 {
			names[0].height = 0 // the value goes beside it
		}
		value := w.text(size, indent, Span{Text: fact.Value})
		if len(value) == 1 {
			value[0].keep = keepsWithNext(i, len(facts), few)
		}
		w.add(append(kept(names), value...)...)
		w.Gap(2)
	}
}
