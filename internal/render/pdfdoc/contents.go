package pdfdoc

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/crab/crab/internal/render/drawing"
)

// mark is a heading, with its place.
type mark struct {
	title       string
	level, page int
	top         float64
	listed      bool // in the contents
}

// inPrintedOrder sorts the outermost headings by their places, which floats may
// have changed. Each is still followed by those under it.
func inPrintedOrder(marks []*mark) []*mark {
	var branches [][]*mark
	for _, m := range marks {
		if m.level == 0 || branches == nil {
			branches = append(branches, nil)
		}
		last := len(branches) - 1
		branches[last] = append(branches[last], m)
	}
	slices.SortStableFunc(branches, func(a, b []*mark) int {
		return cmp.Or(cmp.Compare(a[0].page, b[0].page), cmp.Compare(a[0].top, b[0].top))
	})
	return slices.Concat(branches...)
}

// Contents lists the next count headings of level 1, with links and page numbers.
func (w *Writer) Contents(count int) {
	const size, height = 9, 13
	w.Gap(blockGap)
	w.lead(10.5, Span{Text: "Contents", Bold: true})
	first := len(w.marks)
	listed := sync.OnceValue(func() []*mark {
		return slices.DeleteFunc(inPrintedOrder(w.marks[first:]), func(m *mark) bool { return !m.listed })
	})
	width := portrait.textWidth()
	for i := range count {
		w.add(strip{height: height, paint: func(c *canvas, top float64) {
			m := listed()[i]
			title := line{{Text: w.shorten(m.title, size, width-40)}}
			number := line{{Text: fmt.Sprint(m.page)}}
			from, to := margin+widthOf(c.fonts, title, size), margin+width-widthOf(c.fonts, number, size)
			c.line(title, margin, top, size)
			c.rule(from+5, top+9.5, to-from-10, drawing.Rule)
			c.line(number, to, top, size)
			link := c.AddLink()
			c.SetLink(link, m.top, m.page)
			c.Link(margin, top+c.shift, width, height, link)
		}})
	}
	w.Gap(blockGap)
}
