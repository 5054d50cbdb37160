package pdfdoc

import (
	"slices"

	"github.com/crab/crab/internal/render/drawing"
)

// footerOverhang is the room between the text of a page and its number.
const footerOverhang = 18.5

// pager is one greedy pass, which puts each piece on the current page if it fits there, and else begins the next.
type pager struct {
	plan
	pages []*page
	// floats wait for the current page to fill.
	floats []piece
}

func (p *pager) current() *page { return p.pages[len(p.pages)-1] }

func (p *pager) add(next piece) {
	if next.barrier {
		p.clearFloats()
	}
	if len(p.pages) == 0 || next.opens && len(p.current().strips) > 0 {
		p.begin(next.paper)
	}
	if next.lanes != nil {
		p.addLanes(next)
		return
	}
	if p.tryToPut(next) {
		return
	}
	if next.floats && p.current().fullness() < fullEnough {
		p.floats = append(p.floats, next)
		return
	}
	next.strips = slices.Concat(next.header, next.strips)
	for !p.tryToPut(next) {
		p.turn(next.paper)
	}
}

// sheetFor is the paper that the current page must have to take a piece, if it can.
// Upright text may go on a wider page, and an upright page may be turned.
func (p *pager) sheetFor(next piece) (sheet paper, ok bool) {
	here := p.current()
	switch {
	case here.plate && !next.hangs:
		return paper{}, false
	case len(here.strips) == 0:
		return next.paper, true
	case next.paper == here.paper, next.paper == portrait:
		return here.paper, true
	}
	return next.paper, here.paper == portrait && next.paper.height == landscape.height
}

// room is the height that is left on the current page, were it of this paper.
func (p *pager) room(sheet paper) float64 {
	here := p.current()
	if p.isShort() {
		return (1-p.spared)*sheet.textHeight() - here.used
	}
	return sheet.textHeight() + p.overhang - here.used
}

func (p *pager) isShort() bool { return p.spared > 0 && p.current().serial == p.short }

// mayShrink is how much height the current page may save to take a piece.
func (p *pager) mayShrink(next piece) float64 {
	here := p.current()
	give := here.give + giveOf(next.strips)
	switch {
	case p.isShort():
		return 0
	case here.fullness() < fullEnough, next.hangs:
		return give
	}
	return p.squeeze * give
}

// tryToPut puts a piece on the current page if it fits. An empty page takes any.
func (p *pager) tryToPut(next piece) bool {
	here := p.current()
	sheet, ok := p.sheetFor(next)
	if !ok {
		return false
	}
	lacking := heightOf(next.strips) - p.room(sheet)
	overhang := here.overhang
	if next.hangs && !p.isShort() {
		if sheet != portrait && sheet.height != landscape.height { // a page that is cut to size can grow
			grown := min(sheet.height+max(lacking, 0), longestSide)
			lacking -= grown - sheet.height
			sheet.height = grown
		}
		overhang = footerOverhang
		lacking -= footerOverhang - p.overhang
	}
	if len(here.strips) > 0 && lacking > p.mayShrink(next)+tolerance {
		return false
	}
	here.paper, here.overhang = sheet, overhang
	here.put(next.strips...)
	return true
}

// addLanes fills page after page with rows.
func (p *pager) addLanes(next piece) {
	lead, rest := next.strips, *next.lanes
	rest.trim *= p.squeeze
	for len(rest.rows) > 0 {
		here := p.current()
		sheet, ok := p.sheetFor(next)
		room := p.room(sheet) - heightOf(lead)
		if len(here.strips) > 0 && (!ok || room < rest.leastHeight()) {
			p.turn(next.paper)
			continue
		}
		here.paper = sheet
		here.put(lead...)
		here.put(rest.take(room))
		lead = nil
		if len(rest.rows) > 0 {
			p.turn(next.paper)
		}
	}
}

func (p *pager) begin(sheet paper) {
	p.pages = append(p.pages, &page{paper: sheet, serial: len(p.pages), overhang: p.overhang})
}

// turn ends the current page. The floats come next, or else an empty page.
func (p *pager) turn(sheet paper) {
	if len(p.floats) == 0 {
		p.begin(sheet)
		return
	}
	p.putFloats()
	if !p.current().plate {
		p.current().put(divider(p.current().textWidth()))
	}
}

// putFloats begins a page with the floats.
func (p *pager) putFloats() {
	p.begin(p.floats[0].paper)
	for _, float := range p.floats {
		for !p.tryToPut(float) {
			p.begin(float.paper)
		}
		p.current().plate = p.current().fullness() >= fullEnough
	}
	p.floats = nil
}

// clearFloats places the floats before the current page has filled. If they
// have pages to themselves, those go before it, so that it can go on filling.
func (p *pager) clearFloats() {
	if len(p.floats) == 0 {
		return
	}
	at := len(p.pages) - 1
	unfinished := p.current()
	p.putFloats()
	if at > 0 && unfinished.fullness() < fullEnough && p.current().plate {
		p.pages = append(slices.Delete(p.pages, at, at+1), unfinished)
	}
}

// divider parts a float from the text that goes on under it.
func divider(width float64) strip {
	const height = 2 * blockGap
	return strip{height: height, paint: func(c *canvas, top float64) {
		c.rule(margin, top+height/2, width, drawing.Muted)
	}}
}
