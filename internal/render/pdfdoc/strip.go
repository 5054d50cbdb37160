package pdfdoc

// painter paints a strip whose place is known.
type painter func(c *canvas, top float64)

// strip is a slice across a page, which is never broken.
type strip struct {
	height float64
	// give is how much of the height it can do without.
	give float64
	// keep holds it on the same page as the next strip.
	keep bool
	// paint is called once every strip has its page. A gap has none.
	paint painter
	// atHeight, if it is set, gives the paint of the strip once that has shrunk.
	atHeight func(height float64) painter
	mark     *mark
}

func gap(height float64) strip { return strip{height: height, give: 0.4 * height} }

// elastic is a strip that can be painted smaller.
func elastic(height, give float64, atHeight func(height float64) painter) strip {
	return strip{height: height, give: give, paint: atHeight(height), atHeight: atHeight}
}

// shrink takes away a share of the give.
func (s *strip) shrink(share float64) {
	s.height -= share * s.give
	if s.atHeight != nil {
		s.paint = s.atHeight(s.height)
	}
}

func heightOf(strips []strip) (height float64) {
	for _, s := range strips {
		height += s.height
	}
	return height
}

func giveOf(strips []strip) (give float64) {
	for _, s := range strips {
		give += s.give
	}
	return give
}

// piece is strips that stay on one page.
type piece struct {
	paper  paper
	strips []strip
	// header comes before them if they begin a page.
	header []strip
	// lanes, if there are any, begin under the strips, and may run over pages.
	lanes *lanes
	// floats lets what follows go first, if the piece does not fit the page.
	floats bool
	// barrier lets no earlier piece float past it.
	barrier bool
	// opens makes it begin a page.
	opens bool
	// hangs lets it reach into the lower margin.
	hangs bool
}
