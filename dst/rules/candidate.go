package rules

import (
	"cmp"
	"slices"
)

// One round of the repair chooses its rule greedily. It cuts every small pattern
// out of a few counterexamples, counts how many others each would mend, and gives
// it a place in the list at which it loses at no sample. Scoring takes a bounded
// number of matches, and placing one match for each sample.

// The bounds on one round: the counterexamples that candidates are cut from,
// those that they are scored on, and the candidates that a guard is sought for.
const (
	maxSources = 4
	maxScored  = 200
	maxGuarded = 50
)

// candidate is a rule, and its place in the list.
type candidate struct {
	*matcher
	source *sample
	// mends is the counterexamples at which it plays only safe moves.
	mends []*sample
	slot  int
}

// gain counts the counterexamples that the candidate mends from its place.
func (c *candidate) gain() (n int) {
	for _, s := range c.mends {
		if s.rule >= c.slot {
			n++
		}
	}
	return n
}

// bestCandidate is the one with the most gain, or else the first that a guard makes safe, or nil.
func (r *repairer) bestCandidate() (best *candidate, err error) {
	all, err := r.candidates(r.faults[:min(len(r.faults), maxSources)])
	bestGain := 0
	for _, c := range all {
		if len(c.mends) <= bestGain {
			break
		}
		if err := r.meter.Update(int64(len(r.rules))); err != nil {
			return nil, err
		}
		r.place(c)
		if c.gain() > bestGain {
			best, bestGain = c, c.gain()
		}
	}
	for _, c := range all[:min(len(all), maxGuarded)] {
		if best != nil || err != nil {
			break
		}
		best = r.guarded(c)
		err = r.meter.Err()
	}
	return best, err
}

// candidates cuts rules out of counterexamples, the most promising first.
func (r *repairer) candidates(sources []*sample) (all []*candidate, err error) {
	for _, source := range sources {
		for _, input := range parts(source.board.swapped()) {
			for _, cells := range input.groups() {
				if cells&input.Empty() == 0 || cells&source.losing != 0 {
					continue
				}
				rule := Rule{Role: Defend, Input: input, Actions: cells, Repair: true}
				c := &candidate{matcher: prepare(rule), source: source}
				if c.cells(source.board)&source.losing == 0 {
					r.score(c)
					all = append(all, c)
				}
			}
			if err := r.meter.Err(); err != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(len(b.mends)-len(a.mends), len(a.Input.Lines)-len(b.Input.Lines))
	})
	return all, nil
}

// parts lists the graphs of up to maxLines of a board's lines that hang
// together, the smaller first.
func parts(board Graph) (graphs []Graph) {
	seen := map[[maxLines]uint64]bool{}
	graphs = []Graph{{}}
	for i := 0; i < len(graphs) && len(graphs[i].Lines) < maxLines; i++ {
		for _, line := range board.Lines {
			if slices.Contains(graphs[i].Lines, line) || i > 0 && line&graphs[i].Cells == 0 {
				continue
			}
			grown := board.part(append(slices.Clip(graphs[i].Lines), line)...)
			var key [maxLines]uint64
			copy(key[:], grown.Lines)
			slices.Sort(key[:])
			if !seen[key] {
				seen[key] = true
				graphs = append(graphs, grown)
			}
		}
	}
	return graphs[1:]
}

// score finds the counterexamples that a candidate mends.
func (r *repairer) score(c *candidate) {
	for _, s := range r.faults[:min(len(r.faults), maxScored)] {
		if cells := c.cells(s.board); cells != 0 && cells&s.losing == 0 {
			c.mends = append(c.mends, s)
		}
	}
}

// place finds the candidate's earliest place at which it loses nowhere.
func (r *repairer) place(c *candidate) {
	c.slot = min(urgent, len(r.rules))
	last := slices.MaxFunc(c.mends, func(a, b *sample) int { return a.rule - b.rule }).rule
	for _, s := range r.samples {
		if s.rule >= c.slot && c.cells(s.board)&s.losing != 0 {
			c.slot = s.rule + 1
			if c.slot > last {
				return
			}
		}
	}
	// It then goes as far back as it can at no cost, to leave the other rules their turn.
	gain := c.gain()
	for c.gain() == gain {
		c.slot++
	}
	c.slot--
}

// guarded puts a candidate just before the rule that fails at its source, with a
// guard that keeps it from the positions where it would lose. It is nil if no guard does.
func (r *repairer) guarded(c *candidate) *candidate {
	var harmed []Graph
	for _, s := range r.samples {
		if s.rule >= c.source.rule && c.cells(s.board)&s.losing != 0 {
			harmed = append(harmed, s.board.swapped())
		}
	}
	guard, found := separate(c.source.board.swapped(), harmed)
	if !found {
		return nil
	}
	rule := c.Rule
	rule.Unless = guard
	return &candidate{matcher: prepare(rule), slot: c.source.rule}
}

// separate looks for up to maxGuards patterns, of which each harmed board holds
// one and the spared board none.
func separate(spared Graph, harmed []Graph) (guard []Graph, found bool) {
	for len(harmed) > 0 && len(guard) < maxGuards {
		var best Graph
		left := harmed
		for _, part := range parts(harmed[0]) {
			if p := compile(part, 0); !p.occursIn(spared) {
				if rest := slices.DeleteFunc(slices.Clone(harmed), p.occursIn); len(rest) < len(left) {
					best, left = part, rest
				}
			}
		}
		guard, harmed = append(guard, best), left
	}
	return guard, len(harmed) == 0
}
