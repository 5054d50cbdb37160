// Package pdfdoc writes a document as a PDF of vector shapes and selectable
// text. The same input and fonts give the same bytes.
package pdfdoc

import (
	"context"
	"fmt"
	"io"

	"codeberg.org/go-pdf/fpdf"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
)

// Layout is one greedy pass. Every block becomes strips, and a strip goes on the
// current page if it fits there with those that are held for it, or else begins
// the next. Nothing is painted until every strip has its page, so that the contents
// and the page numbers are known. Time and memory are linear in the strips.

// paper is the size of a page, in points like every length here.
type paper struct{ width, height float64 }

var (
	portrait  = paper{595.28, 841.89} // A4
	landscape = paper{841.89, 595.28}
)

const (
	margin = 54.0
	// longestSide is that of the largest page that PDF readers show.
	longestSide = 14400.0
	// tolerance keeps a rounding error from breaking a line or a page.
	tolerance = 0.01
)

func (p paper) textWidth() float64  { return p.width - 2*margin }
func (p paper) textHeight() float64 { return p.height - 2*margin }

// strip is a slice across a page, which is never broken.
type strip struct {
	height float64
	// keep holds it on the same page as the next strip.
	keep bool
	// paint is called once every strip has its page.
	paint func(c *canvas, top float64)
	mark  *mark
}

// mark is a heading, with its place.
type mark struct {
	title       string
	level, page int
	top         float64
	listed      bool // in the contents
}

type page struct {
	paper
	strips []strip
}

// Writer lays out a PDF from top to bottom.
type Writer struct {
	// Title stands at the foot of each page.
	Title string

	fonts *fonts.Set
	pages []*page
	// paper is what the next strip needs, and y is where the last one ended.
	paper paper
	y     float64
	// held waits for the strip that it is kept with.
	held []strip
	// header begins each new page while a table runs on.
	header   []strip
	marks    []*mark
	warnings []string
	bare     bool // of page numbers

	meter *progress.Meter
	// stopped is the limit that was reached. The rest is then left out, and Finish fails.
	stopped error
}

// New begins a PDF, the work on which stops when ctx ends.
func New(ctx context.Context, set *fonts.Set) *Writer {
	return &Writer{fonts: set, paper: portrait, meter: progress.Start(ctx, "laying out pages", 0)}
}

// goesOn notes the progress, and reports whether the limits allow more work.
func (w *Writer) goesOn(done int) bool {
	if w.stopped == nil {
		w.stopped = w.meter.Update(int64(done))
	}
	return w.stopped == nil
}

func heightOf(strips []strip) (height float64) {
	for _, s := range strips {
		height += s.height
	}
	return height
}

// room is the height left for the next strip, if it is to stay on this page.
func (w *Writer) room() float64 {
	if len(w.pages) == 0 || w.pages[len(w.pages)-1].paper != w.paper {
		return -1
	}
	return w.paper.height - margin - w.y - heightOf(w.held)
}

// add places strips, or holds those that are kept with the next. At most about half a page is held.
func (w *Writer) add(strips ...strip) {
	for _, s := range strips {
		if s.keep && heightOf(w.held) < landscape.textHeight()/2 {
			w.held = append(w.held, s)
			continue
		}
		if s.height > w.room()+tolerance {
			w.pages = append(w.pages, &page{paper: w.paper})
			w.y = margin
			w.put(w.header...)
		}
		w.put(append(w.held, s)...)
		w.held = nil
	}
}

func (w *Writer) put(strips ...strip) {
	last := w.pages[len(w.pages)-1]
	for _, s := range strips {
		if s.paint == nil && len(last.strips) == 0 {
			continue // no page begins with a gap
		}
		if s.mark != nil {
			s.mark.page, s.mark.top = len(w.pages), w.y
		}
		last.strips = append(last.strips, s)
		w.y += s.height
	}
}

// Gap leaves room before what comes next.
func (w *Writer) Gap(height float64) { w.held = append(w.held, strip{height: height}) }

// Warn adds to the warnings that [Writer.Finish] returns.
func (w *Writer) Warn(warning string) { w.warnings = append(w.warnings, warning) }

// Finish writes the file, and tells what could not be shown as it should be.
func (w *Writer) Finish(out io.Writer) (warnings []string, err error) {
	if w.stopped != nil {
		return nil, w.stopped
	}
	for len(w.held) > 0 && w.held[len(w.held)-1].paint == nil {
		w.held = w.held[:len(w.held)-1]
	}
	if len(w.held) > 0 || len(w.pages) == 0 {
		w.add(strip{})
	}
	c := newCanvas(w.Title, w.fonts)
	// Bookmarks come before any font, for with one fpdf encodes them itself, and fails above U+FFFF.
	lastHeight := w.pages[len(w.pages)-1].height
	for i, p := range w.pages {
		c.AddPageFormat("P", fpdf.SizeType{Wd: p.width, Ht: p.height})
		for _, m := range w.marks {
			if m.page == i+1 {
				c.Bookmark(textString(m.title), m.level, m.top+lastHeight-p.height)
			}
		}
	}
	w.meter.Stage("drawing pages", int64(len(w.pages)))
	for i, p := range w.pages {
		if !w.goesOn(i) {
			return nil, w.stopped
		}
		c.SetPage(i + 1)
		c.face = nil
		c.shift = lastHeight - p.height
		c.RawWriteStr(fmt.Sprintf("1 0 0 1 0 %.2f cm", -c.shift))
		c.strips(p.strips, margin)
		if !w.bare {
			w.foot(c, p, i+1)
		}
	}
	w.meter.Stage("compressing pages", 0)
	if err := w.meter.Await(c.Close); err != nil {
		return nil, err
	}
	return append(w.fonts.Warnings(), w.warnings...), c.Output(out)
}

func (w *Writer) foot(c *canvas, p *page, number int) {
	const size = 7.5
	y := p.height - margin/2 - 4
	c.aside(w.shorten(w.Title, size, p.textWidth()-90), margin, y, size, drawing.Start)
	c.aside(fmt.Sprintf("Page %d of %d", number, len(w.pages)), p.width-margin, y, size, drawing.End)
}
