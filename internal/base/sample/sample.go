// Package sample chooses a seeded sample from a list, as that goes by.
package sample

import "math/rand/v2"

// Picker cuts a list into equal stretches, and picks one item of each at random. An item costs it one comparison.
type Picker struct {
	total, size int64
	random      *rand.Rand
	// seen counts the items so far. The one to pick next lies at next, in this stretch.
	seen, next, stretch int64
}

// New picks size of so many items, or all if they are fewer.
func New(size, total int64, seed uint64) *Picker {
	p := &Picker{total: total, size: min(size, total), random: rand.New(rand.NewPCG(seed, 0))}
	p.choose()
	return p
}

// Picks reports whether the next item is in the sample.
func (p *Picker) Picks() bool {
	p.seen++
	if p.seen-1 != p.next {
		return false
	}
	p.stretch++
	p.choose()
	return true
}

// Skips passes over so many items if none of them is in the sample, and reports whether it has.
func (p *Picker) Skips(items int64) bool {
	if p.seen <= p.next && p.next < p.seen+items {
		return false
	}
	p.seen += items
	return true
}

func (p *Picker) choose() {
	p.next = -1
	if p.stretch < p.size {
		from, to := p.startOf(p.stretch), p.startOf(p.stretch+1)
		p.next = from + p.random.Int64N(to-from)
	}
}

// startOf is stretch × total / size, which could overflow if it were worked out so.
func (p *Picker) startOf(stretch int64) int64 {
	return p.total/p.size*stretch + p.total%p.size*stretch/p.size
}
