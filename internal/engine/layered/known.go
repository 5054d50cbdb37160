package layered

// This file keeps the islands found so far as a few sorted runs, all in the widest layout.
//
// At first those are the layers themselves. Where they grow many, runs of about one size
// are merged, so that they stay few and each key is copied a logarithmic number of times.

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
)

type knownRun struct {
	*runs.Run
	// isLayer is set if it is a layer's own, and not a copy.
	isLayer bool
}

func (k knownRun) free() {
	if !k.isLayer {
		k.Free()
	}
}

// knownRuns lists runs that hold all the layers so far.
func (s *solver) knownRuns() (list []*runs.Run, err error) {
	for ; s.knownLayers < len(s.layers); s.knownLayers++ {
		l := s.layers[s.knownLayers]
		k := knownRun{l.keys, l.layout == s.layout}
		if !k.isLayer {
			if k.Run, err = s.convert(l.keys, l.layout, s.layout); err != nil {
				return nil, err
			}
		}
		s.known = append(s.known, k)
		if err := s.mergeKnown(); err != nil {
			return nil, err
		}
	}
	for _, k := range s.known {
		list = append(list, k.Run)
	}
	return list, nil
}

func (s *solver) mergeKnown() error {
	const (
		together = 4
		// Up to so many layers are not worth copying, if their weights mostly tell them apart.
		fewLayers = 64
	)
	if !s.leadsBack && len(s.layers) <= fewLayers {
		return nil
	}
	sizeClass := func(k knownRun) int { return bits.Len64(uint64(k.Len)) / 2 }
	slices.SortFunc(s.known, func(a, b knownRun) int { return cmp.Compare(a.Len, b.Len) })
	for i := 0; i+together <= len(s.known); i++ {
		if sizeClass(s.known[i]) != sizeClass(s.known[i+together-1]) {
			continue
		}
		if err := s.join(i, i+together); err != nil {
			return err
		}
		return s.mergeKnown()
	}
	return nil
}

// join puts one run in the place of some of s.known.
func (s *solver) join(from, to int) error {
	s.sorter.Begin(s.layout.Words)
	for _, k := range s.known[from:to] {
		s.sorter.Include(k.Run, k.isLayer)
	}
	joined, err := s.sorter.Finish()
	if err != nil {
		return err
	}
	s.known = slices.Replace(s.known, from, to, knownRun{Run: joined})
	return nil
}

// allKeys makes one run of every island. The caller frees it.
func (s *solver) allKeys() (*runs.Run, error) {
	if _, err := s.knownRuns(); err != nil {
		return nil, err
	}
	err := s.join(0, len(s.known))
	all := s.known[0].Run
	s.known, s.knownLayers = nil, 0
	return all, err
}

func (s *solver) forgetKnown() {
	for _, k := range s.known {
		k.free()
	}
	s.known, s.knownLayers = nil, 0
}

// widen takes a wider layout, for the keys that are known and the successors of some batches too.
func (s *solver) widen(wider *packing.Layout, batches []*batch) error {
	old := s.layout
	s.layout = wider
	return s.team.Do(len(s.known)+len(batches), func(_, n int) (err error) {
		if n < len(s.known) {
			k := s.known[n]
			defer k.free()
			s.known[n].isLayer = false
			s.known[n].Run, err = s.convert(k.Run, old, wider)
			return err
		}
		b := batches[n-len(s.known)]
		defer b.successors.Free()
		b.successors, err = s.convert(b.successors, old, wider)
		return err
	})
}

// convert copies a run into a wider layout, where it is still sorted.
func (s *solver) convert(r *runs.Run, from, wider *packing.Layout) (_ *runs.Run, err error) {
	converted := s.store.NewRun(wider.Words)
	var reader runs.Reader
	var packer packing.Packer
	var keys, widened []uint64
	for page := 0; page < r.Pages() && err == nil; page++ {
		if keys, err = reader.Pages(keys[:0], r, page, page+1); err == nil {
			widened = packer.Convert(widened[:0], keys, from, wider)
			err = cmp.Or(converted.Append(widened), s.team.Check())
		}
	}
	return converted, cmp.Or(err, converted.Finish())
}
