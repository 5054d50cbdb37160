package pdfdoc

// page is a sheet with the strips that have been put on it.
type page struct {
	paper
	strips []strip
	// used and give are the sums of the strips' heights and gives.
	used, give float64
	// overhang is how far the strips may reach into the lower margin.
	overhang float64
	// serial tells how many pages were begun before it.
	serial int
	// plate marks a page that a float has to itself.
	plate bool
}

func (p *page) put(strips ...strip) {
	for _, s := range strips {
		if s.paint == nil && len(p.strips) == 0 {
			continue // no page begins with a gap
		}
		p.strips = append(p.strips, s)
		p.used += s.height
		p.give += s.give
	}
}

// fullness is the share of the page's height that is used.
func (p *page) fullness() float64 { return p.used / p.textHeight() }

// settle shrinks the strips until they fit, and tells the headings their places.
func (p *page) settle(number int) {
	share := 0.0
	if excess := p.used - p.textHeight() - p.overhang; excess > 0 && p.give > 0 {
		share = min(1, excess/p.give)
	}
	top := margin
	for i := range p.strips {
		s := &p.strips[i]
		s.shrink(share)
		if s.mark != nil {
			s.mark.page, s.mark.top = number, top
		}
		top += s.height
	}
}
