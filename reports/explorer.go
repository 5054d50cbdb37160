package reports

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

const (
	// DefaultExplorerIslands is how many islands the explorer holds unless [Options] says otherwise.
	DefaultExplorerIslands = 200_000
	// mostExplorerIslands keeps the unpacked data within the longest text that browsers can hold.
	mostExplorerIslands = 2_000_000
	// bridgesPerIsland bounds the file of a game whose islands have very many moves.
	bridgesPerIsland = 20
)

func validateExplorer(islands int) error {
	if islands < 0 || islands > mostExplorerIslands {
		return fmt.Errorf("the explorer holds from 1 to %s islands, not %d", words.Number(mostExplorerIslands), islands)
	}
	return nil
}

func (b *builder) explorer() ([]doc.Block, error) {
	var data doc.ExplorerData
	fill := untilDone(func(ctx context.Context) (err error) {
		data, err = b.explorerData(ctx)
		return err
	})
	return []doc.Block{doc.Explorer{Fill: func(ctx context.Context) (doc.ExplorerData, error) {
		if err := fill(ctx); err != nil {
			return doc.ExplorerData{}, err
		}
		return data, nil
	}}}, nil
}

func (b *builder) explorerData(ctx context.Context) (doc.ExplorerData, error) {
	s, most := b.analysis.Solution, cmp.Or(b.ExplorerIslands, DefaultExplorerIslands)
	expected := min(int64(most), s.Totals().Positions)
	w := &explorerWalk{
		solution: s, mostIslands: most, mostBridges: bridgesPerIsland * max(most, DefaultExplorerIslands),
		numbers: map[games.Position[dst.Board]]int32{}, meter: progress.Start(ctx, "filling the explorer", expected),
	}
	var err error
	if w.islands, err = progress.Grow(w.meter, w.islands, int(expected)); err != nil {
		return doc.ExplorerData{}, err
	}
	if err := w.linked(b.opening, b.Diagram); err != nil {
		return doc.ExplorerData{}, err
	}
	if err := w.nearest(); err != nil {
		return doc.ExplorerData{}, err
	}
	w.pack.HasStart, w.pack.Symmetry = b.opening.start != nil, s.Settings().Symmetry
	if h := s.Horizon(); h != nil {
		w.pack.Horizon = h.Depth
	}
	w.pack.Sides, w.pack.Total = s.Description().Sides, s.Totals().Islands
	if b.Command != "" {
		w.pack.Game, w.pack.Flags = b.analysis.Name, solveFlags(s)
	}
	packed, err := w.pack.encode()
	return doc.ExplorerData{Extent: w.extent(), Packed: packed}, err
}

// solveFlags writes, each after a space, the settings of a solution that are not the defaults.
func solveFlags(s *solution) (flags string) {
	settings, h := s.Settings(), s.Horizon()
	if settings.Symmetry {
		flags += " --symmetry"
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

// explorerWalk chooses the islands that the explorer holds. It follows play, so
// with symmetry it holds each image that can be met, under the id of its class.
type explorerWalk struct {
	solution                 *solution
	mostIslands, mostBridges int
	meter                    *progress.Meter

	islands []island
	numbers map[games.Position[dst.Board]]int32
	bridges int
	// full reports that some island's moves did not fit.
	full bool
	pack explorerPack
}

// hold gives an island its number in the pack.
func (w *explorerWalk) hold(at island) (int32, error) {
	if number, ok := w.numbers[at.Position]; ok {
		return number, nil
	}
	number := int32(len(w.islands))
	w.numbers[at.Position], w.islands = number, append(w.islands, at)
	return number, cmp.Or(w.pack.addIsland(at), w.meter.Tick(int64(number)))
}

// open holds an island with all its moves, if they fit. Those of the first always do.
func (w *explorerWalk) open(at island) error {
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
	if w.full = len(w.islands) > 0 && !w.fits(at, moves); w.full {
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

func (w *explorerWalk) fits(at island, moves []move) bool {
	room := w.mostIslands - len(w.islands)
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
	return room >= 0 && w.bridges+len(moves) <= w.mostBridges
}

// linked holds what the rest of the report shows: the start, the best line,
// the diagram's islands, and the line after each opening move.
func (w *explorerWalk) linked(o opening, diagram DiagramOptions) error {
	if o.start != nil {
		if err := w.follow(*o.start); err != nil {
			return err
		}
	}
	graph, err := chooseIslands(w.solution, diagram)
	if err != nil {
		return err
	}
	for _, node := range graph.Nodes {
		if err := w.open(node.Island); err != nil {
			return err
		}
	}
	if w.searched() {
		return nil
	}
	for _, m := range o.moves[:min(len(o.moves), mostMovesShown)] {
		if err := w.follow(m.To); err != nil {
			return err
		}
	}
	return nil
}

// follow opens the islands of the best line from one.
func (w *explorerWalk) follow(at island) error {
	for range longestLine {
		if err := w.open(at); err != nil || w.full || at.Verdict.Over || at.OnFrontier() {
			return err
		}
		at = w.islands[w.pack.exits[w.numbers[at.Position]][0].to]
	}
	return nil
}

// searched reports that each island's moves cost a search, so that few can be held.
func (w *explorerWalk) searched() bool {
	h := w.solution.Horizon()
	return h != nil && h.Searched
}

// nearest fills the room that is left, breadth first from the starts.
func (w *explorerWalk) nearest() error {
	if w.searched() {
		return nil
	}
	var queue []int32
	queued := map[int32]bool{}
	enqueue := func(number int32) {
		if !queued[number] {
			queued[number], queue = true, append(queue, number)
		}
	}
	if _, err := w.solution.Start(); err == nil {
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

func (w *explorerWalk) extent() string {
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
		return fmt.Sprintf("The explorer holds %s of the %s within the horizon; --explorer-islands raises the limit.", held, words.Number(total))
	case !w.full:
		return "The explorer holds the whole game: " + held + "."
	}
	which := "those nearest to the start, the best line, and the lines after the opening moves"
	if !w.pack.HasStart {
		which = "the first starts and those nearest to them"
	}
	return fmt.Sprintf("The explorer holds a part of the game: %s of %s, with %s. As far as there is room, they are %s. "+
		"The limit is %s and %s; --explorer-islands raises it.",
		held, words.Number(total), words.Count(w.bridges, "bridge", "bridges"), which,
		words.Count(w.mostIslands, "island", "islands"), words.Count(w.mostBridges, "bridge", "bridges"))
}
