package explorer

// This file chooses the islands that a page holds. It takes what the rest of the report shows, and then goes
// breadth first from the starts until it is full. It follows play, so with symmetry it holds each image that
// can be met, under the id of its class.
//
// Invariant: an island comes with the values of all its moves, and with its whole best line. So the edge is at
// moves that are not the first of the best, and no reader is left on an island with no way on. The cost is a
// look-up of moves for each island that is held, and another for each that is opened.
//
// Where whole lines cannot be had, an island is held with all its moves or with none, and those with none are the edge.

import (
	"cmp"
	"context"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/reports/internal/phrase"
	"github.com/crab/crab/reports/internal/query"
)

type position = games.Position[dst.Board]

type walk struct {
	solution *solution
	room     room
	meter    *progress.Meter
	// holdsLines is set while the invariant is kept.
	holdsLines bool

	islands []island
	numbers map[position]int32
	bridges int
	// full reports that something did not fit.
	full bool
	pack *pack
}

func newWalk(ctx context.Context, s *solution, limits room) (w *walk, err error) {
	expected := min(int64(limits.islands), s.Totals().Positions)
	w = &walk{
		solution: s, room: limits, meter: progress.Start(ctx, "filling the explorer", expected),
		numbers: map[position]int32{}, pack: newPack(s.Description(), s.Settings()),
	}
	w.pack.Total = s.Totals().Islands
	if h := s.Horizon(); h != nil {
		w.pack.Horizon = h.Depth
	}
	w.islands, err = progress.Grow(w.meter, w.islands, int(expected))
	return w, err
}

// searched reports that each island's moves cost a search, so that few can be held.
func (w *walk) searched() bool {
	h := w.solution.Horizon()
	return h != nil && h.Searched
}

func (w *walk) fill(opts Options) error {
	if err := w.takeShown(opts); err != nil || w.searched() {
		return err
	}
	return w.takeNearest()
}

// takeShown holds what the rest of the report shows: the start, its moves, the diagram's islands and the best line.
func (w *walk) takeShown(opts Options) error {
	o := opts.Opening
	var shown []island
	if o.Start != nil {
		shown = append(shown, *o.Start)
		for _, m := range o.Line.Moves {
			shown = append(shown, m.To)
		}
	}
	for _, node := range opts.Diagram {
		shown = append(shown, node.Island)
	}
	for _, at := range shown {
		if err := w.open(at); err != nil {
			return err
		}
	}
	if w.holdsLines || w.searched() {
		return nil
	}
	for _, m := range o.Moves[:min(len(o.Moves), query.MaxMovesShown)] {
		if err := w.openLine(m.To); err != nil {
			return err
		}
	}
	return nil
}

// openLine opens the islands of the best line from one.
func (w *walk) openLine(at island) error {
	for range query.MaxLine {
		if err := w.open(at); err != nil || w.full || isLast(at) {
			return err
		}
		best := w.pack.exits[w.numbers[at.Position]][0]
		at = w.islands[best.to]
	}
	return nil
}

// takeNearest fills the room that is left, breadth first: from the usual start, and then from the others.
func (w *walk) takeNearest() error {
	queued := map[int32]bool{}
	if w.pack.HasStart {
		if err := w.openAllFrom([]int32{0}, queued); err != nil {
			return err
		}
	}
	var starts []int32
	for p := range w.solution.Starts() {
		at, err := w.solution.At(p.Board, p.Mover)
		if err == nil {
			err = w.open(at)
		}
		if err != nil || w.full {
			return err
		}
		starts = append(starts, w.numbers[p])
	}
	return w.openAllFrom(starts, queued)
}

func (w *walk) openAllFrom(roots []int32, queued map[int32]bool) error {
	var queue []int32
	enqueue := func(number int32) {
		if !queued[number] {
			queued[number] = true
			queue = append(queue, number)
		}
	}
	for _, root := range roots {
		enqueue(root)
	}
	for i := 0; i < len(queue); i++ {
		if err := w.open(w.islands[queue[i]]); err != nil || w.full {
			return err
		}
		for _, exit := range w.pack.exits[queue[i]] {
			enqueue(exit.to)
		}
	}
	return nil
}

// isLast reports an island that has no moves to list.
func isLast(at island) bool { return at.Verdict.Over || at.OnFrontier() }

// open holds an island and those that its moves lead to, as far as they fit.
func (w *walk) open(at island) error {
	if w.full || w.isOpen(at) {
		return nil
	}
	if !w.holdsLines {
		return w.openAlone(at)
	}
	if err := w.holdLine(at); err != nil {
		return err
	}
	if len(w.islands) == 0 { // not even the first line fits
		w.holdsLines, w.full = false, false
		return w.openAlone(at)
	}
	if w.full || w.isOpen(at) {
		return nil
	}
	moves, err := at.Moves()
	for i := 0; err == nil && i < len(moves); i++ {
		if err = w.holdLine(moves[i].To); w.full {
			break
		}
		w.pack.link(w.numbers[at.Position], i, w.numbers[moves[i].To.Position])
	}
	return err
}

// isOpen reports an island that is held with all that its moves lead to.
func (w *walk) isOpen(at island) bool {
	number, held := w.numbers[at.Position]
	if !held || w.pack.MoveCounts[number] == notListed {
		return held && isLast(at)
	}
	return !slices.ContainsFunc(w.pack.exits[number], func(exit packedMove) bool { return exit.to == notHeld })
}

// holdLine holds the best line from an island, up to where it ends or meets what is held; or else none of it.
func (w *walk) holdLine(at island) error {
	if _, held := w.numbers[at.Position]; held {
		return nil
	}
	var line []island
	var movesOf [][]move
	onLine := map[position]bool{}
	bridges := 0
	for !onLine[at.Position] {
		if _, held := w.numbers[at.Position]; held {
			break
		}
		moves, err := at.Moves()
		if err = cmp.Or(err, w.meter.Update(int64(len(w.islands)))); err != nil {
			return err
		}
		onLine[at.Position] = true
		line, movesOf = append(line, at), append(movesOf, moves)
		bridges += len(moves)
		if w.full = !w.fits(len(line), bridges); w.full {
			return nil
		}
		if len(moves) > 0 {
			at = moves[0].To
		}
	}
	if err := w.hold(line...); err != nil {
		return err
	}
	for i, at := range line {
		w.list(at, movesOf[i])
	}
	return nil
}

// openAlone holds an island with all its moves, if they fit, but not with theirs. Those of the first always fit.
func (w *walk) openAlone(at island) error {
	moves, err := at.Moves()
	if err = cmp.Or(err, w.meter.Update(int64(len(w.islands)))); err != nil {
		return err
	}
	wanted := []island{at}
	for _, m := range moves {
		if m.To.Position != at.Position {
			wanted = append(wanted, m.To)
		}
	}
	wanted = slices.DeleteFunc(wanted, func(at island) bool {
		_, held := w.numbers[at.Position]
		return held
	})
	if w.full = len(w.islands) > 0 && !w.fits(len(wanted), len(moves)); w.full {
		return nil
	}
	if err := w.hold(wanted...); err != nil {
		return err
	}
	w.list(at, moves)
	return nil
}

func (w *walk) fits(islands, bridges int) bool {
	return len(w.islands)+islands <= w.room.islands && w.bridges+bridges <= w.room.bridges &&
		w.pack.svgBytes <= w.room.svgBytes
}

// hold gives new islands their numbers in the pack.
func (w *walk) hold(islands ...island) error {
	for _, at := range islands {
		value, err := scoredValueOf(at)
		if err != nil {
			return err
		}
		w.numbers[at.Position] = int32(len(w.islands))
		w.islands = append(w.islands, at)
		w.pack.addIsland(at, value)
	}
	return nil
}

// list packs the moves of an island that is held.
func (w *walk) list(at island, moves []move) {
	if isLast(at) {
		return
	}
	exits := make([]packedMove, len(moves))
	for i, m := range moves {
		exits[i] = w.pack.newMove(m, phrase.Rating(m))
		if to, held := w.numbers[m.To.Position]; held {
			exits[i].to = to
		} else {
			exits[i].beyond = w.pack.beyond(valueOf(m.To))
		}
	}
	w.bridges += len(moves)
	w.pack.setMoves(w.numbers[at.Position], exits)
}
