package layered

// This file prepares a retrograde analysis: it numbers the islands, and reverses the bridges.
//
// All layers are merged into one run, in which an island's rank is its number. Each has a cell of
// 4 bytes, which must be in memory. One more pass over the game then deals with the moves that end it.
// Each other bridge from an island that is still open becomes a key: its target, its source, and
// whether it keeps the turn. Sorted, those list each island's predecessors.

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine/bulk"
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
	const maxIslands = 1 << 31 // two numbers and a bit make one key
	if s.islands > maxIslands {
		return nil, limit.Errorf("a game whose bridges do not all lead to the next layer can have %s islands at most",
			words.Number(int64(maxIslands)))
	}
	s.stage("numbering islands", s.islands)
	n := &numbering{solver: s}
	if n.all, err = s.allKeys(); err != nil {
		return nil, err
	}
	if err := n.numberLayers(); err != nil {
		return nil, err
	}
	fits, err := s.store.Reserve(4*s.islands, s.team.Check)
	if err == nil && !fits {
		err = s.job.Memory.Exceeded()
	}
	if err = cmp.Or(err, s.job.Memory.Reserve(4*s.islands)); err != nil {
		return nil, err
	}
	n.cells = bulk.Make[uint32](s.islands)
	for depth := 0; depth < len(s.layers) && err == nil; depth++ {
		spans := s.spansOf(s.layers[depth].keys)
		err = s.team.Do(len(spans), func(id, i int) error {
			w := s.workers[id]
			if err := cmp.Or(w.readCodes(column(s.layers[depth]), spans[i]), n.readNumbers(w, depth, spans[i])); err != nil {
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

// readNumbers puts those of a span in w.keys.
func (n *numbering) readNumbers(w *worker, depth int, part span) (err error) {
	w.keys, err = w.Pages(w.keys[:0], n.numbers[depth], part.from, part.to)
	return err
}

func (n *numbering) freeCells() {
	n.cells = nil
	n.store.Release(4 * n.islands)
}

// fetchCells puts the cell of each successor in w.values, or 0 if it was not found.
func (n *numbering) fetchCells(w *worker) {
	w.values = bulk.Resize(w.values, len(w.ranks))
	for i, rank := range w.ranks {
		w.values[i] = 0
		if rank > 0 {
			w.values[i] = uint64(n.cell(rank - 1))
		}
	}
}

// network is a numbering with the bridges reversed.
type network struct {
	*numbering
	reversed *runs.Run
	// targetShift is where the target lies in the key of a bridge.
	targetShift uint
}

// bridge is a key of network.reversed.
type bridge struct {
	source, target uint64
	again          bool
}

func (n *network) bridgeOf(key uint64) bridge {
	return bridge{source: key & (1<<n.targetShift - 1) >> 1, target: key >> n.targetShift, again: key&1 != 0}
}

func (s *solver) reverse() (*network, error) {
	numbered, err := s.number(func(l *layer) *runs.Run { return l.endings })
	if err != nil {
		return nil, err
	}
	n := &network{numbering: numbered, targetShift: uint(bits.Len64(uint64(s.islands-1))) + 1}
	s.stage("reversing bridges", s.islands)
	s.sorter.Begin(1)
	for depth := range s.layers {
		if err := n.reverseLayer(depth); err != nil {
			return nil, err
		}
	}
	n.all.Free()
	s.stage("sorting bridges", 0)
	if n.reversed, _, err = s.sorter.Finish(); err != nil {
		return nil, err
	}
	return n, s.store.Load(s.team.Check, n.reversed)
}

func (n *network) reverseLayer(depth int) error {
	l := n.layers[depth]
	moves, err := n.movesInto(l, n.all, n.layout)
	if err != nil {
		return err
	}
	err = n.team.Do(len(moves), func(id, i int) error {
		w, part := n.workers[id], &moves[i]
		if err := cmp.Or(w.readCodes(l.endings, part.span), n.readNumbers(w, depth, part.span)); err != nil {
			return err
		}
		n.done.Add(int64(len(w.codes)))
		return w.eachBatch(part, func(places []int32) error { return n.reverseBatch(w, places) })
	})
	// The sorter's lists are needed for the next layer's moves.
	return cmp.Or(err, n.sorter.Flush())
}

func (n *network) reverseBatch(w *worker, places []int32) error {
	n.fetchCells(w)
	w.output = w.output[:0]
	moves := w.moves
	for i, size := range w.sizes {
		source := w.keys[places[i]] - 1
		atomic.StoreUint32(&n.cells[source], uint32(n.addBridges(w, source, moves[:size])))
		moves = moves[size:]
	}
	return n.sorter.Add(w.id, w.output...)
}

// addBridges appends to w.output the keys of the bridges that an island's label may yet depend on, and gives its cell.
func (n *network) addBridges(w *worker, source uint64, moves []uint64) code {
	start := len(w.output)
	cell := openBit
	for _, move := range moves {
		switch code(w.values[move>>1]).seenFrom(move&1 != 0) {
		case wonNow:
			w.output = w.output[:start]
			return 2*onePly | win
		case lostNow:
			cell |= trapBit
		default:
			w.output = append(w.output, (w.ranks[move>>1]-1)<<n.targetShift|source<<1|move&1)
		}
	}
	slices.Sort(w.output[start:])
	escapes := len(slices.Compact(w.output[start:]))
	w.output = w.output[:start+escapes]
	if escapes == 0 {
		return 2*onePly | loss
	}
	return cell | code(escapes)*onePly
}
