package explorer

import (
	"github.com/crab/crab/reports/internal/phrase"
	"github.com/crab/crab/reports/internal/puzzles"
	"github.com/crab/crab/reports/internal/query"
)

// PackPuzzles packs the puzzles as the first islands, each with its moves and the island after its answer.
func PackPuzzles(s *solution, set []puzzles.Puzzle) (string, error) {
	p := newPack(s.Description(), s.Settings())
	p.addsCaptions = query.NamedFromPicture(set[0].Moves)
	for _, puzzle := range set {
		p.addIsland(puzzle.At, valueOf(puzzle.At))
	}
	for i, puzzle := range set {
		exits := make([]packedMove, len(puzzle.Moves))
		for rank, m := range puzzle.Moves {
			exits[rank] = p.newMove(m, phrase.Rating(m))
			exits[rank].beyond = p.beyond(valueOf(m.To))
		}
		p.setMoves(int32(i), exits)
		p.link(int32(i), 0, int32(len(p.IDs)))
		answered := puzzle.Moves[0].To
		p.addIsland(answered, valueOf(answered))
	}
	return p.encode()
}
