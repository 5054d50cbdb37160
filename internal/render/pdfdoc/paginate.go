package pdfdoc

import "slices"

const (
	// fullEnough is the fullness below which a page looks unfinished.
	fullEnough = 0.78
	// leastLast is the fullness below which a last page holds stray lines.
	leastLast = 0.2
)

// plan is how one pass breaks the pages.
type plan struct {
	// squeeze is the share of its give that any page may use. One that is not full enough may use all.
	squeeze float64
	// overhang is how far any page may reach into its lower margin.
	overhang float64
	// The page with the serial short leaves this share of its height empty.
	spared float64
	short  int
}

// paginate breaks the pieces into pages. If the plain way has flaws, it tries
// a fixed number of others: tighter pages, which pull stray lines back, and then a
// shorter page before the last, which sends them company.
func (w *Writer) paginate() []*page {
	best := w.pass(plan{})
	plans := []plan{{squeeze: 0.5}, {squeeze: 0.5, overhang: 12}, {squeeze: 1, overhang: 12}}
	for _, p := range slices.Backward(best[:max(len(best)-1, 0)]) {
		if p.plate {
			continue
		}
		for _, spared := range []float64{0.05, 0.1, 0.15, 0.2, 0.25} {
			plans = append(plans, plan{spared: spared, short: p.serial})
		}
		break
	}
	for _, try := range plans {
		if flaws(best) == 0 {
			break
		}
		if pages := w.pass(try); flaws(pages) < flaws(best) {
			best = pages
		}
	}
	return best
}

// pass gives only some of the pages if a limit is reached.
func (w *Writer) pass(how plan) []*page {
	p := pager{plan: how}
	w.meter.Stage("filling pages", int64(len(w.pieces)))
	for i, next := range w.pieces {
		if !w.goesOn(i) {
			break
		}
		p.add(next)
	}
	p.clearFloats()
	return p.pages
}

// flaws sums how much each page is emptier than it should be.
func flaws(pages []*page) (total float64) {
	if len(pages) < 2 {
		return 0
	}
	last := len(pages) - 1
	for _, p := range pages[:last] {
		total += max(0, fullEnough-p.fullness())
	}
	const strayWeight = 3
	return total + strayWeight*max(0, leastLast-pages[last].fullness())
}
