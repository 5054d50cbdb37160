package adapter

import (
	"slices"

	"github.com/crab/crab/games"
)

// Index is the numbering of a [games.Indexed] game's positions: each has a slot in a tier.
type Index struct {
	// Folded is set if a slot stands for all the images of a position.
	Folded bool
	// ColourBlind is set if a slot stands for a position and its twin, which has the colours swapped.
	ColourBlind bool
	// Reversible is set if a [Walker] can take moves back.
	Reversible bool
	// WholeTiers lists the tiers of which every used slot is an island.
	WholeTiers []int
	// NewWalker makes a walker for one goroutine, and NewBoardWalker one that leaves a [games.SlotPlayer] aside.
	NewWalker, NewBoardWalker func() Walker

	slots   func(tier int) uint64
	locate  func(Position) Link
	at      func(tier int, index uint64) (Position, bool)
	twin    func(Position) Position
	isStart func(Position) bool
	// endgame is nil unless the game is one.
	endgame games.Endgame
}

// Index is nil if the game has none.
func (g *Game) Index() *Index {
	if g.index == nil {
		return nil
	}
	return g.index()
}

func bindIndex[B comparable](g *Game, game games.Game[B], optional *Optional[B]) {
	if optional.Indexed != nil {
		g.index = func() *Index { return newIndex(boardWalker[B]{boxed: g, game: game, Optional: *optional}) }
	}
}

func newIndex[B comparable](w boardWalker[B]) *Index {
	x := &Index{
		Folded: w.Folded != nil, ColourBlind: w.ColourBlind != nil, Reversible: w.Reversible != nil,
		NewWalker:      func() Walker { return withSlotPlay(new(w), w.General) },
		NewBoardWalker: func() Walker { return new(w) },
		slots:          w.Indexed.Slots,
		locate:         func(p Position) Link { return w.link(p.Board.(B), p.Mover) },
		twin:           w.boxed.Twin,
		isStart:        func(p Position) bool { return w.Exhaustive.IsStart(p.Board.(B), p.Mover) },
		at: func(tier int, index uint64) (Position, bool) {
			board, mover, used := w.Indexed.AtIndex(tier, index)
			return Position{Board: board, Mover: mover}, used
		},
	}
	if w.Exhaustive != nil {
		defer guard("WholeTiers")
		x.WholeTiers, x.endgame = w.Exhaustive.WholeTiers(), w.Endgame
	}
	return x
}

// Slots is the size of a tier.
func (x *Index) Slots(tier int) uint64 {
	defer guard("Slots")
	return x.slots(tier)
}

// IsWhole reports one of the WholeTiers.
func (x *Index) IsWhole(tier int) bool { return slices.Contains(x.WholeTiers, tier) }

// IsEndgame reports a [games.Endgame]. The index may be nil.
func (x *Index) IsEndgame() bool { return x != nil && x.endgame != nil }

// TiersFrom is that of an endgame.
func (x *Index) TiersFrom(tier int) []int {
	defer guard("TiersFrom")
	return x.endgame.TiersFrom(tier)
}

// Locate finds a position's slot. The tier is below 0 if it has none.
func (x *Index) Locate(p Position) (tier int, index uint64) {
	defer guard("Tier or Index")
	link := x.locate(p)
	return link.Tier, link.Index
}

// At is the position that the game gives for a slot, if the slot is in use.
func (x *Index) At(tier int, index uint64) (p Position, used bool) {
	defer guard("AtIndex")
	return x.at(tier, index)
}

// WithMover is whichever of p and its twin has this player to move. Only a ColourBlind index has twins.
func (x *Index) WithMover(p Position, mover games.Player) Position {
	if p.Mover == mover || !x.ColourBlind {
		return p
	}
	return x.twin(p)
}

// IsStart reports a start in the WholeTiers.
func (x *Index) IsStart(p Position) bool {
	defer guard("IsStart")
	return x.WholeTiers != nil && x.isStart(p)
}
