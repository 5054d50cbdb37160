// Package explorer chooses the islands that a report's explorer holds, and packs
// them for the page's scripts.
//
// It first takes what the rest of the report shows, and then goes breadth first
// from the starts until it is full. An island is held with all its moves or with
// none, and every move leads to an island that is held. The cost is one look-up
// of moves for each island that is opened.
package explorer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/islands"
	"github.com/crab/crab/reports/internal/query"
)

type (
	solution = dst.Solution[dst.Board]
	island   = dst.Island[dst.Board]
	move     = dst.Move[dst.Board]
)

const (
	// DefaultIslands is how many islands it holds unless Options says otherwise.
	DefaultIslands = 200_000
	// MaxIslands keeps the unpacked data within the longest text that browsers can hold.
	MaxIslands = 2_000_000
	// bridgesPerIsland bounds the file of a game whose islands have very many moves.
	bridgesPerIsland = 20
	// svgPerIsland bounds, in bytes, that of a game whose places differ from picture to picture.
	svgPerIsland = 200
)

// Options says what an explorer must hold.
type Options struct {
	// Islands is the most to hold, or 0 for the default.
	Islands int
	Opening query.Opening
	Diagram []*islands.Node
	// Game is its name on the command line, or empty in a report made from Go.
	Game string
}

// Data fills an explorer.
func Data(ctx context.Context, s *solution, opts Options) (data doc.ExplorerData, err error) {
	room := cmp.Or(opts.Islands, DefaultIslands)
	expected := min(int64(room), s.Totals().Positions)
	w := &walk{
		solution: s, maxIslands: room, maxBridges: bridgesPerIsland * max(room, DefaultIslands),
		numbers: map[games.Position[dst.Board]]int32{}, meter: progress.Start(ctx, "filling the explorer", expected),
		pack: pack{
			Game: opts.Game, Sides: s.Description().Sides, Total: s.Totals().Islands,
			HasStart: opts.Opening.Start != nil, Symmetry: query.HasClasses(s.Settings()),
		},
	}
	w.pack.addsCaptions = query.NamedFromPicture(opts.Opening.Moves)
	if h := s.Horizon(); h != nil {
		w.pack.Horizon = h.Depth
	}
	if opts.Game != "" {
		w.pack.Flags = solveFlags(s)
	}
	if w.islands, err = progress.Grow(w.meter, w.islands, int(expected)); err != nil {
		return data, err
	}
	if err := w.linked(opts); err != nil {
		return data, err
	}
	if err := w.nearest(); err != nil {
		return data, err
	}
	data.Extent = w.extent()
	data.Packed, err = w.pack.encode()
	return data, err
}

// solveFlags writes, each after a space, the settings of a solution that are not the defaults.
func solveFlags(s *solution) (flags string) {
	settings, h := s.Settings(), s.Horizon()
	if query.IsMisere(s) {
		flags += " --misere"
	}
	if settings.Symmetry {
		flags += " --symmetry"
	}
	if settings.FoldColours {
		flags += " --fold-colours"
	}
	if settings.Z == dst.ZMin || settings.Z == dst.ZScore && h == nil {
		flags += fmt.Sprint(" --z ", settings.Z)
	}
	if w := settings.Weights; w != (dst.Weights{A: 1, B: 2, C: 4}) {
		flags += fmt.Sprintf(" --weights %v,%v,%v", w.A, w.B, w.C)
	}
	if settings.IDs == dst.SpanishIDs {
		flags += " --ids es"
	}
	if h != nil {
		flags += fmt.Sprintf(" --depth %d --seed %d", h.Depth, h.Seed)
	}
	return flags
}

// walk chooses the islands that the explorer holds. It follows play, so
// with symmetry it holds each image that can be met, under the id of its class.
type walk struct {
	solution               *solution
	maxIslands, maxBridges int
	meter                  *progress.Meter

	islands []island
	numbers map[games.Position[dst.Board]]int32
	bridges int
	// full reports that some island's moves did not fit.
	full bool
	pack pack
}

// hold gives an island its number in the pack.
func (w *walk) hold(at island) (int32, error) {
	if number, ok := w.numbers[at.Position]; ok {
		return number, nil
	}
	number := int32(len(w.islands))
	w.numbers[at.Position] = number
	w.islands = append(w.islands, at)
	return number, cmp.Or(w.pack.addIsland(at), w.meter.Tick(int64(number)))
}

// open holds an island with all its moves, if they fit. Those of the first always do.
func (w *walk) open(at island) error {
	number, held := w.numbers[at.Position]
	if w.full || held && w.pack.MoveCounts[number] != beyondEdge {
		return nil
	}
	if at.OnFrontier() {
		_, err := w.hold(at)
		return err
	}
	moves, err := at.Moves()
	if err = cmp.Or(err, w.meter.Err()); err != nil {
		return err
	}
	if len(w.islands) > 0 && (!w.fits(at, moves) || w.pack.svgBytes > svgPerIsland*max(w.maxIslands, DefaultIslands)) {
		w.full = true
		return nil
	}
	if number, err = w.hold(at); err != nil {
		return err
	}
	targets := make([]int32, len(moves))
	for i, m := range moves {
		if targets[i], err = w.hold(m.To); err != nil {
			return err
		}
	}
	w.bridges += len(moves)
	w.pack.addMoves(number, moves, targets)
	return nil
}

func (w *walk) fits(at island, moves []move) bool {
	room := w.maxIslands - len(w.islands)
	if room <= len(moves) { // only then does it matter which are held already
		if _, held := w.numbers[at.Position]; !held {
			room--
		}
		for _, m := range moves {
			if _, held := w.numbers[m.To.Position]; !held && m.To.Position != at.Position {
				room--
			}
		}
	}
	return room >= 0 && w.bridges+len(moves) <= w.maxBridges
}

// linked holds what the rest of the report shows: the start, the best line,
// the diagram's islands, and the line after each opening move.
func (w *walk) linked(opts Options) error {
	o := opts.Opening
	if o.Start != nil {
		if err := w.follow(*o.Start); err != nil {
			return err
		}
	}
	for _, node := range opts.Diagram {
		if err := w.open(node.Island); err != nil {
			return err
		}
	}
	if w.searched() {
		return nil
	}
	for _, m := range o.Moves[:min(len(o.Moves), query.MaxMovesShown)] {
		if err := w.follow(m.To); err != nil {
			return err
		}
	}
	return nil
}

// follow opens the islands of the best line from one.
func (w *walk) follow(at island) error {
	for range query.MaxLine {
		if err := w.open(at); err != nil || w.full || at.Verdict.Over || at.OnFrontier() {
			return err
		}
		best := w.pack.exits[w.numbers[at.Position]][0]
		at = w.islands[best.to]
	}
	return nil
}

// searched reports that each island's moves cost a search, so that few can be held.
func (w *walk) searched() bool {
	h := w.solution.Horizon()
	return h != nil && h.Searched
}

// nearest fills the room that is left, breadth first from the starts.
func (w *walk) nearest() error {
	if w.searched() {
		return nil
	}
	var queue []int32
	queued := map[int32]bool{}
	enqueue := func(number int32) {
		if !queued[number] {
			queued[number] = true
			queue = append(queue, number)
		}
	}
	if w.pack.HasStart {
		enqueue(0)
	}
	for p := range w.solution.Starts() {
		at, err := w.solution.At(p.Board, p.Mover)
		if err == nil {
			err = w.open(at)
		}
		if err != nil || w.full {
			return err
		}
		enqueue(w.numbers[p])
	}
	for i := 0; i < len(queue) && !w.full; i++ {
		if err := w.open(w.islands[queue[i]]); err != nil {
			return err
		}
		for _, exit := range w.pack.exits[queue[i]] {
			enqueue(exit.to)
		}
	}
	return nil
}

// extent says how much of the game is held.
func (w *walk) extent() string {
	held, total := words.Count(len(w.islands), "island", "islands"), w.solution.Totals().Islands
	if w.pack.Symmetry {
		held, total = words.Count(len(w.islands), "position", "positions"), w.solution.Totals().Positions
	}
	switch h := w.solution.Horizon(); {
	case w.searched():
		return "The explorer holds " + held + ": the best line, those of the diagram, and the moves from each."
	case h != nil && !h.Whole && !w.full:
		return "The explorer holds all that is within the horizon: " + held + "."
	case h != nil && !h.Whole:
		return fmt.Sprintf("The explorer holds %s of the %s within the horizon; --explorer-islands raises the limit.",
			held, words.Number(total))
	case !w.full:
		return "The explorer holds the whole game: " + held + "."
	}
	which := "those nearest to the start, the best line, and the lines after the opening moves"
	if !w.pack.HasStart {
		which = "the first starts and those nearest to them"
	}
	return fmt.Sprintf("The explorer holds a part of the game: %s of %s, with %s. "+
		"As far as there is room, they are %s. The limit is %s and %s; --explorer-islands raises it.",
		held, words.Number(total), words.Count(w.bridges, "bridge", "bridges"), which,
		words.Count(w.maxIslands, "island", "islands"), words.Count(w.maxBridges, "bridge", "bridges"))
}
