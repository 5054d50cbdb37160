package layered

// This file numbers the islands of all layers at once: they are merged into one run, in which an
// island's rank is its number. Each then has a cell, which must be in memory.

import (
	"cmp"
	"sync/atomic"

	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// A cell is a code, or else has openBit. Its index then counts the successors that may not lose.
const (
	openBit code = 1 << 31
	// trapBit is set if some move is known to lose.
	trapBit code = 1 << 30
)

// numbering is every island of a game in one run, with a cell for each.
type numbering struct {
	*solver
	all   *runs.Run
	cells []uint32
	// numbers has, for each island of each layer, its number plus 1.
	numbers []*runs.Run
}

func (n *numbering) cell(island uint64) code { return code(atomic.LoadUint32(&n.cells[island])) }

func (n *numbering) setCell(island uint64, c code) { n.cells[island] = uint32(c) }

// number gives each island the code that a column of its layer has.
func (s *solver) number(column func(*layer) *runs.Run) (_ *numbering, err error) {
	if err := s.checkRoom(); err != nil {
		return nil, err
	}
	s.stage("numbering islands", s.islands)
	n := &numbering{solver: s}
	if n.all, err = s.allKeys(); err != nil {
		return nil, err
	}
	if err := n.numberLayers(); err != nil {
		return nil, err
	}
	if err := s.reserve(cellBytes * s.islands); err != nil {
		return nil, err
	}
	n.cells = bulk.Make[uint32](s.islands)
	for depth := 0; depth < len(s.layers) && err == nil; depth++ {
		spans := s.spansOf(s.layers[depth].keys)
		err = s.team.Do(len(spans), func(id, i int) error {
			w := s.workers[id]
			err := cmp.Or(w.readCodes(column(s.layers[depth]), spans[i]), n.readNumbers(w, depth, spans[i]))
			if err != nil {
				return err
			}
			for place, number := range w.keys {
				n.setCell(number-1, code(w.codes[place]))
			}
			s.done.Add(int64(len(w.codes)))
			return nil
		})
	}
	return n, err
}

// reserve makes room for an array that must be in memory.
func (s *solver) reserve(bytes int64) error {
	fits, err := s.store.Reserve(bytes, s.team.Check)
	if err == nil && !fits {
		return s.job.Memory.Exceeded()
	}
	return cmp.Or(err, s.job.Memory.Reserve(bytes))
}

func (n *numbering) numberLayers() (err error) {
	keys := make([]*runs.Run, len(n.layers))
	for depth, l := range n.layers {
		keys[depth] = l.keys
		if l.layout != n.layout {
			if keys[depth], err = n.convert(l.keys, l.layout, n.layout); err != nil {
				return err
			}
			defer keys[depth].Free()
		}
	}
	n.numbers, err = n.sorter.Ranks(n.all, keys, n.store)
	return err
}

// numbersOf gives each key of a run its number plus 1, or 0 if it is no island. It frees the run.
func (n *numbering) numbersOf(keys *runs.Run, layout *packing.Layout) (_ *runs.Run, err error) {
	defer keys.Free()
	if layout != n.layout {
		if keys, err = n.convert(keys, layout, n.layout); err != nil {
			return nil, err
		}
		defer keys.Free()
	}
	columns, err := n.sorter.Ranks(n.all, []*runs.Run{keys}, n.store)
	if err != nil {
		return nil, err
	}
	return columns[0], nil
}

// readNumbers puts those of a span in w.keys.
func (n *numbering) readNumbers(w *worker, depth int, part span) (err error) {
	w.keys, err = w.Pages(w.keys[:0], n.numbers[depth], part.from, part.to)
	return err
}

func (n *numbering) freeCells() {
	n.cells = nil
	n.store.Release(cellBytes * n.islands)
}
